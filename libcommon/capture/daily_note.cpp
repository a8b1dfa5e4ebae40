#include "capture/daily_note.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"
#include "capture/inert.hpp"
#include "dialog/queue.hpp"
#include "grammar/claim.hpp"
#include "history/trees.hpp"
#include "secrets/redaction.hpp"
#include "workspace/day_index.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

// A shorter line, such as "That worked.", may rightly come twice.
constexpr std::size_t distinctive_bytes = 48;
constexpr std::size_t field_bytes = 400;
// Of a line, and of a note to which lines are still added. So no note outgrows what a dream reads, even in marks.
constexpr std::size_t line_bytes = 64 << 10;
constexpr std::size_t full_bytes = max_marks / 2;

std::string free_path(const Workspace& workspace, Date day, const std::string& name) {
    const auto path = workspace.day_folder(day) + "/" + slug_of(name) + ".md";
    const auto is_taken = [&](const std::string& other) { return exists(workspace.file(other)); };
    return is_taken(path) ? free_name(path, is_taken) : path;
}

std::string start_note(const Workspace& workspace, const NoteOrigin& origin, const std::string& name,
                       const Clock& clock) {
    const Value fields = Value::map({{"name", name},
                                     {"description", name},
                                     {"session_id", origin.session},
                                     {"source_conversation", "[[" + dialog_path(workspace, origin.session) + "]]"},
                                     {"project", origin.first.project},
                                     {"kind", origin.first.verbatim ? "remembered" : ""},
                                     {"started_at", origin.first.time ? clock.text(*origin.first.time) : ""}});
    return fmt::format("{}\n# {}\n\n", format_frontmatter(fields), as_plain_line(name));
}

Strings said_in(std::string_view bullets) {
    Strings said;
    for (const auto line : split_lines(bullets))
        said.emplace_back(leading_speaker(line).value_or(Speech{{}, line}).text);
    return said;
}

// Verbatim text keeps its lines and its links.
std::string bullet_for(const NoteLine& line, const NoteOrigin& origin) {
    auto said = line.speaker.label() + ": " + redact(line.text);
    if (said.size() > line_bytes) said = std::string{split_by_size(said, line_bytes).front()} + "…";
    if (!origin.engine.empty()) return "- " + as_plain_line(said) + "\n";
    Strings lines;
    for (const auto part : split_lines(said))
        if (!trim(part).empty()) lines.push_back(as_plain_line(part, Wikilinks::keep));
    return "- " + join(lines, "\n  ") + "\n";
}

// With the lines from `next` on, as far as there is room.
std::string extended(std::string text, const NoteOrigin& origin, const WriteUp& write_up, NoteChange& change,
                     std::size_t& next) {
    change.lines_added = 0;
    if (!text.ends_with('\n')) text += '\n';
    for (; next < write_up.lines.size() && text.size() < full_bytes; ++next) {
        const auto bullet = bullet_for(write_up.lines[next], origin);
        if (bullet.size() >= distinctive_bytes && contains(text, bullet) &&
            !changes_back(said_in(text), said_in(bullet).front()))
            continue;
        text += bullet;
        ++change.lines_added;
    }

    if (change.lines_added > 0) {
        const Frontmatter old = parse_frontmatter(text, change.path);
        Strings tags = old.fields["memory_tags"].texts();
        for (const auto& tag : write_up.tags) tags.push_back(inert(tag, field_bytes));
        if (!write_up.description.empty())
            text = with_field(text, "description", inert(write_up.description, field_bytes));
        if (tags = tidy_tags(tags); tags.size() > old.fields["memory_tags"].texts().size())
            text = with_field(text, "memory_tags", tags);
        if (!origin.engine.empty()) text = with_field(text, "engine", origin.engine);
    }
    return next < write_up.lines.size() ? with_field(text, full_field, true)
                                        : with_field(text, "written_through", origin.last.key());
}

}  // namespace

std::optional<NoteChange> add_to_daily_note(const Workspace& workspace, const NoteOrigin& origin,
                                            const WriteUp& write_up, const Clock& clock) {
    const auto existing = find_session_note(workspace, origin.session, origin.day);
    if (!existing && write_up.lines.empty()) return std::nullopt;

    const auto name = shorten(
        inert(trim(write_up.name).empty() ? write_up.lines.empty() ? "" : write_up.lines[0].text : write_up.name,
              field_bytes),
        80);
    NoteChange change{existing ? *existing : free_path(workspace, origin.day, name), !existing};
    for (const auto& folder : {workspace.folders.daily, workspace.day_folder(origin.day)})
        remove_temporary_files(workspace.file(folder));
    std::size_t added = 0;
    for (std::size_t next = 0;;) {
        const std::size_t first = next;
        workspace.edit_text(change.path, [&](const auto& old) {
            next = first;
            return extended(old ? *old : start_note(workspace, origin, name, clock), origin, write_up, change, next);
        });
        added += change.lines_added;
        if (next == write_up.lines.size()) break;
        change = {free_path(workspace, origin.day, name), true};
    }
    change.lines_added = added;
    refresh_day_index(workspace, origin.day);
    return change;
}

}  // namespace reme
