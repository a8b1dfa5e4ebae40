#include "review/scrubber.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "dialog/dialog.hpp"
#include "digest/digest.hpp"
#include "language/wording.hpp"
#include "workspace/speaker.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

constexpr std::string_view forgotten_mark = "[forgotten]";

std::string from_lines(const Strings& lines) { return lines.empty() ? "" : join(lines, "\n") + "\n"; }

bool holds(std::string_view text, const Strings& words) {
    return has_words(text, words) || (contains(text, "[[") && has_words(without_links(text), words));
}

std::string pick_sentences(std::string_view text, const Strings& words, bool holding) {
    static const Pattern end{R"re([.!?]+["')”]*\s+|[。！？]+”?\s*|\n\s*)re"};
    std::string picked;
    for (std::size_t at = 0; at < text.size();) {
        const auto found = end.find(text, at);
        const auto sentence = text.substr(at, found.empty() ? text.size() : end_in(text, found[0]) - at);
        if (holds(sentence, words) == holding) picked += sentence;
        at += sentence.size();
    }
    return std::string{trim(picked)};
}

}  // namespace

std::string sentences_with(std::string_view text, const Strings& words) {
    const auto found = pick_sentences(text, words, true);
    return found.empty() ? std::string{text} : found;
}

std::string without_sentences(std::string_view text, const Strings& words) {
    const auto kept = pick_sentences(text, words, false);
    return holds(kept, words) ? "" : kept;
}

bool Scrubber::matches(std::string_view text) const { return holds(text, words_); }

bool Scrubber::is_of_session(const NoteFile& note) const {
    if (session_.empty()) return false;
    const auto dialog = dialog_path(workspace_, session_);
    if (note.path == dialog) return true;
    if (!workspace_.day_of(note.path)) return false;
    const Frontmatter frontmatter = parse_frontmatter(note.text, note.path);
    return frontmatter.text("session_id") == session_ || frontmatter.link("source_conversation") == dialog;
}

bool Scrubber::is_lost(const Citation& citation) const {
    return lost_notes_.contains(citation.source) || matches(citation.quote) ||
           (!citation.quote.empty() && std::any_of(citation.statements.begin(), citation.statements.end(),
                                                   [&](const auto& id) { return lost_statements_.contains(id); }));
}

bool Scrubber::touches(const Record& record) const {
    return matches(record.summary) || matches(file_stem(record.path)) ||
           std::any_of(record.citations.begin(), record.citations.end(),
                       [&](const Citation& citation) { return is_lost(citation); });
}

void Scrubber::add_record(const Record& record) {
    for (const auto& citation : record.citations) {
        for (const auto& id : citation.statements) {
            cited_.insert({id, citation.source});
            if (is_lost(citation)) lost_backings_.insert({id, citation.source});
        }
        if (is_lost(citation) && record.action == action_name(Action::create)) lost_descriptions_.insert(record.path);
    }
    if (touches(record) && !record.summary.empty()) lost_summaries_.insert(record.summary);
}

// It stays if another source has said all of it. A refinement blends its sources, so then one lost source is enough.
bool Scrubber::is_lost(const DigestNote::Statement& statement, const DigestNote& note) const {
    if (lost_statements_.contains(statement.id)) return true;
    std::size_t lost = 0;
    std::size_t uncited = 0;
    const Strings sources = note.sources_of(statement.id);
    for (const auto& source : sources) {
        lost += lost_notes_.contains(source) || lost_backings_.contains({statement.id, source}) ? 1 : 0;
        uncited += cited_.contains({statement.id, source}) ? 0 : 1;
    }
    return lost > 0 && (lost == sources.size() || (uncited > 0 && uncited < sources.size()));
}

