#include "base/json.hpp"
#include "base/path.hpp"
#include "changes/unit.hpp"
#include "dialog/dialog.hpp"
#include "graph/attachments.hpp"
#include "graph/links.hpp"
#include "index/refresh.hpp"
#include "jobs/step.hpp"
#include "notes/html.hpp"
#include "notes/listing.hpp"
#include "secrets/redaction.hpp"
#include "workspace/tags.hpp"

namespace reme {
namespace {

constexpr std::uint64_t max_rendered_bytes = 5 << 20;
constexpr std::size_t max_backlinks = 200;

std::string text_to_show(const Workspace& workspace, const std::string& note) {
    const auto text = workspace.read_text(note).value_or("");
    return is_under(note, workspace.folders.resource) ? redact(text) : text;
}

LinkTargets targets_in(const Workspace& workspace, const Snapshot& snapshot) {
    const auto resolve = [&snapshot, links = Links{snapshot, workspace.links},
                          attachments = std::make_shared<Attachments>(workspace)](const Link& link,
                                                                                  const std::string& source) {
        const auto note = links.resolve(link, source);
        return note ? std::string{snapshot.path(*note)} : attachments->resolve(link, source);
    };
    return {resolve, [&](const std::string& path) { return text_to_show(workspace, path); }};
}

std::string render_other(const Workspace& workspace, const std::string& path, const Clock& clock) {
    if (parent_of(path) == workspace.dialog_folder()) {
        std::string html;
        std::size_t number = 0;
        for (const auto& [text, message] : read_dialog_lines(workspace, path, clock))
            if (++number; message) html += render_line(number, message->speaker.label(), message->text);
        return html;
    }
    if (media_type_of(path).starts_with("image/"))
        return render_markdown("![](image)", path, {[&](auto&&...) { return path; }});
    const bool is_resource = is_under(path, workspace.folders.resource);
    const bool is_converted = has_rendition(workspace, path);
    if (!is_converted && media_type_of(path).ends_with("pdf")) throw Error{"{} is not text", path};
    const auto text = workspace.read_text(is_converted ? rendition_of(workspace, path) : path).value_or("");
    if (contains(text, {"\0", 1})) throw Error{"{} is not text", path};
    return render_preformatted(is_resource ? redact(text) : text);
}

void render_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto path = step.path(workspace, "path", Access::read, Extension::markdown);
    require_file(workspace, path);
    if (file_size(workspace.file(path)) > max_rendered_bytes && !has_rendition(workspace, path))
        throw Error{"{} is too large to show, at over {} MiB", path, max_rendered_bytes >> 20};
    const auto text = is_markdown(path) ? text_to_show(workspace, path) : "";
    const Document document = parse_document(text, path);
    const Frontmatter& frontmatter = document.frontmatter;

    std::string html;
    std::vector<Neighbour> backlinks;
    with_index(workspace, Freshness::refresh, step.context.observer, [&](Index& index) {
        backlinks = Links{index.snapshot(), workspace.links}.inlinks(path, max_backlinks);
        html = is_markdown(path) ? render_markdown(text, path, targets_in(workspace, index.snapshot()))
                                 : render_other(workspace, path, step.context.clock);
    });
    const auto day = workspace.day_of(path);
    const auto bucket = bucket_of(workspace, path);
    step.reply(Value::map({{"path", path},
                           {"name", is_markdown(path) ? name_of(document, path) : std::string{file_name(path)}},
                           {"description", frontmatter.text("description")},
                           {"tags", tags_of(document)},
                           {"date", day ? Value{day->text()} : Value{}},
                           {"project", text_or_null(frontmatter.text("project"))},
                           {"bucket", bucket ? Value{bucket_names[static_cast<std::size_t>(*bucket)]} : Value{}},
                           {"fields", frontmatter.fields.is_map() ? frontmatter.fields : Value::map()},
                           {"html", html},
                           {"backlinks", Value::list_of(backlinks, [](const Neighbour& note) {
                                return Value::map({{"path", note.path}, {"name", note.name}});
                            })}}));
}

void render_text_step(const Step& step) {
    const Workspace workspace = step.workspace();
    with_index(workspace, Freshness::refresh, step.context.observer, [&](Index& index) {
        const LinkTargets targets = targets_in(workspace, index.snapshot());
        step.reply(Value::list_of(step.data["texts"].texts(),
                                  [&](const std::string& text) { return render_markdown(text, {}, targets); }));
    });
}

}  // namespace

StepKinds render_steps() { return {{"render_step", render_step}, {"render_text_step", render_text_step}}; }

}  // namespace reme
