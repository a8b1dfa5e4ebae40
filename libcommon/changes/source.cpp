#include "changes/source.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "grammar/claim.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"
#include "workspace/day_index.hpp"
#include "workspace/sections.hpp"

namespace reme {

bool Source::is_among_people() const {
    std::vector<Speaker> speakers;
    for (const auto& block : blocks) add_once(speakers, block.speaker);
    return are_people(speakers);
}

Strings PendingNote::new_blocks() const {
    Strings ids;
    for (std::size_t i = 0; i < is_new.size(); ++i)
        if (is_new[i]) ids.push_back(note.blocks[i].id);
    return ids;
}

std::size_t PendingNote::new_bytes() const {
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < is_new.size(); ++i) bytes += is_new[i] ? note.blocks[i].text.size() : 0;
    return bytes;
}

std::optional<Source> read_source(const Workspace& workspace, const std::string& path) {
    if (file_size(workspace.file(path)) > max_source_bytes)
        throw Error{"{} is larger than {} MiB, and so is not dreamt; split it", path, max_source_bytes >> 20};
    const auto stored = workspace.read_text(path);
    if (!stored) return std::nullopt;
    const auto text = redact(*stored);
    Document document = parse_document(text, path);
    drop_generated_part(document);
    const Frontmatter& frontmatter = document.frontmatter;
    Source source{.path = path,
                  .name = name_of(document, path),
                  .day = workspace.day_of(path),
                  .project = frontmatter.text("project"),
                  .session = frontmatter.text("session_id"),
                  .started_at = frontmatter.text("started_at"),
                  .from_document = frontmatter.fields.has("source_resource") || !workspace.day_of(path),
                  .remembered = frontmatter.text("kind") == "remembered",
                  .file_hash = hash_bytes(*stored)};
    if (!source.day) source.day = Date::parse(frontmatter.text("date").substr(0, 10));

    const auto day = source.day ? source.day->text() : "";
    const auto voices = speakers_of(document);
    std::string heading;
    Strings texts;
    for (std::size_t i = 0; i < voices.size(); ++i) {
        const Block& block = document.blocks[i];
        if (block.kind == Block::Kind::heading) heading = block.level > 1 ? block.title() : "";
        if (block.kind != Block::Kind::paragraph && block.kind != Block::Kind::code) continue;
        if (frontmatter.fields.has("source_hash") &&
            (heading == outline_title || heading == table_title || block.text.starts_with("![[")))
            continue;
        // What was remembered in one go stays one block, whatever lists it holds.
        if (source.remembered && !source.blocks.empty() && block.in_list && !block.text.starts_with("- ")) {
            source.blocks.back().text += " " + one_line(block.text);
            continue;
        }
        const auto id = hash_id({day, source.session, comparable(block.text), statement_id(block.text)});
        // With no session to tell them apart, the same words may be on two subjects.
        const auto about = !source.session.empty() ? ""
                           : source.from_document  ? source.name + "\n" + heading
                                                   : source.project;
        source.blocks.push_back(
            {about.empty() ? id : hash_id({id, about}), id, voices[i].speaker, heading,
             source.remembered ? one_line(voices[i].text) : std::string{without_marker(voices[i].text)},
             block.in_list});
        SourceBlock& added = source.blocks.back();
        added.changes_back = !source.from_document && changes_back(texts, added.text);
        if (added.changes_back)
            added.id = added.plain_id = hash_id({added.id, std::to_string(std::ranges::count(texts, added.text))});
        texts.push_back(added.text);
    }
    // On one line, a value may now be near a label. Its quote would be redacted, so it must be too.
    for (auto& block : source.blocks)
        if (source.remembered) block.text = redact(block.text);
    return source;
}

void require_linkable(const std::string& path) {
    if (path.find_first_of("[]|#`\n") != std::string::npos)
        throw Error{"no link can name the source {}; take [ ] | # ` out of its name", path};
}

QuoteFinder::QuoteFinder(const Source& source) {
    for (const auto& block : source.blocks) {
        text_ += comparable(block.text);
        pieces_.push_back({text_.size(), block.speaker, block.changes_back});
        add_once(labels_, comparable(block.speaker.label() + ":"));
    }
}

std::optional<QuoteFinder::Match> QuoteFinder::find(std::string_view quote) const {
    auto wanted = comparable(quote);
    for (const auto& label : labels_)
        while (wanted.starts_with(label) && !label.empty()) wanted.erase(0, label.size());
    if (wanted.empty()) return std::nullopt;

    std::optional<Match> match;
    for (auto at = find_long(text_, wanted); at != std::string::npos; at = find_long(text_, wanted, at + 1)) {
        const auto ends_after = [](std::size_t place, const Piece& piece) { return place < piece.end; };
        const auto first = std::upper_bound(pieces_.begin(), pieces_.end(), at, ends_after);
        const auto last = std::upper_bound(first, pieces_.end(), at + wanted.size() - 1, ends_after);
        if (!match) match = Match{false, true};
        if (match->only_by_assistant || (match->speaker.role == Role::pasted && first->speaker.role == Role::user))
            match->speaker = first->speaker;
        match->times_said += first->changes_back ? 1 : 0;
        match->is_whole_block |=
            at == (first == pieces_.begin() ? 0 : (first - 1)->end) && at + wanted.size() == last->end;
        match->only_by_assistant &= std::any_of(first, last + 1, [](const Piece& piece) {
            return piece.speaker == Speaker{Role::assistant, {}};
        });
    }
    return match;
}

bool is_too_short(std::string_view quote, const QuoteFinder::Match& match) {
    const std::size_t bytes = comparable(quote).size();
    const auto line = one_line(quote);
    const bool three_words = std::count(line.begin(), line.end(), ' ') >= 2;
    return bytes < (match.is_whole_block ? 4 : three_words ? 8 : 12);
}

}  // namespace reme
