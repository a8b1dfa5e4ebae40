#include "forget/scrubber.hpp"

#include <ranges>
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "dialog/dialog.hpp"
#include "statements/digest.hpp"
#include "statements/statement.hpp"
#include "text/wording.hpp"
#include "workspace/names.hpp"
#include "workspace/sections.hpp"
#include "workspace/speaker.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

std::string from_lines(const Strings& lines) { return lines.empty() ? "" : join(lines, "\n") + "\n"; }

// The lines of a text that is not Markdown, or of a piece of code.
Strings lines_without(std::string_view text, const TextTest& test) {
    Strings lines;
    for (const auto line : split_lines(text))
        if (!test(line)) lines.emplace_back(line);
    return test(from_lines(lines)) ? Strings{} : lines;
}

// Without the tags that only the erased lines had. Nothing if there are none such.
std::optional<Strings> tags_left(const Frontmatter& frontmatter, std::string_view before, std::string_view after) {
    Strings tags = frontmatter.fields["memory_tags"].texts();
    const auto is_erased = [&](const std::string& tag) {
        return has_words(before, words_of(tag)) && !has_words(after, words_of(tag));
    };
    return std::erase_if(tags, is_erased) > 0 ? std::optional{tags} : std::nullopt;
}

}  // namespace

Scrubber::Scrubber(const Workspace& workspace, std::string session, std::string_view matching)
    : workspace_{workspace},
      session_{std::move(session)},
      words_{matching},
      slug_words_{words_.empty() ? "" : slug_of(matching)} {}

bool Scrubber::matches(std::string_view text) const {
    return words_.occurs_in(text) || (!words_.has_signs() && slug_words_.occurs_in(text)) ||
           (contains(text, "[[") && words_.occurs_in(without_links(text)));
}

void Scrubber::add_note(const NoteFile& note) {
    if (is_of_session(note)) add_lost_note(note.path);
    if (words_.has_signs() && workspace_.day_of(note.path) && slug_words_.occurs_in(file_stem(note.path)) &&
        matches(note.text))
        named_notes_.insert(note.path);
}

bool Scrubber::names(std::string_view path) const {
    if (named_notes_.contains(std::string{path})) return true;
    for (const auto& folder : {workspace_.folders.daily, workspace_.folders.digest}) {
        if (!is_under(path, folder)) continue;
        const auto slash = path.find('/', folder.size() + 1);
        if (slash == std::string_view::npos) return folder == workspace_.folders.digest && matches(file_stem(path));
        path.remove_prefix(slash + 1);
        break;
    }
    return matches(path.substr(0, path.rfind('.')));
}

bool Scrubber::is_of_session(const NoteFile& note) const {
    if (session_.empty()) return false;
    const auto dialog = dialog_path(workspace_, session_);
    if (note.path == dialog) return true;
    if (!workspace_.day_of(note.path)) return false;
    const Frontmatter frontmatter = parse_frontmatter(note.text, note.path);
    return frontmatter.text("session_id") == session_ || frontmatter.link("source_conversation") == dialog;
}

bool Scrubber::is_lost(const Citation& citation) const {
    const auto test = [&](std::string_view text) { return matches(text); };
    return lost_notes_.contains(citation.source) ||
           (matches(citation.quote) && without_sentences(citation.quote, test).empty()) ||
           (!citation.quote.empty() && std::any_of(citation.statements.begin(), citation.statements.end(),
                                                   [&](const auto& id) { return lost_statements_.contains(id); }));
}

bool Scrubber::is_lost(const DigestNote::Backing& backing) const {
    return lost_notes_.contains(backing.source) || lost_backings_.contains({backing.id, backing.source});
}

bool Scrubber::has_lost_citation(const Record& record) const {
    return std::any_of(record.citations.begin(), record.citations.end(),
                       [&](const Citation& citation) { return is_lost(citation); });
}

bool Scrubber::touches(const Record& record) const {
    return matches(record.summary) || names(record.path) || has_lost_citation(record) ||
           std::any_of(record.citations.begin(), record.citations.end(),
                       [&](const Citation& citation) { return matches(citation.quote); });
}

