#include "resource/resource_note.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/sha1.hpp"
#include "capture/inert.hpp"
#include "judge/engine.hpp"
#include "secrets/redaction.hpp"
#include "workspace/day_index.hpp"
#include "workspace/markdown.hpp"
#include "workspace/names.hpp"
#include "workspace/sections.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

std::string link_to(const std::string& path) { return "[[" + path + "]]"; }

// A file's name may hold what ends a link.
std::string resource_of(const Frontmatter& frontmatter) {
    const auto& text = frontmatter.text("source_resource");
    return text.starts_with("[[") && text.ends_with("]]") ? text.substr(2, text.size() - 4)
                                                          : frontmatter.link("source_resource");
}

// Without what a move of the resource changes.
std::string fingerprint(const std::string& note) {
    const auto link = link_to(resource_of(parse_frontmatter(note, {})));
    return hash_id({trim(replace_all(without_field(without_field(note, "note_hash"), "source_resource"), link, ""))});
}

std::string line_for(const Summary::Point& point) {
    static const std::string box = "[ ] ";
    const auto text = as_plain_line(redact(point.text));
    return "- " + (point.is_task ? box : text.starts_with('[') ? "\\" : "") + text + "\n";
}

// A document's heading must not pass for one that means something to ReMe.
std::string section_title(const std::string& section) {
    if (section.empty()) return "Key points";
    const bool reserved = section == sources_title || section == superseded_title || section == outline_title;
    return as_plain_line(inert(section, 120)) + (reserved ? " (of the document)" : "");
}

std::string body_for(const Summary& summary, const std::string& name, const ResourceOrigin& origin) {
    auto body =
        summary.media_type.empty() ? fmt::format("# {}\n", as_plain_line(name)) : "!" + link_to(origin.path) + "\n";
    const auto has_points = [&](const Summary::Heading& heading) {
        return std::any_of(summary.points.begin(), summary.points.end(),
                           [&](const auto& point) { return point.section == heading.text; });
    };
    const bool is_plain =
        summary.outline.size() < 2 && std::all_of(summary.outline.begin(), summary.outline.end(), has_points);
    if (!is_plain) body += fmt::format("\n## {}\n\n", outline_title);
    std::size_t deepest = 0;
    for (const auto& heading : is_plain ? std::vector<Summary::Heading>{} : summary.outline) {
        const std::size_t depth = std::min(heading.depth, deepest);
        body += std::string(2 * depth, ' ') + line_for({{}, heading.text});
        deepest = depth + 1;
    }
    const std::string* section = nullptr;
    for (const auto& point : summary.points) {
        if (section == nullptr || *section != point.section)
            body += fmt::format("\n## {}\n\n", section_title(point.section));
        section = &point.section;
        body += line_for(point);
    }
    return body;
}

std::string fresh_note(const Summary& summary, const std::string& name, const ResourceOrigin& origin,
                       const std::string& url) {
    Strings tags;
    for (const auto& tag : summary.tags) tags.push_back(inert(tag, 60));
    const Value fields =
        Value::map({{"name", name},
                    {"description", inert(summary.description.empty() ? name : summary.description, 400)},
                    {"source_resource", link_to(origin.path)},
                    {"source_url", url},
                    {"kind", summary.media_type.empty() ? "" : "image"},
                    {"media_type", summary.media_type},
                    {"memory_tags", tidy_tags(tags)},
                    {"engine", origin.engine},
                    {"source_hash", origin.hash}});
    const auto text = format_frontmatter(fields) + "\n" + body_for(summary, name, origin);
    return with_field(text, "note_hash", fingerprint(text));
}

std::string with_news(std::string note, const Summary& summary, const ResourceOrigin& origin, Date today) {
    std::string news;
    for (const auto& point : summary.points)
        if (!contains(note, as_plain_line(redact(point.text)))) news += line_for(point);
    if (!note.ends_with('\n')) note += '\n';
    if (!news.empty()) note += fmt::format("\n## In the file as of {}\n\n{}", today.text(), news);
    return with_field(note, "source_hash", origin.hash);
}

std::string free_path(const Workspace& workspace, const std::string& name, const ResourceOrigin& origin) {
    const auto stem = workspace.day_folder(origin.day) + "/" + slug_of(name);
    auto path = stem + ".md";
    for (int number = 1; exists(workspace.file(path)); ++number)
        path = fmt::format("{}--{}{}.md", stem, sha1_of(origin.path).substr(0, 8),
                           number == 1 ? "" : fmt::format("-{}", number));
    return path;
}

void refresh_index_of(const Workspace& workspace, const std::string& note) {
    remove_temporary_files(parent_of(workspace.file(note)));
    if (const auto day = workspace.day_of(note)) refresh_day_index(workspace, *day);
}

}  // namespace

std::map<std::string, ResourceNote> find_resource_notes(const Workspace& workspace) {
    std::map<std::string, ResourceNote> notes;
    for (const auto& path : workspace.notes_under(workspace.folders.daily)) {
        const auto text = workspace.read_text(path).value_or("");
        if (!contains(text, "\nsource_resource")) continue;
        const Frontmatter frontmatter = parse_frontmatter(text, path);
        if (const auto resource = resource_of(frontmatter); !resource.empty())
            notes.try_emplace(resource, ResourceNote{path, frontmatter.text("source_hash"),
                                                     frontmatter.text("engine") == extractive_name});
    }
    return notes;
}

bool is_edited(const Workspace& workspace, const std::string& note) {
    const auto text = workspace.read_text(note).value_or("");
    return parse_frontmatter(text, note).text("note_hash") != fingerprint(text);
}

std::string as_if_unedited(const std::string& before, const std::string& after) {
    const auto stored = parse_frontmatter(before, {}).text("note_hash");
    return !stored.empty() && stored == fingerprint(before) ? with_field(after, "note_hash", fingerprint(after))
                                                            : after;
}

std::string write_resource_note(const Workspace& workspace, const std::string& existing, const ResourceOrigin& origin,
                                const Summary& summary, Date today) {
    const Lock lock = State{workspace}.lock_notes();
    const auto old = existing.empty() ? std::nullopt : workspace.read_text(existing);
    const auto name = inert(trim(summary.name).empty() ? file_stem(origin.path) : summary.name, 80);
    auto path = old ? existing : free_path(workspace, name, origin);
    const auto url = origin.url.empty() && old ? parse_frontmatter(*old, path).text("source_url") : origin.url;
    workspace.write_text(path, old && is_edited(workspace, path) ? with_news(*old, summary, origin, today)
                                                                 : fresh_note(summary, name, origin, url));
    refresh_index_of(workspace, path);
    return path;
}

void follow_rename(const Workspace& workspace, const std::string& note, const std::string& from,
                   const std::string& to) {
    const Lock lock = State{workspace}.lock_notes();
    const auto text = workspace.read_text(note);
    if (!text) return;
    workspace.write_text(
        note, with_field(replace_all(*text, "!" + link_to(from), "!" + link_to(to)), "source_resource", link_to(to)));
    refresh_index_of(workspace, note);
}

void remove_resource_note(const Workspace& workspace, const std::string& note) {
    const Lock lock = State{workspace}.lock_notes();
    remove_file(workspace.file(note));
    refresh_index_of(workspace, note);
}

}  // namespace reme
