#include "workspace/day_index.hpp"

#include <fcntl.h>
#include <map>

#include "base/file_stamp.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/platform.hpp"
#include "base/yaml.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

constexpr std::string_view day_index_begin = "<!-- notes:auto -->";
constexpr std::string_view day_index_end = "<!-- /notes:auto -->";

std::string entry_for(const std::string& path, const Value& fields) {
    Strings keys{"name", "description"};
    for (const auto& key : fields.keys())
        if (!is_bookkeeping_field(key)) add_once(keys, key);
    auto line = fmt::format("- [[{}]]", path);
    for (const auto& key : keys)
        if (const auto text = field_text(fields[key]); !text.empty()) line += " " + as_plain_line(key + ": " + text);
    return line;
}

// Where the marker stands at the start of a line.
std::size_t find_marker(const std::string& text, std::string_view marker, std::size_t from) {
    auto at = text.find(marker, from);
    while (at != std::string::npos && at > 0 && text[at - 1] != '\n') at = text.find(marker, at + 1);
    return at;
}

std::string with_entries(const std::optional<std::string>& old, Date day, const Strings& entries) {
    auto text = old.value_or("");
    const bool is_new = !old;
    // A file that the user began gets no frontmatter, and keeps their description.
    static const Pattern ours{R"(No notes today\.|\d+ note\(s\) today\.)"};
    if (is_new) text = with_field(text, "name", day.text());
    if (is_new || ours.matches(parse_frontmatter(text, {}).text("description")))
        text = with_field(text, "description",
                          entries.empty() ? "No notes today." : fmt::format("{} note(s) today.", entries.size()));
    const auto block =
        fmt::format("{}\n{}\n{}", day_index_begin, entries.empty() ? "(none)" : join(entries, "\n"), day_index_end);
    const auto end = find_marker(text, day_index_end, find_marker(text, day_index_begin, 0));
    if (end != std::string::npos) {
        const auto begin = text.rfind(day_index_begin, end);  // the nearest, so a stray marker costs no text
        return text.replace(begin, end + day_index_end.size() - begin, block);
    }
    while (!text.empty() && !text.ends_with("\n\n")) text += '\n';
    return text + block + "\n";
}

}  // namespace

// Lists are spelt ['a', 'b'], as other programs that share the workspace spell them.
std::string field_text(const Value& value) {
    if (value.is_map()) return to_yaml(value);
    if (!value.is_list()) return value.text();
    Strings items;
    for (const auto& item : value.items())
        items.push_back(item.is_string() ? "'" + item.text() + "'" : field_text(item));
    return items.empty() ? "" : "[" + join(items, ", ") + "]";
}

bool drop_generated_part(Document& document) {
    auto& blocks = document.blocks;
    const auto is_marker = [](std::string_view marker) {
        return
            [marker](const Block& block) { return block.kind == Block::Kind::html && block.text.starts_with(marker); };
    };
    const auto end = std::find_if(blocks.begin(), blocks.end(), is_marker(day_index_end));
    const auto begin = std::find_if(std::make_reverse_iterator(end), blocks.rend(), is_marker(day_index_begin));
    if (end == blocks.end() || begin == blocks.rend()) return false;
    blocks.erase(begin.base() - 1, end + 1);
    return true;
}

Frontmatter frontmatter_at(const Workspace& workspace, const std::string& path) {
    if (file_size(workspace.file(path)) > max_note_bytes) return {};  // the index warns of it
    return parse_frontmatter(workspace.read_text(path).value_or(""), path);
}

// A flush asks for each of a day's conversations, so a note is read again only if it has changed.
std::vector<const DayNoteHead*> heads_of_day(const Workspace& workspace, Date day) {
    thread_local std::map<std::string, std::pair<std::uint64_t, DayNoteHead>> known;
    const std::int64_t started = file_clock_nanoseconds();
    const auto folder = workspace.day_folder(day);
    const Descriptor opened{open(workspace.file(folder).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    auto before = std::exchange(known, {});
    if (!opened) return {};
    for_each_entry(opened.get(), [&](std::string_view name, bool is_folder) {
        struct stat status {};
        if (is_folder || name.starts_with('.') || !is_markdown(name) ||
            fstatat(opened.get(), std::string{name}.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0)
            return;
        const auto path = fmt::format("{}/{}", folder, name);
        const FileStamp stamp = stamp_of(path, status, started);
        if (auto old = before.extract(path); old && old.mapped().first == stamp.stamp)
            return void(known.insert(std::move(old)));
        if (is_conflict_copy(name) || static_cast<std::size_t>(status.st_size) > max_note_bytes) return;
        const Frontmatter frontmatter = frontmatter_at(workspace, path);
        known[path] = {stamp.racy ? 0 : stamp.stamp,
                       {path, frontmatter.text("session_id"), frontmatter.link("source_conversation"),
                        entry_for(path, frontmatter.fields), frontmatter.fields}};
    });
    std::vector<const DayNoteHead*> heads;
    heads.reserve(known.size());
    for (const auto& [path, note] : known) heads.push_back(&note.second);
    return heads;
}

Strings notes_of_day(const Workspace& workspace, Date day) {
    const auto folder = workspace.day_folder(day);
    Strings paths = workspace.notes_under(folder);
    std::erase_if(paths, [&](const std::string& path) { return parent_of(path) != folder; });
    return paths;
}

void refresh_day_index(const Workspace& workspace, Date day) {
    const auto path = workspace.day_folder(day) + ".md";
    if (is_symbolic_link(workspace.root + "/" + path)) return;  // what it leads to is not ours to rewrite
    if (file_size(workspace.file(path)) > max_note_bytes) return;
    Strings entries;
    for (const DayNoteHead* note : heads_of_day(workspace, day)) entries.push_back(note->entry);
    if (!entries.empty() || workspace.has_file(path))
        workspace.edit_text(path, [&](const auto& old) { return with_entries(old, day, entries); });
}

}  // namespace reme
