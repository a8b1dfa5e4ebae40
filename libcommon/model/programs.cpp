#include "model/programs.hpp"

#include "base/base64.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/process.hpp"
#include "model/chat_api.hpp"
#include "model/client_environment.hpp"
#include "model/endpoint.hpp"

namespace reme {
namespace {

constexpr std::string_view plain_instructions = "Answer the user.";

// REME_INSIDE_MODEL lets a hook tell that the conversation is one of ours.
ProcessResult run(const ModelSettings& settings, const Strings& arguments, std::string_view input, ProcessPlace place) {
    place.variables.emplace_back("REME_INSIDE_MODEL=1");
    Strings command = settings.command;
    if (contains(command[0], "/"))
        command[0] = resolve_path(parent_of(command[0])) + "/" + std::string{file_name(command[0])};
    command.insert(command.end(), arguments.begin(), arguments.end());
    ProcessResult result;
    try {
        result = run_process(command, input, settings.connection.timeout_seconds, place);
    } catch (const Error& error) {
        throw ModelUnavailable{"{}", error.what()};
    }
    if (result.timed_out)
        throw ModelUnavailable{"the model's command did not answer within {} s", settings.connection.timeout_seconds};
    return result;
}

// With no complaint, the last line of its stderr is taken for one. `cause` is the client's own code for it.
[[noreturn]] void fail(const ProcessResult& result, std::string_view complaint, std::string_view cause,
                       const ModelSettings& settings) {
    const auto lines = split_lines(trim(result.errors));
    if (complaint.empty() && !lines.empty()) complaint = lines.back();
    const auto message = fmt::format("the model's command ended with status {}{}{}", result.status,
                                     complaint.empty() ? "" : ": ", without_secrets(complaint, settings.connection));
    if (tells_of_length(complaint) || contains(cause, "max_output_tokens")) throw TooLong{"{}", message};
    if (cause == "refusal" || contains(cause, "structured_output") || contains(cause, "content_filter"))
        throw Error{"{}", message};
    throw ModelUnavailable{"{}", message};
}

// The clients take one prompt, so a reply and the request to repair it are put after the first.
ChatMessage as_one_prompt(const ModelRequest& request) {
    ChatMessage prompt{"user"};
    for (const auto& message : request.dialog()) {
        if (!prompt.content.empty()) prompt.content += message.role == "user" ? "\n\n" : "\n\nYou replied:\n";
        prompt.content += message.content;
        prompt.images.insert(prompt.images.end(), message.images.begin(), message.images.end());
    }
    return prompt;
}

std::string instructions_of(const ModelRequest& request) {
    return request.instructions().empty() ? std::string{plain_instructions} : request.instructions();
}

std::vector<Value> events_in(const ProcessResult& result) {
    std::vector<Value> events;
    for (const auto line : split_lines(result.output))
        if (auto event = try_parse_json(line)) events.push_back(std::move(*event));
    return events;
}

// Codex has no one switch for the user's MCP servers, and refuses a name that it does not know.
std::string servers_switched_off(const ModelSettings& settings, const ProcessPlace& place) {
    const auto listed = run(settings, {"mcp", "list", "--json", "-c", "features.plugins=false"}, {}, place).output;
    const Value servers = try_parse_json(listed).value_or(Value{});
    Strings entries;
    for (const auto& server : servers.items())
        if (server["name"].is_string()) entries.push_back(to_json(server["name"]) + "={enabled=false}");
    return entries.empty() ? "" : "mcp_servers={" + join(entries, ",") + "}";
}

}  // namespace

ModelReply ask_command(const ModelSettings& settings, const ModelRequest& request) {
    const Value messages = Value::list_of(request.messages, [](const ChatMessage& message) {
        Value record = Value::map({{"role", message.role}, {"content", message.content}});
        if (!message.images.empty())
            record.set("images", Value::list_of(message.images, [](const Image& image) {
                           return Value::map({{"media_type", image.media_type}, {"data", to_base64(image.bytes)}});
                       }));
        return record;
    });
    const Value input = Value::map({{"task", request.task},
                                    {"model", settings.name.empty() ? "command" : settings.name},
                                    {"messages", messages},
                                    {"schema", request.schema}});
    ProcessResult result = run(settings, {}, to_json(input) + "\n", {});
    if (result.status != 0) fail(result, {}, {}, settings);
    return {decode_text(std::move(result.output))};
}

ModelReply ask_claude_code(const ModelSettings& settings, const ModelRequest& request) {
    const TemporaryFolder folder;
    const ChatMessage prompt = as_one_prompt(request);
    Strings arguments{"-p",
                      "--safe-mode",
                      "--tools",
                      "",
                      "--strict-mcp-config",
                      "--disable-slash-commands",
                      "--no-session-persistence",
                      "--system-prompt",
                      instructions_of(request)};
    const auto add = [&](const Strings& more) { arguments.insert(arguments.end(), more.begin(), more.end()); };
    if (!settings.name.empty()) add({"--model", settings.name});
    if (!request.schema.is_null()) add({"--json-schema", to_json(request.schema)});
    auto input = prompt.content;
    if (prompt.images.empty()) {
        add({"--output-format", "json"});
    } else {
        add({"--input-format", "stream-json", "--output-format", "stream-json", "--verbose"});
        const Value message = Value::map({{"role", "user"}, {"content", anthropic_content(prompt)}});
        input = to_json(Value::map({{"type", "user"}, {"message", message}})) + "\n";
    }
    const ProcessResult result =
        run(settings, arguments, input,
            {.folder = folder.path(), .variables = claude_code_environment(), .inherits = false});

    Value outcome;
    for (const auto& printed : events_in(result))  // with "verbose" in the user's settings, one list of them all
        for (const auto& event : printed.is_list() ? printed.items() : std::vector{printed})
            if (event["type"].text() == "result") outcome = event;
    if (result.status != 0 || outcome.is_null() || outcome["is_error"].boolean().value_or(false))
        fail(result, outcome.has("result") ? outcome["result"].text() : join(outcome["errors"].texts(), "; "),
             outcome["stop_reason"].text() == "refusal" ? "refusal"
                                                        : outcome["api_error"].text() + outcome["subtype"].text(),
             settings);
    const Value& structured = outcome["structured_output"];
    return {structured.is_null() ? outcome["result"].text() : to_json(structured),
            anthropic_input_tokens(outcome["usage"]), outcome["usage"]["output_tokens"].integer().value_or(0)};
}

ModelReply ask_codex(const ModelSettings& settings, const ModelRequest& request) {
    const TemporaryFolder folder;
    const auto file_with = [&](std::string_view name, std::string_view bytes) {
        auto file = fmt::format("{}/{}", folder.path(), name);
        write_file(file, bytes, Sync::no);
        return file;
    };
    const ChatMessage prompt = as_one_prompt(request);
    Strings arguments{"exec"};
    const auto add = [&](const Strings& more) { arguments.insert(arguments.end(), more.begin(), more.end()); };
    for (std::size_t i = 0; i < prompt.images.size(); ++i)
        add({"--image=" +
             file_with(fmt::format("{}.{}", i, file_name(prompt.images[i].media_type)), prompt.images[i].bytes)});
    add({"--skip-git-repo-check", "--ephemeral", "--json", "--sandbox", "read-only"});
    // Unlike --disable, this form is no error for a feature that the installed version lacks.
    for (const char* feature :
         {"hooks", "shell_tool", "multi_agent", "goals", "view_image", "apps", "plugins", "sleep_tool"})
        add({"-c", fmt::format("features.{}=false", feature)});
    add({"-c", "agents.enabled=false", "-c", "skills.include_instructions=false"});
    add({"-c", "notify=[]", "-c", "developer_instructions=\"\"", "-c", "web_search=disabled", "-c",
         "project_doc_max_bytes=0", "-c",
         "model_instructions_file=" + to_json(file_with("instructions.md", instructions_of(request)))});
    if (!settings.name.empty()) add({"--model", settings.name});
    if (!request.schema.is_null()) add({"--output-schema", file_with("schema.json", to_json(request.schema))});
    const ProcessPlace place{
        .folder = folder.path(), .variables = codex_environment(folder.path() + "/home"), .inherits = false};
    if (const auto servers = servers_switched_off(settings, place); !servers.empty()) add({"-c", servers});
    add({"-o", folder.path() + "/reply", "-"});
    const ProcessResult result = run(settings, arguments, prompt.content, place);

    ModelReply reply{decode_text(read_file_if_any(folder.path() + "/reply").value_or(""))};
    for (const auto& event : events_in(result)) {
        if (const auto& said = event["error"]["message"].text(); event["type"].text() == "turn.failed")
            fail(result, complaint_in({.body = said}, settings.connection), said, settings);
        reply.input_tokens += event["usage"]["input_tokens"].integer().value_or(0);
        reply.output_tokens += event["usage"]["output_tokens"].integer().value_or(0);
        if (event["item"]["type"].text() == "agent_message") reply.text = event["item"]["text"].text();
    }
    if (result.status != 0) fail(result, {}, {}, settings);
    return reply;
}

}  // namespace reme
