#include "notes/write.hpp"

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "dialog/dialog.hpp"
#include "notes/editor.hpp"
#include "notes/listing.hpp"
#include "secrets/redaction.hpp"
#include "workspace/frontmatter.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

Value without_secrets(const Value& value, Written& written) {
    Value clean = redact_texts(value);
    written.redacted = written.redacted || to_json(clean) != to_json(value);
    return clean;
}

Written store(Editor& editor, Written written, std::string_view text, std::string_view verb) {
    const auto file = editor.workspace().file(written.path);
    written.replaced = exists(file);
    if (written.replaced && !is_folder(file) &&
        (file_size(file) > max_note_bytes || decode_text(read_file(file)) != text))
        editor.keep({written.path}, {.verb = std::string{verb}});
    editor.write(written.path, text);
    written.bytes = file_size(file);
    written.commit = editor.finish(fmt::format("{} {}\n", verb, one_line(written.path)));
    return written;
}

std::string read_to_edit(const Workspace& workspace, const std::string& path) {
    require_file(workspace, path);
    auto text = workspace.read_text(path).value_or("");
    if (text.find('\0') != std::string::npos) throw Error{"{} is not text", path};
    return text;
}

}  // namespace

Written write_note(const Workspace& workspace, const Clock& clock, const std::string& path, const Value& fields,
                   std::string_view content) {
    Written written{path};
    auto text = without_secrets(decode_text(std::string{content}), written).text();
    if (is_markdown(path)) {
        const Value clean = without_secrets(fields, written);
        if (const Frontmatter own = parse_frontmatter(text, path); own.fields.is_map() && own.problem.empty()) {
            for (const auto& key : clean.keys())
                if (!clean[key].text().empty() || !clean[key].items().empty()) text = with_field(text, key, clean[key]);
        } else if (const auto head = format_frontmatter(clean); head != "---\n---\n") {
            text = fmt::format("{}\n{}", head, trim(text, "\n"));
        }
        if (!text.ends_with('\n')) text += '\n';
    }
    Editor editor{workspace, clock};
    return store(editor, written, text, "Write");
}

Written save_file(const Workspace& workspace, const Clock& clock, const std::string& path, std::string_view content,
                  const std::string& expected_time) {
    Editor editor{workspace, clock};
    const bool is_there = exists(workspace.file(path));
    if (!expected_time.empty() && (!is_there || describe_file(workspace, clock, path).modified != expected_time))
        throw Conflict{"file changed outside ReMe; reload it before saving"};
    // Line endings that the caller chose stand; with none given, the file's own do.
    if (is_there && contains(content, "\r")) {
        if (read_file(workspace.file(path)) != content) editor.keep({path}, {.verb = "Save"});
        editor.write_bytes(path, content);
        return store(editor, {path}, decode_text(std::string{content}), "Save");
    }
    return store(editor, {path}, content, "Save");
}

Written replace_text(const Workspace& workspace, const Clock& clock, const std::string& path, const std::string& old,
                     const std::string& fresh) {
    if (old.empty()) throw Error{"`old` is required and must be non-empty"};
    Editor editor{workspace, clock};
    const auto text = read_to_edit(workspace, path);
    const auto wanted = decode_text(old);
    const std::size_t head = is_markdown(path) ? parse_frontmatter(text, path).bytes : 0;
    Written written{path};
    for (auto at = text.find(wanted, head); at != std::string::npos && !wanted.empty();
         at = text.find(wanted, at + wanted.size()))
        ++written.count;
    if (written.count == 0)
        throw Error{"text to replace was not found in {}",
                    is_markdown(path) ? "the body of " + path + " (front matter is excluded from edit)" : path};
    const auto body =
        replace_all(std::string_view{text}.substr(head), wanted, without_secrets(decode_text(fresh), written).text());
    return store(editor, written, text.substr(0, head) + body, "Edit");
}

Written edit_fields(const Workspace& workspace, const Clock& clock, const std::string& path, const Value& to_set,
                    const Strings& to_remove) {
    Editor editor{workspace, clock};
    const Value old = read_fields(workspace, path);
    auto text = read_to_edit(workspace, path);
    Written written{path};
    const Value fields = without_secrets(to_set, written);
    for (const auto& key : fields.keys()) text = with_field(text, key, fields[key]);
    written.count = fields.keys().size();
    for (const auto& key : old.keys()) {
        if (!has(to_remove, key)) continue;
        text = without_field(text, key);
        ++written.count;
    }
    if (const auto problem = parse_frontmatter(text, path).problem; !problem.empty())
        throw Error{"that would break the frontmatter: {}", problem};
    return store(editor, written, text, "Edit the frontmatter of");
}

Value read_fields(const Workspace& workspace, const std::string& path) {
    require_file(workspace, path);
    if (!is_markdown(path)) throw Error{"not markdown"};
    const Frontmatter frontmatter = parse_frontmatter(workspace.read_text(path).value_or(""), path);
    if (!frontmatter.problem.empty()) throw Error{"{}", frontmatter.problem};
    return frontmatter.fields.is_map() ? frontmatter.fields : Value::map();
}

std::string daily_note_path(const Workspace& workspace, Date day, const std::string& name, const std::string& session,
                            Value& fields) {
    require_file_name(name, "the name");
    const auto path = fmt::format("{}/{}{}", workspace.day_folder(day), name, is_markdown(name) ? "" : ".md");
    if (!session.empty()) {
        fields.set("session_id", session);
        fields.set("source_conversation", "[[" + dialog_path(workspace, session) + "]]");
    }
    return note_path(workspace, path, Access::write, Extension::as_given);
}

}  // namespace reme
