#include "jobs/file_records.hpp"
#include "notes/move.hpp"
#include "notes/write.hpp"
#include "secrets/redaction.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

std::string notices_for(const Written& written, bool overwrites) {
    std::string text;
    for (const auto& [applies, notice] :
         {std::pair{overwrites && written.replaced, "target already existed and was overwritten"},
          {!is_markdown(written.path), "non-markdown file, so it has no frontmatter"},
          {written.redacted, "a secret was redacted"}})
        if (applies) text += fmt::format(" [system notice: {}]", notice);
    return text;
}

Value fields_to_write(const Step& step) {
    if (!step.data["metadata"].is_null() && !step.data["metadata"].is_map()) throw Error{"metadata must be an object"};
    Value fields = Value::map({{"name", trim(step.text("name"))}, {"description", trim(step.text("description"))}});
    fields.merge(step.data["metadata"].without("name").without("description"));
    return fields;
}

void write_and_reply(const Step& step, const Workspace& workspace, const std::string& path, const Value& fields) {
    const Written written = write_note(workspace, step.context.clock, path, fields, step.text("content"));
    step.reply(fmt::format("Wrote {} ({} bytes){}", path, written.bytes, notices_for(written, true)));
}

void write_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    write_and_reply(step, workspace, step.path(workspace, "path", Access::write, Extension::markdown),
                    fields_to_write(step));
}

void save_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const Clock& clock = step.context.clock;
    const auto path = step.path(workspace, "path", Access::write, Extension::as_given);
    try {
        const Written written = save_file(workspace, clock, path, step.text("content"), step.text("expected_mtime"));
        step.reply(fmt::format("Saved {} ({} bytes)", path, written.bytes),
                   file_record(path, describe_file(workspace, clock, path)));
    } catch (const Conflict& conflict) {
        const Value current =
            workspace.has_file(path) ? Value{describe_file(workspace, clock, path).modified} : Value{};
        throw JobFailure{conflict.what(), Value::map({{"code", "file_conflict"},
                                                      {"path", path},
                                                      {"expected_mtime", step.text("expected_mtime")},
                                                      {"current_mtime", current}})};
    }
}

void edit_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const auto path = step.path(workspace, "path", Access::write, Extension::markdown);
    const auto replace = [&] {
        return replace_text(workspace, step.context.clock, path, step.text("old"), step.text("new"));
    };
    const Written written = step.text("old").empty() ? replace() : naming_path(path, replace);
    step.reply(fmt::format("Replaced {} occurrence(s) in {}{}", written.count, path, notices_for(written, false)));
}

// These jobs give the reason in their metadata too.
[[noreturn]] void fail_at(std::string_view key, const std::string& path, std::string_view reason) {
    throw JobFailure{reason, Value::map({{key, path}, {"error", reason}})};
}

void frontmatter_update_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const auto path = step.path(workspace, "path", Access::write, Extension::markdown);
    const Value& fields = step.data["metadata"];
    if (fields.keys().empty()) fail_at("path", path, "no fields to update");
    fields_or_failure(step, workspace, path);
    const Written written = edit_fields(workspace, step.context.clock, path, fields, {});
    Value record = given_path_record(step, path);
    record.set("updated", redact_texts(fields));
    step.reply(
        fmt::format("Updated {} key(s) on {}{}", written.count, record["path"].text(), notices_for(written, false)),
        record);
}

void frontmatter_delete_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const auto path = step.path(workspace, "path", Access::write, Extension::markdown);
    const Strings keys = step.data["keys"].texts();
    if (keys.empty()) fail_at("path", path, "keys is empty");
    const Value before = fields_or_failure(step, workspace, path);
    Strings deleted;
    Strings missing;
    for (const auto& key : keys) add_once(before.has(key) ? deleted : missing, key);
    if (!deleted.empty()) edit_fields(workspace, step.context.clock, path, {}, deleted);
    Value record = given_path_record(step, path);
    record.merge(
        Value::map({{"deleted", deleted}, {"missing", missing}, {"frontmatter", read_fields(workspace, path)}}));
    step.reply(fmt::format("Deleted {} key(s) from {}", deleted.size(), record["path"].text()), record);
}

Value link_summary(const LinkCounts& links, std::string_view total_key) {
    std::size_t total = 0;
    const Value by_file = Value::list_of(links, [&](const auto& entry) {
        total += entry.second;
        return Value::map({{"path", entry.first}, {"count", entry.second}});
    });
    return Value::map({{"files_touched", links.size()}, {total_key, total}, {"by_file", by_file}});
}