bool Scrubber::loses_track(const DigestNote& note) const {
    const auto backings = note.backings();
    const auto statements = note.statements();
    return std::any_of(backings.begin(), backings.end(),
                       [&](const auto& backing) { return is_lost(backing) && !note.records(backing.id); }) &&
           std::any_of(statements.begin(), statements.end(),
                       [&](const auto& statement) { return note.sources_of(statement.id).empty(); });
}

void Scrubber::add_lost_revision(const std::string& path, const DigestNote& before, const DigestNote& after) {
    if (const auto& description = after.frontmatter().text("description");
        description != before.frontmatter().text("description"))
        earlier_descriptions_[{path, description}] = before.frontmatter().text("description");
    for (const auto& old : before.statements()) {
        if (after.records(old.id)) continue;
        const Strings sources = before.sources_of(old.id);
        std::pair<double, std::string> heir{-1, {}};
        for (const auto& fresh : after.statements())
            if (!before.states(fresh.id) && (sources.empty() || has(after.sources_of(fresh.id), sources.front())))
                heir = std::max(heir, {likeness(old.text, fresh.text), fresh.id});
        earlier_wordings_[heir.second] = old.text;
    }
}

void Scrubber::add_record(const Record& record) {
    for (const auto& citation : record.citations) {
        for (const auto& id : citation.statements) {
            cited_.insert({id, citation.source});
            if (is_lost(citation)) lost_backings_.insert({id, citation.source});
        }
    }
    if (touches(record) && !record.summary.empty()) lost_summaries_.insert(record.summary);
}

// It stays if another source has said all of it. A refinement blends its sources, so then one lost source is enough.
bool Scrubber::is_lost(const DigestNote::Statement& statement, const DigestNote& note) const {
    if (lost_statements_.contains(statement.id) || matches(without_links(DigestNote::as_it_held(statement.text))))
        return true;
    std::size_t lost = 0;
    std::size_t uncited = 0;
    const Strings sources = note.sources_of(statement.id);
    for (const auto& source : sources) {
        lost += is_lost(DigestNote::Backing{source, statement.id}) ? 1 : 0;
        uncited += cited_.contains({statement.id, source}) ? 0 : 1;
    }
    return lost > 0 && (lost == sources.size() || (uncited > 0 && uncited < sources.size()));
}

// Empty for a note that goes.
std::string Scrubber::new_path(const std::string& path) const {
    if (lost_notes_.contains(path)) return {};
    if (!names(path)) return path;
    const auto day = workspace_.day_of(path);
    return day ? fmt::format("{}/note-{}.md", workspace_.day_folder(*day), hash_id({path}).substr(0, 4)) : "";
}

std::string Scrubber::scrub_links(std::string text) const {
    for (const auto& link : contains(text, "[[") ? links_of(parse_document(text, {})) : std::vector<Link>{}) {
        const auto path = is_under(link.target, workspace_.dialog_folder()) ? link.target : new_path(link.target);
        if (path == link.target) continue;
        // A label that kept the old name would defeat the purpose.
        text =
            path.empty() ? with_links_moved(text, link.target, {}) : replace_all(text, "[[" + link.target, "[[" + path);
    }
    return text;
}

std::string Scrubber::scrub_fields(std::string text, const std::string& name) const {
    const Value fields = parse_frontmatter(text, {}).fields;
    for (const auto& key : fields.keys()) {
        Strings kept = fields[key].texts();
        if (is_bookkeeping_field(key) ||
            std::erase_if(kept, [&](const std::string& item) { return matches(item); }) == 0)
            continue;
        text = with_field(
            text, key, fields[key].is_list() ? Value{kept} : Value{key == "name" || key == "description" ? name : ""});
    }
    return text;
}

