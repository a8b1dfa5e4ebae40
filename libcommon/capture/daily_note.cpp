#include "capture/daily_note.hpp"

#include "base/files.hpp"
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
    const auto said = line.speaker.label() + ": " + redact(line.text);
    if (!origin.engine.empty()) return "- " + as_plain_line(said) + "\n";
    Strings lines;
    for (const auto part : split_lines(said))
        if (!trim(part).empty()) lines.push_back(as_plain_line(part, Wikilinks::keep));
    return "- " + join(lines, "\n  ") + "\n";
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
    auto text = existing ? workspace.read_text(change.path).value_or("") : start_note(workspace, origin, name, clock);
    if (!text.ends_with('\n')) text += '\n';
    for (const auto& line : write_up.lines) {
        const auto bullet = bullet_for(line, origin);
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
    for (const auto& folder : {workspace.folders.daily, workspace.day_folder(origin.day)})
        remove_temporary_files(workspace.file(folder));
    workspace.write_text(change.path, with_field(text, "written_through", origin.last.key()));
    refresh_day_index(workspace, origin.day);
    return change;
}

}  // namespace reme