void move_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const MoveRequest request{step.path(workspace, "src_path", Access::write, Extension::as_given),
                              step.path(workspace, "dst_path", Access::write, Extension::as_given),
                              step.flag("overwrite"), step.flag("retarget", true)};
    if (request.retarget && step.is_confined())
        throw Error{"no permission to rewrite links elsewhere; pass retarget=false"};
    Moved moved;
    try {
        moved = move_file(workspace, step.context.clock, request);
    } catch (const NotFound&) {
        fail_at("src_path", request.from, "not found");
    } catch (const Error& error) {
        fail_at("dst_path", request.to, error.what());
    }
    Value retarget = link_summary(moved.links, "links_changed");
    retarget.set("ambiguous", Value::list());
    step.reply(fmt::format("Moved {} → {}", request.from, request.to),
               Value::map({{"src_path", request.from},
                           {"dst_path", request.to},
                           {"size", moved.bytes},
                           {"retarget", request.retarget ? retarget : Value{}},
                           {"src_removed", true}}));
}

void delete_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const auto path = step.path(workspace, "path", Access::write, Extension::as_given);
    Deleted deleted;
    try {
        deleted = delete_path(workspace, step.context.clock, path);
    } catch (const NotFound&) {
        fail_at("path", path, "not found");
    }
    LinkCounts all;
    Value by_target = Value::list();
    for (auto& [target, links] : deleted.broken_links) {
        std::erase_if(links, [&](const auto& entry) { return !step.allows(workspace, entry.first); });
        for (const auto& [source, count] : links) all[source] += count;
        by_target.push(Value::map({{"target", target}}));
        by_target.items().back().merge(link_summary(links, "links_total"));
    }
    Value inbound = link_summary(all, "links_total");
    if (deleted.was_folder) (inbound = inbound.without("by_file")).set("by_target", by_target);
    step.reply(deleted.was_folder ? fmt::format("Deleted directory {} ({} file(s))", path, deleted.files.size())
                                  : "Deleted " + path,
               Value::map({{"path", path},
                           {"deleted", true},
                           {"is_dir", deleted.was_folder},
                           {"deleted_files", deleted.files},
                           {"inbound", inbound}}));
    for (const auto& [source, count] : all)
        step.response.remark += (step.response.remark.empty() ? "Links are now broken in " : ", ") + source;
}

void daily_write_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const Date day = step.day();
    Value fields = fields_to_write(step);
    const auto path = daily_note_path(workspace, day, std::string{trim(step.text("name"))},
                                      std::string{trim(step.text("session_id"))}, fields);
    step.require_allowed(workspace, path);
    const auto index = workspace.day_folder(day) + ".md";
    const auto before = workspace.read_text(index);
    write_and_reply(step, workspace, path, fields);
    Value record = Value::map({{"date", day.text()}, {"path", path}});
    for (const char* key : {"name", "description", "session_id", "source_conversation"}) record.set(key, fields[key]);
    record.set("index",
               Value::map({{"date", day.text()},
                           {"path", index},
                           {"notes", step.allows(workspace, workspace.day_folder(day)) ? day_records(workspace, day)
                                                                                       : Value::list()},
                           {"created", !before},
                           {"changed", before != workspace.read_text(index)}}));
    step.reply(step.response.answer, record);
}

void daily_reindex_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const Date day = step.day();
    const auto index = workspace.day_folder(day) + ".md";
    step.require_allowed(workspace, index);
    const Lock lock = State{workspace}.lock_notes();
    const bool was_there = workspace.has_file(index);
    refresh_day_index(workspace, day);
    const std::size_t count = notes_of_day(workspace, day).size();
    step.reply(
        fmt::format("Reindexed {} ({} note(s))", index, count),
        Value::map(
            {{"date", day.text()}, {"path", index}, {"created", !was_there && count > 0}, {"notes_count", count}}));
}

}  // namespace

StepKinds writing_steps() {
    return {{"write_step", write_step, true},
            {"save_step", save_step, true},
            {"edit_step", edit_step, true},
            {"frontmatter_update_step", frontmatter_update_step, true},
            {"frontmatter_delete_step", frontmatter_delete_step, true},
            {"move_step", move_step, true},
            {"delete_step", delete_step, true},
            {"daily_write_step", daily_write_step, true},
            {"daily_reindex_step", daily_reindex_step, true}};
}

}  // namespace reme
