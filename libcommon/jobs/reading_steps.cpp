#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "graph/links.hpp"
#include "index/refresh.hpp"
#include "jobs/file_records.hpp"
#include "notes/read.hpp"
#include "search/presentation.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

constexpr std::size_t max_excerpt_bytes = 51200;
constexpr std::size_t max_file_bytes = 5 << 20;

std::string neighbours_of(const Step& step, const Workspace& workspace, const std::string& path) {
    Hit note;
    with_index(workspace, Freshness::refresh, step.context.observer, [&](Index& index) {
        const Links links{index.snapshot(), workspace.links};
        if (const auto id = index.snapshot().find(path))
            note.outlinks = links.outlinks(index.snapshot().details(*id), 10);
        note.inlinks = links.inlinks(path, 10);
    });
    if (step.is_confined() || (note.inlinks.empty() && note.outlinks.empty())) return {};
    return fmt::format("\n\n========== Related neighbors (outlinks={}, inlinks={}) ==========\n{}",
                       note.outlinks.size(), note.inlinks.size(), trim(format_links(note), "\n"));
}

void read_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto path = step.path(workspace, "path", Access::read, Extension::markdown);
    Excerpt excerpt;
    try {
        excerpt = read_note(workspace, step.text("path"), step.count("start_line"), step.count("end_line"));
    } catch (const Error& error) {
        Value record = Value::map({{"path", path}});
        const std::size_t total = workspace.has_file(path) ? read_note(workspace, path, {}, {}).total_lines : SIZE_MAX;
        if (step.count("start_line") > total) record.set("total_lines", total);
        throw JobFailure{error.what(), record};
    }
    step.require_allowed(workspace, excerpt.path);
    auto text = excerpt.text;
    if (text.size() > max_excerpt_bytes) {
        const auto line_end = text.rfind('\n', max_excerpt_bytes);
        text.resize(line_end != std::string::npos ? line_end : split_by_size(text, max_excerpt_bytes).front().size());
        const auto next = excerpt.first_line + static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')) + 1;
        text += fmt::format("\n<<TRUNCATION_NOTICE>>\nThe file has {} lines in total. {}", excerpt.total_lines,
                            line_end == std::string::npos
                                ? fmt::format("Line {} is cut short; load gives all of it.", next - 1)
                                : fmt::format("To go on, call read with path={} start_line={}", excerpt.path, next));
    }
    if (step.settings["with_neighbors"].boolean().value_or(false)) text += neighbours_of(step, workspace, excerpt.path);
    step.reply(text);
}

void load_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto path = step.path(workspace, "path", Access::read, Extension::as_given);
    if (!workspace.has_file(path)) throw JobFailure{"file does not exist", Value::map({{"path", path}})};
    // The time is taken first, so that a write in between makes a later save fail rather than undo it.
    const FileFacts facts = describe_file(workspace, step.context.clock, path);
    if (facts.bytes > max_file_bytes)
        throw JobFailure{
            fmt::format("{} is larger than {} bytes", path, max_file_bytes),
            Value::map(
                {{"code", "file_too_large"}, {"path", path}, {"size", facts.bytes}, {"max_bytes", max_file_bytes}})};
    const auto bytes = read_file_if_any(workspace.file(path)).value_or("");
    Value record = file_record(path, facts);
    const auto charset = ascii_lower(charset_of(bytes).name);
    record.set("encoding", bytes.starts_with("\ufeff")     ? "utf-8-sig"
                           : charset.starts_with("utf-16") ? "utf-16"
                                                           : charset);
    step.reply(decode_text(bytes), record);
}

void read_image_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto path = step.path(workspace, "path", Access::read, Extension::as_given);
    naming_path(path, [&] { require_file(workspace, path); });
    const auto size = file_size(workspace.file(path));
    const auto type = media_type_of(path);
    Value record = Value::map(
        {{"path", path}, {"size_bytes", size}, {"mime", type.starts_with("image/") ? Value{type} : Value{}}});
    if (!type.starts_with("image/")) record.set("non_image_warning", true);
    if (size > max_file_bytes) record.merge(Value::map({{"oversized", true}, {"max_bytes", max_file_bytes}}));
    step.reply(size > max_file_bytes
                   ? fmt::format("{} has {} bytes, and only images of up to {} are given", path, size, max_file_bytes)
                   : to_base64(read_file_if_any(workspace.file(path)).value_or("")),
               record);
}

