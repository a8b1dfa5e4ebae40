#include "model/model.hpp"

#include "base/json.hpp"
#include "language/redaction.hpp"
#include "model/command.hpp"
#include "model/openai.hpp"
#include "model/schema.hpp"

namespace reme {
namespace {

// More than this makes models skim, whatever their context holds.
constexpr std::size_t max_input_bytes = 40000;

}  // namespace

// A token is seldom under three bytes, which leaves two thirds of the context for the instructions and the reply.
Model::Model(ModelSettings settings, std::string language, const State& state, const Clock& clock)
    : name_{one_line(settings.name)},
      input_bytes_{std::min(settings.context_tokens, max_input_bytes)},
      language_{std::move(language)},
      state_{state},
      clock_{clock} {
    if (settings.backend == ModelSettings::Backend::openai)
        back_end_ = OpenAiEndpoint{std::move(settings)};
    else
        back_end_ = [settings = std::move(settings)](const ModelRequest& request) {
            return ask_command(settings, request);
        };
}

ModelReply Model::call(const ModelRequest& request) {
    const auto record = [&](const ModelReply& reply, bool answered) {
        const Lock lock = state_.lock("usage");
        const Value entry = Value::map({{"time", clock_.text(clock_.now())},
                                        {"task", request.task},
                                        {"model", name_},
                                        {"answered", answered},
                                        {"input_tokens", reply.input_tokens},
                                        {"output_tokens", reply.output_tokens}});
        append_lines(state_.local_file("usage.jsonl"), to_json(entry) + "\n", Sync::no);
    };
    ModelReply reply;
    try {
        reply = back_end_(request);
    } catch (const Error&) {
        record({}, false);
        throw;
    }
    record(reply, true);
    return reply;
}

Value Model::ask(const Prompt& prompt, const Value& input, const Accept& accept) {
    ModelRequest request{std::string{prompt.task}, {}, parse_json(prompt.schema, prompt.task)};
    const auto language =
        language_.empty() ? "" : fmt::format("\nWrite in this language, whatever the input's: {}.\n", language_);
    request.messages = {{"system", fmt::format("{}{}\nReply with one JSON object and nothing else. Its schema:\n{}",
                                               prompt.instructions, language, to_json(request.schema))},
                        {"user", to_json(input)}};
    for (bool repairing = false;; repairing = true) {
        const auto text = call(request).text;
        try {
            auto reply = json_in_reply(text);
            if (!reply) throw Error{"it is not JSON: \"{}\"", shorten(redact(text), 80)};
            if (const auto problem = schema_violation(*reply, request.schema)) throw Error{"{}", *problem};
            if (last_model_used(state_) != name_) write_file(state_.local_file("model"), name_ + "\n");
            if (accept) accept(*reply);
            return std::move(*reply);
        } catch (const Error& error) {
            if (repairing) throw Error{"the model's reply cannot be used: {}", error.what()};
            request.messages.push_back({"assistant", text.empty() ? "(nothing)" : text});
            request.messages.push_back(
                {"user", fmt::format("That reply cannot be used: {}\nSend the whole JSON object again, corrected.",
                                     error.what())});
        }
    }
}

std::string last_model_used(const State& state) {
    return one_line(read_file_if_any(state.local_file("model")).value_or(""));
}

}  // namespace reme