// Empty for a note that goes.
std::string Scrubber::new_path(const std::string& path) const {
    if (lost_notes_.contains(path)) return {};
    if (!matches(file_stem(path))) return path;
    if (!workspace_.day_of(path)) return {};
    return parent_of(path) == workspace_.folders.daily
               ? path
               : fmt::format("{}/note-{}.md", parent_of(path), hash_id({path}).substr(0, 4));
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

std::string Scrubber::scrub_body(const std::string& text, bool has_sources) const {
    const std::size_t head = parse_frontmatter(text, {}).lines;
    Strings lines;
    std::size_t number = 0;
    bool dropped = false;
    for (const auto line : split_lines(text)) {
        const bool in_head = number++ < head;
        const bool is_ours =
            in_head ? is_bookkeeping_field(line.substr(0, line.find(':'))) : has_sources && line.starts_with("- [[");
        if (!is_ours && matches(line) && !(in_head && !matches(line.substr(line.find(':') + 1)))) {
            const auto speech = leading_speaker(line);
            const auto said = speech ? speech->text : without_marker(line);
            const auto lead = line.substr(0, said.empty() ? 0 : begin_in(line, said));
            const auto rest = in_head || matches(lead) || line.starts_with('#') ? "" : without_sentences(said, words_);
            if (!rest.empty()) lines.push_back(std::string{lead} + rest);
            dropped = rest.empty();
        } else if (!(std::exchange(dropped, false) && line.empty() && !lines.empty() && lines.back().empty())) {
            lines.emplace_back(line);
        }
    }
    // The words may be wrapped over lines.
    const auto kept = from_lines(lines);
    const Document document = parse_document(kept, {});
    for (auto block = document.blocks.rbegin(); block != document.blocks.rend(); ++block)
        if (block->first_line != block->last_line && matches(block->text))
            lines.erase(lines.begin() + block->first_line - 1, lines.begin() + block->last_line);
    return lines.size() == number && kept == text + "\n" ? text : from_lines(lines);
}

std::optional<std::string> Scrubber::scrub_digest_note(const NoteFile& file) const {
    DigestNote note{file.text};
    const auto name = name_of(parse_document(file.text, file.path), file.path);
    const auto backings = note.backings();
    const auto is_lost_source = [&](const DigestNote::Backing& backing) {
        return lost_notes_.contains(backing.source);
    };
    const bool all_from_lost = !backings.empty() && !note.has_backed_statements() &&
                               std::all_of(backings.begin(), backings.end(), is_lost_source);
    if (matches(name) || matches(file_stem(file.path)) || all_from_lost) return std::nullopt;

    auto statements = note.recorded();
    const std::size_t count = statements.size();
    std::erase_if(statements, [&](const auto& statement) {
        return !matches(without_links(statement.text)) && !is_lost(statement, note);
    });
    if (count > 0 && statements.size() == count) return std::nullopt;
    for (const auto& gone : statements) {
        const auto old = note.superseded();
        const auto place =
            std::find_if(old.begin(), old.end(), [&](const auto& other) { return other.text == gone.text; });
        note.remove_line(place != old.end() ? place->line : note.statement(gone.id)->line);
        note.unback(gone.id, {});
    }
    for (const auto& backing : backings)
        if (is_lost_source(backing) || lost_backings_.contains({backing.id, backing.source}))
            note.unback(backing.id, backing.source);
    if (lost_descriptions_.contains(file.path) && !statements.empty()) note.set_field("description", name);

    auto text = note.text();
    for (const auto& link : links_of(parse_document(text, {})))
        if (lost_notes_.contains(link.target)) text = replace_all(text, fmt::format(" by [[{}]])", link.target), ")");
    return scrub_body(scrub_fields(scrub_links(text), name), true);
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
    Strings lines;
    for (const auto line : split_lines(note.text))
        if (!line.starts_with("- [[") || !lost_notes_.contains(std::string{line.substr(4, line.find("]]") - 4)}))
            lines.emplace_back(line);
    const auto name = parse_frontmatter(note.text, {}).text("name");
    const auto text =
        scrub_body(scrub_fields(scrub_links(from_lines(lines)), name.empty() || matches(name) ? "Note" : name), false);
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
        for (auto& citation : record.citations) citation.source = new_path(citation.source);
        if (std::any_of(lost_notes_.begin(), lost_notes_.end(),
                        [&](const auto& path) { return contains(record.summary, path); }))
            record.summary = forgotten_mark;
        return record.message() == before && !matches(message) ? message : record.message();
    }
    Strings lines;
    for (const auto line : split_lines(message)) {
        const auto is_in_line = [&](const std::string& part) { return contains(line, part); };
        const bool lost = matches(line) || std::any_of(lost_notes_.begin(), lost_notes_.end(), is_in_line) ||
                          std::any_of(lost_summaries_.begin(), lost_summaries_.end(), is_in_line);
        lines.emplace_back(lost ? forgotten_mark : line);
    }
    return has(lines, forgotten_mark) ? from_lines(lines) : message;
}

}  // namespace reme
