#include <chrono>

#include "actions/embedding.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/yaml.hpp"
#include "cli/tool.hpp"
#include "encoder/encoder.hpp"
#include "encoder/listening.hpp"
#include "model/classifier.hpp"
#include "model/embeddings.hpp"
#include "model/endpoint.hpp"
#include "model/model.hpp"
#include "secrets/redaction.hpp"

using namespace reme;

namespace {

struct Options {
    EmbedOptions embedding;
    std::string system;
    std::string schema;
    Strings images;
    std::string questions;
    std::string component = "default";
    std::size_t days = 7;
};

// One that -w names must exist, or a slip would get round the budget.
std::optional<Workspace> counting_workspace(const Tool& tool) {
    if (tool.arguments.workspace.empty()) return tool.workspace_if_any();
    return tool.workspace(Access::read);
}

// A call counts against the workspace's budget, where there is a workspace.
Model model_for(const ModelSettings& settings, const std::optional<Workspace>& workspace, const Tool& tool) {
    if (!workspace) return {settings, {}, std::nullopt};
    return {settings, {}, Usage{State{*workspace}, tool.clock, read_budget(tool.config)}};
}

Exit ask(const Tool& tool, const Options& options) {
    const auto settings = read_model_settings(tool.config);
    if (!settings) throw Error{"no model is configured; set LLM_MODEL_NAME with LLM_BASE_URL or LLM_API_KEY"};
    ModelRequest request{"ask"};
    if (!options.system.empty()) request.messages.push_back({"system", redact(options.system)});
    request.messages.push_back({"user", redact(trim(tool.operand_text("the question")))});
    if (request.messages.back().content.empty()) throw Error{"the question is empty"};
    for (const auto& file : options.images) request.messages.back().images.push_back(read_image(file));
    if (!options.schema.empty()) {
        request.schema = parse_json(decode_text(read_file(options.schema)), options.schema);
        if (request.schema["type"].text() != "object")
            throw Error{"{}: the schema must have \"type\": \"object\" at its top", options.schema};
    }
    const auto workspace = counting_workspace(tool);
    Model model = model_for(*settings, workspace, tool);
    const Value reply = model.ask(request, Purpose::other);
    tool.result(Value::map({{"reply", reply},
                            {"model", model.name()},
                            {"input_tokens", model.input_tokens()},
                            {"output_tokens", model.output_tokens()}}),
                reply.is_string() ? reply.text() : to_json(reply));
    return Exit::ok;
}

Exit classify_text(const Tool& tool, const Options& options) {
    const auto settings = read_classifier_settings(tool.config, options.component);
    const auto text = tool.operand_text("the text to classify");
    const Value object = try_parse_json(text).value_or(Value{});
    const auto& given = options.questions;
    const Value questions = given.empty()                  ? example_questions()
                            : trim(given).starts_with('{') ? parse_json(given, "--questions")
                                                           : parse_yaml(decode_text(read_file(given)), given);
    const Value result =
        classify(settings, object.is_map() ? object : Value{trim(text)}, questions, tool.clock.text(tool.clock.now()));
    Strings lines;
    for (const auto& name : result["content"].keys()) {
        const Value& answer = result["content"][name];
        lines.push_back(fmt::format("{}\t{}{}{}{}", name, answer["probability"].text(), answer["choice"].text(),
                                    answer["score"].text(),
                                    answer.has("confidence") ? "\tconfidence " + answer["confidence"].text() : ""));
    }
    tool.result(result, join(lines, "\n"));
    return Exit::ok;
}

// Times one call, and reports how it went.
void try_out(const Tool& tool, std::string_view kind, const std::string& name, const std::string& place,
             const std::function<std::string()>& call, Strings& failures) {
    const auto start = std::chrono::steady_clock::now();
    Value record = Value::map({{"kind", kind}, {"model", name}, {"at", place}, {"ok", true}});
    try {
        const auto detail = call();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        record.set("seconds", taken.count());
        tool.result(record, fmt::format("{}: {} at {} gave {} in {:.1f} s", kind, name, place, detail, taken.count()));
    } catch (const Error& error) {
        record.merge(Value::map({{"ok", false}, {"error", error.what()}}));
        if (tool.arguments.json) print_record(record);
        failures.push_back(fmt::format("{}: {}: {}", kind, name, error.what()));
    }
}

Exit check(const Tool& tool, const Options& /*options*/) {
    tool.refuse_operands();
    const auto chat = read_model_settings(tool.config);
    const auto embedding = read_embedding_settings(tool.config);
    const auto workspace = counting_workspace(tool);
    const bool is_fetched = !embedding && find_local_model();
    Strings failures;
    if (chat) {
        constexpr Prompt probe{
            "check", "Say that you are ready.",
            R"({"type":"object","properties":{"ready":{"type":"boolean"}},"required":["ready"],"additionalProperties":false})"};
        Model model = model_for(*chat, workspace, tool);
        const auto place = chat->command.empty() ? chat->connection.base_url : chat->command.back();
        const auto call = [&] { return model.ask(probe, Value::map()), "JSON that fits its schema"; };
        try_out(tool, "chat", model.name(), without_secrets(place, chat->connection), call, failures);
    } else {
        tool.say("chat: no model is configured, so the extractive engine is used; see reme-config(5)");
    }
    if (embedding) {
        const auto call = [&] {
            return counted(embedder_for(*embedding).embed({"memory"}, Urgency::patient).front().size(), "dimension");
        };
        try_out(tool, "embedding", embedding->name,
                without_secrets(embedding->connection.base_url, embedding->connection), call, failures);
    } else if (is_fetched) {
        const auto call = [] {
            return counted(Encoder{}.embed({"memory"}, Urgency::query).front().size(), "dimension");
        };
        try_out(tool, "embedding", find_local_model()->name, local_model_file(), call, failures);
    }
    return chat || embedding || is_fetched ? tool.conclude(failures) : Exit::nothing_found;
}

Exit usage(const Tool& tool, const Options& options) {
    tool.refuse_operands();
    const Workspace workspace = tool.workspace(Access::read);
    const Budget budget = read_budget(tool.config);
    const Usage usage{State{workspace}, tool.clock, budget};
    const auto rows =
        usage.rows_since(tool.clock.today() - static_cast<int>(std::min<std::size_t>(options.days, 99999) - 1));
    if (!rows.empty()) tool.say("day         task        calls  failed   tokens in  tokens out  model");
    for (const auto& row : rows)
        tool.result(
            Value::map({{"date", row.day.text()},
                        {"task", row.task},
                        {"model", row.model},
                        {"calls", row.calls},
                        {"failures", row.failures},
                        {"input_tokens", row.input_tokens},
                        {"output_tokens", row.output_tokens},
                        {"estimated", row.estimated}}),
            fmt::format("{}  {:10} {:>6} {:>7} {:>11} {:>11}  {}{}", row.day.text(), row.task, row.calls, row.failures,
                        row.input_tokens, row.output_tokens, row.model, row.estimated ? " (tokens estimated)" : ""));
    const Spent today = usage.spent_today();
    tool.say(budget.enabled ? fmt::format("today: {} of {} calls, {} of {} tokens", today.calls, budget.calls,
                                          today.tokens, budget.tokens)
                            : fmt::format("today: {} calls, {} tokens; the budget is off", today.calls, today.tokens));
    return rows.empty() ? Exit::nothing_found : Exit::ok;
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    Command command{"reme-model", "[VERB] [TEXT]...", "Talk to the configured models."};
    command.verb("check", "Make one small call to each model, and say how it went");
    command.verb("fetch", "Get an embedding model: english, multilingual, OWNER/NAME or a folder");
    command.verb("ask", "Send TEXT, or stdin, and print the reply");
    command.verb("embed", "Print the vector of each TEXT, or of each JSON line on stdin");
    command.verb("listen", "Keep the fetched model loaded for searches; a watcher runs this");
    command.verb("classify", "Have the classifier answer questions about TEXT, or stdin");
    command.verb("usage", "List calls and tokens by day, and what is left of today's budget");
    command.option("--system", "TEXT", text_into(options.system), "Instructions for the model", {"ask"});
    command.option("--schema", "FILE", text_into(options.schema), "Ask for JSON that fits this schema", {"ask"});
    command.option("--image", "FILE", each_into(options.images), "Send this picture too (repeatable)", {"ask"});
    command.flag("--hurry", options.embedding.hurry, "As a query: do not retry, and give up after five seconds",
                 {"embed"});
    command.flag("--local", options.embedding.local, "Use the fetched model, even if an endpoint is configured",
                 {"embed"});
    command.flag("--tokens", options.embedding.tokens, "Print the fetched model's tokens instead", {"embed"});
    command.option("--questions", "FILE", text_into(options.questions), "The questions by name, or their JSON itself",
                   {"classify"});
    command.option("--classifier", "NAME", text_into(options.component), "Which of components.as_classifier (default)",
                   {"classify"});
    command.option("--days", "N", count_into(options.days, 1), "How many days to list (7)", {"usage"});

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        const std::string& verb = tool.arguments.verb;
        if (verb == "fetch") return fetch_embedding_model(tool);
        if (verb == "embed") return embed_texts(tool, options.embedding);
        if (verb == "listen") {
            serve_query_vectors(tool.workspace(Access::read));
            return Exit::ok;
        }
        if (verb == "classify") return classify_text(tool, options);
        return (verb == "ask" ? ask : verb == "usage" ? usage : check)(tool, options);
    });
}
