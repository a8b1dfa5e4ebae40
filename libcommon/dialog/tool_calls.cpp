#include "dialog/tool_calls.hpp"

#include "base/pattern.hpp"
#include "dialog/conversation.hpp"

namespace reme {
namespace {

// Codex may give the shell and its flags before it.
std::string command_in(const Value& command) {
    const Strings words = command.texts();
    return words.size() == 3 && words[1].starts_with('-') && words[1].ends_with('c') ? words[2] : join(words, " ");
}

Strings paths_in_patch(std::string_view patch) {
    static const Pattern file{R"((?m)^\*\*\* (?:Add|Update|Delete) File: (.+)$)"};
    Strings paths;
    for (const auto& found : file.find_all(patch)) paths.emplace_back(found[1]);
    return paths;
}

}  // namespace

bool ToolCalls::may_matter(std::string_view line) const {
    static const Pattern call{
        R"re("name": ?"(?:Bash|Edit|MultiEdit|Write|NotebookEdit|TodoWrite|TaskCreate|TaskUpdate|exec_command|shell|shell_command|apply_patch|update_plan)"|"type": ?"(?:CommandExecution|FileChange)")re"};
    return std::ranges::any_of(waiting_, [&](const auto& one) { return holds(line, one.first); }) ||
           call.occurs_in(line);
}

void ToolCalls::read_tasks(const Value& list, const char* title_key) {
    deeds.clear_tasks();
    for (const auto& task : list.items())
        if (task["status"].text() != "completed") deeds.set_task({}, task[title_key].text(), false);
}

void ToolCalls::conclude(const std::string& id, bool has_failed, std::string_view output) {
    static const Pattern task_number{R"(#(\d+))"};
    static const Pattern did_not_run{
        R"(^(?:<tool_use_error>|The user doesn't want|Permission to use|\[Request interrupted))"};
    const auto found = waiting_.extract(id);
    if (found.empty() || did_not_run.occurs_in(output)) return;
    const Call& call = found.mapped();
    if (!call.command.empty()) deeds.ran(call.command, has_failed, output);
    if (has_failed) return;
    for (const auto& path : call.paths) deeds.edited(path);
    if (const auto number = call.task.empty() ? Pattern::Groups{} : task_number.find(output); !number.empty())
        deeds.set_task(std::string{number[1]}, call.task, false);
}

void ToolCalls::read_claude(const Value& content) {
    for (const auto& block : content.items()) {
        if (block.has("tool_use_id"))
            conclude(block["tool_use_id"].text(), block["is_error"].boolean().value_or(false),
                     text_in(block["content"]));
        const auto& name = block["name"].text();
        const auto& id = block["id"].text();
        const Value& input = block["input"];
        if (block["type"].text() != "tool_use" || id.empty()) continue;
        if (name == "Bash") waiting_[id] = {input["command"].text()};
        if (name == "Write" || name.ends_with("Edit"))
            waiting_[id] = {.paths = input[input.has("file_path") ? "file_path" : "notebook_path"].texts()};
        if (name == "TodoWrite") read_tasks(input["todos"], "content");
        if (name == "TaskCreate") waiting_[id] = {.task = input["subject"].text()};
        if (name == "TaskUpdate")
            deeds.set_task(input["taskId"].text(), {}, has(Strings{"completed", "deleted"}, input["status"].text()));
    }
}

// Newer versions tell of a finished command or patch twice: in an item, and then as the output of its call.
void ToolCalls::read_codex(const Value& payload) {
    static const Pattern exit_code{R"((?:Process exited with code|Exit code:|"exit_code":) ?(\d+))"};
    const auto& type = payload["type"].text();
    if (const Value& item = payload["item"]; type == "item_completed") {
        const auto& id = item["id"].text();
        if (item["type"].text() == "CommandExecution") waiting_[id] = {command_in(item["command"])};
        if (item["type"].text() == "FileChange") waiting_[id] = {.paths = item["changes"].keys()};
        const bool has_failed =
            item["exit_code"].integer().value_or(0) != 0 || has(Strings{"failed", "declined"}, item["status"].text());
        return conclude(id, has_failed, item["aggregated_output"].text());
    }
    const auto& id = payload["call_id"].text();
    const auto& name = payload["name"].text();
    if (id.empty()) return;
    if (type.ends_with("_call_output")) {
        const auto output = text_in(payload["output"]);
        const auto code = exit_code.find(output);
        // With no code it was refused, or is still running.
        if (!code.empty()) conclude(id, code[1] != "0", output);
        waiting_.erase(id);
        return;
    }
    const Value arguments = parse_leniently(payload["arguments"].text()).value_or(Value{});
    if (name == "apply_patch") waiting_[id] = {.paths = paths_in_patch(payload["input"].text())};
    if (name == "exec_command" || name.starts_with("shell"))
        waiting_[id] = {command_in(arguments[arguments.has("cmd") ? "cmd" : "command"])};
    if (name == "update_plan") read_tasks(arguments["plan"], "step");
}

}  // namespace reme