void stat_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto path = step.path(workspace, "path", Access::read, Extension::unless_folder);
    Value record = given_path_record(step, path);
    record.set("exists", exists(workspace.file(path)));
    if (!exists(workspace.file(path))) {
        JobFailure failure{fmt::format("stat: {} not found", path), record};
        failure.is_bare = true;
        throw JobFailure{failure};
    }
    const FileFacts facts = describe_file(workspace, step.context.clock, path);
    record.merge(Value::map({{"absolute_path", workspace.file(path)},
                             {"type", facts.is_folder ? "dir" : "file"},
                             {"mtime", facts.modified},
                             {"ctime", facts.changed}}));
    if (const auto type = media_type_of(path); !facts.is_folder)
        record.merge(Value::map({{"size", facts.bytes}, {"mime", type.empty() ? "application/octet-stream" : type}}));
    if (!facts.is_folder && is_markdown(path)) {
        const Value fields = frontmatter_at(workspace, path).fields;
        record.set("frontmatter", fields.is_map() ? fields : Value::map());
    }
    step.reply(fmt::format("stat: {} ({}, mtime {})", record["path"].text(),
                           facts.is_folder ? "dir" : fmt::format("file, {} bytes", facts.bytes), facts.modified),
               record);
}

void list_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto folder = trim(step.text("path")).empty()
                            ? ""
                            : note_path(workspace, step.text("path"), Access::read, Extension::as_given);
    step.require_allowed(workspace, folder);
    Strings paths = naming_path(folder, [&] {
        return list_notes(workspace, {folder, step.flag("recursive"), step.data["extensions"].texts(),
                                      step.text("sort_by") == "mtime"});
    });
    const std::size_t total = paths.size();
    paths.resize(std::min(total, step.count("limit").value_or(100)));
    const auto shown = folder.empty() ? "." : folder;
    Value record = Value::map({{"items", paths}, {"count", paths.size()}});
    auto answer = paths.empty()
                      ? fmt::format("No files found under {}.", shown)
                      : fmt::format("Listed {} file(s) under {}:\n- {}", paths.size(), shown, join(paths, "\n- "));
    if (total > paths.size()) {
        record.merge(Value::map({{"truncated", true}, {"total", total}}));
        answer += fmt::format("\n({} more; raise limit to list them)", total - paths.size());
    }
    step.reply(answer, record);
}

void frontmatter_read_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto path = step.path(workspace, "path", Access::read, Extension::markdown);
    const Value fields = fields_or_failure(step, workspace, path);
    Value record = given_path_record(step, path);
    record.merge(Value::map({{"exists", true}, {"frontmatter", fields}}));
    step.reply(fmt::format("Read frontmatter from {} ({} key(s))", record["path"].text(), fields.keys().size()),
               record);
    step.response.remark = to_json(fields);
}

void daily_list_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const Date day = step.day();
    step.require_allowed(workspace, workspace.day_folder(day));
    const Value notes = day_records(workspace, day);
    Strings lines;
    for (const auto& note : notes.items()) {
        Strings keys{"path", "name", "description", "session_id", "source_conversation"};
        for (const auto& key : note.keys()) add_once(keys, key);
        lines.emplace_back("-");
        for (const auto& key : keys)
            if (const auto text = one_line(field_text(note[key])); !text.empty())
                lines.back() += fmt::format(" {}: {}", key, text);
    }
    step.reply(lines.empty() ? "No notes found for " + day.text() : join(lines, "\n"),
               Value::map({{"date", day.text()}, {"count", lines.size()}, {"notes", notes}}));
}

}  // namespace

StepKinds reading_steps() {
    return {{"read_step", read_step, true},
            {"load_step", load_step, true},
            {"read_image_step", read_image_step, true},
            {"stat_step", stat_step, true},
            {"list_step", list_step, true},
            {"frontmatter_read_step", frontmatter_read_step, true},
            {"daily_list_step", daily_list_step, true}};
}

}  // namespace reme