// What takes the block's place; nothing if it stays as it is.
std::optional<std::string> Scrubber::scrub_block(const Block& block, bool in_digest) const {
    const auto test = [&](std::string_view text) { return matches(text); };
    if (block.kind != Block::Kind::paragraph) {
        const bool is_ours = block.kind == Block::Kind::heading
                                 ? in_digest && (block.title() == sources_title || block.title() == superseded_title)
                                 : contains(block.text, "notes:auto -->");
        if (is_ours || !matches(block.text)) return std::nullopt;
        return block.kind == Block::Kind::heading ? "" : join(lines_without(block.text, test), "\n");
    }
    if (in_digest)
        return block.first_line != block.last_line && matches(without_links(block.text))
                   ? std::optional<std::string>{""}
                   : std::nullopt;
    const auto speech = leading_speaker(block.text);
    if (speech && matches(speech->speaker.name)) return "";
    const auto said = speech ? speech->text : without_marker(block.text);
    if (!matches(said)) return std::nullopt;
    const auto rest = without_sentences(one_line(said), test);
    return rest.empty() ? rest : std::string{block.text.substr(0, begin_in(block.text, said))} + rest;
}

std::string Scrubber::scrub_body(const std::string& text, bool in_digest) const {
    if (!matches(text)) return text;
    const Document document = parse_document(text, {});
    const auto all = split_lines(text);
    Strings lines(all.begin(), all.end());
    for (auto block = document.blocks.rbegin(); block != document.blocks.rend(); ++block) {
        const auto rest = scrub_block(*block, in_digest);
        if (!rest) continue;
        const auto place = lines.erase(lines.begin() + block->first_line - 1, lines.begin() + block->last_line);
        if (!rest->empty())
            lines.insert(place, *rest);
        else if (place != lines.begin() && (place - 1)->empty() && (place == lines.end() || place->empty()))
            lines.erase(place - 1);
    }
    // What is left in the frontmatter is in comments and nested values.
    std::size_t number = 0;
    std::erase_if(lines, [&](const std::string& line) {
        const auto colon = line.starts_with('#') ? std::string::npos : line.find(':');
        return number++ < document.frontmatter.lines && !is_bookkeeping_field(line.substr(0, colon)) &&
               matches(line.substr(colon + 1));
    });
    return from_lines(lines);
}

void Scrubber::remove_statement(const DigestNote::Statement& gone, DigestNote& note) const {
    const std::size_t line = note.line_with(gone.text);
    DigestNote::Statement earlier = gone;
    for (std::size_t steps = 0;
         steps < earlier_wordings_.size() && earlier_wordings_.contains(earlier.id) && is_lost(earlier, note);
         ++steps) {
        earlier.text = earlier_wordings_.at(earlier.id);
        earlier.id = statement_id(earlier.text);
    }
    if (note.states(gone.id) && !note.records(earlier.id) && !is_lost(earlier, note))
        note.replace_lines(line, 1, {earlier.text});
    else
        note.remove_line(line);
    note.unback(gone.id, {});
}

std::optional<std::string> Scrubber::scrub_digest_note(const NoteFile& file) const {
    const DigestNote old{file.text};
    const auto name = name_of(parse_document(file.text, file.path), file.path);
    const auto backings = old.backings();
    const bool all_from_lost =
        !backings.empty() && !old.has_backed_statements() &&
        std::all_of(backings.begin(), backings.end(), [&](const auto& backing) { return is_lost(backing); });
    if (matches(name) || names(file.path) || all_from_lost) return std::nullopt;

    DigestNote note{scrub_body(scrub_fields(file.text, name), true)};
    auto lost = note.recorded();
    const bool some_stay = std::erase_if(lost, [&](const auto& statement) { return !is_lost(statement, old); }) > 0;
    const auto has_earlier = [&](const auto& statement) { return earlier_wordings_.contains(statement.id); };
    if (!some_stay && !lost.empty() && note.remarks().empty() && std::ranges::none_of(lost, has_earlier))
        return std::nullopt;
    for (const auto& statement : lost) remove_statement(statement, note);
    const auto remarks = note.remarks();
    for (const auto& remark : remarks | std::views::reverse)
        if (matches(remark.text)) note.remove_line(remark.line);
    if (note.recorded().empty() && note.remarks().empty() && !old.recorded().empty()) return std::nullopt;
    for (const auto& backing : backings)
        if (is_lost(backing) || (old.records(backing.id) && !note.records(backing.id)))
            note.unback(backing.id, backing.source);
    for (std::size_t steps = 0; steps < earlier_descriptions_.size(); ++steps) {
        const auto earlier = earlier_descriptions_.find({file.path, note.frontmatter().text("description")});
        if (earlier == earlier_descriptions_.end()) break;
        note.set_field("description", earlier->second.empty() || matches(earlier->second) ? name : earlier->second);
    }
    if (const auto tags = tags_left(note.frontmatter(), old.current_text(), note.current_text()))
        note.set_field("memory_tags", *tags);

    auto text = note.text();
    for (const auto& link : links_of(parse_document(text, {})))
        if (lost_notes_.contains(link.target)) text = replace_all(text, fmt::format(" by [[{}]])", link.target), ")");
    return scrub_links(text);
}

std::optional<NoteFile> Scrubber::scrub(const NoteFile& note) const {
    if (is_of_session(note)) return std::nullopt;
    if (is_under(note.path, workspace_.folders.digest) && is_markdown(note.path)) {
        const auto text = scrub_digest_note(note);
        if (!text) return std::nullopt;
        return *text == note.text + "\n" ? note : NoteFile{note.path, *text};
    }
    const auto path = lost_notes_.contains(note.path) ? note.path : new_path(note.path);
    if (path.empty()) return std::nullopt;
    if (!is_markdown(path))
        return NoteFile{path,
                        from_lines(lines_without(note.text, [&](std::string_view text) { return matches(text); }))};
    Strings lines;
    for (const auto line : split_lines(note.text))
        if (!line.starts_with("- [[") || !lost_notes_.contains(std::string{line.substr(4, line.find("]]") - 4)}))
            lines.emplace_back(line);
    const auto name = parse_frontmatter(note.text, {}).text("name");
    auto text =
        scrub_body(scrub_fields(scrub_links(from_lines(lines)), name.empty() || matches(name) ? "Note" : name), false);
    const auto body_of = [](std::string_view whole) {
        return line_range(whole, parse_frontmatter(whole, {}).lines + 1, whole.size());
    };
    if (const auto tags = tags_left(parse_frontmatter(text, {}), body_of(note.text), body_of(text)))
        text = with_field(text, "memory_tags", *tags);
    return NoteFile{path, text == note.text + "\n" ? note.text : text};
}

std::string Scrubber::scrub_message(const std::string& message) const {
    Record record = parse_record(message);
    if (!record.action.empty()) {
        const auto before = record.message();
        if (touches(record) || lost_summaries_.contains(record.summary)) {
            record.summary = forgotten_mark;
            record.held_because.clear();
        }
        if (new_path(record.path).empty()) record.path = workspace_.folders.digest;
        std::erase_if(record.citations, [&](const Citation& citation) {
            return is_lost(citation) || (!citation.to.empty() && new_path(citation.to).empty());
        });
        for (auto& citation : record.citations) {
            citation.source = new_path(citation.source);
            citation.quote = without_sentences(citation.quote, [&](std::string_view text) { return matches(text); });
        }
        if (std::any_of(lost_notes_.begin(), lost_notes_.end(),
                        [&](const auto& path) { return contains(record.summary, path); }))
            record.summary = forgotten_mark;
        return record.message() == before && (message == before || !matches(message)) ? message : record.message();
    }
    Strings lines;
    for (const auto line : split_lines(message)) {
        const auto is_in_line = [&](const std::string& part) { return contains(line, part); };
        const bool lost = matches(line) || std::any_of(lost_notes_.begin(), lost_notes_.end(), is_in_line) ||
                          std::any_of(lost_summaries_.begin(), lost_summaries_.end(), is_in_line);
        lines.emplace_back(lost ? forgotten_mark : line);
    }
    if (matches(from_lines(lines))) lines = {std::string{forgotten_mark}};
    return has(lines, forgotten_mark) ? from_lines(lines) : message;
}

}  // namespace reme
