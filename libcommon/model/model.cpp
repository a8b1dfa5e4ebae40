#include "model/model.hpp"

#include "base/json.hpp"
#include "model/schema.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

// More than this makes models skim, whatever their context holds.
constexpr std::size_t max_input_bytes = 40000;
constexpr std::size_t min_input_bytes = 500;
constexpr std::int64_t tokens_per_image = 1500;

// Four ASCII characters to a token, and one for each of the others.
std::int64_t estimate_tokens(std::string_view text) {
    std::int64_t twelfths = 0;
    for (const char c : text) twelfths += is_ascii(c) ? 3 : 4;
    return (twelfths + 11) / 12;
}

std::int64_t estimate_tokens(const ModelRequest& request) {
    std::int64_t tokens = 0;
    for (const auto& message : request.messages)
        tokens += estimate_tokens(message.content) + tokens_per_image * std::ssize(message.images);
    return tokens;
}

// The shape of a reply, in far fewer tokens than its schema takes.
std::string outline_of(const Value& schema) {
    Strings choices;
    for (const auto& name : schema["enum"].texts()) choices.push_back(to_json(name));
    for (const auto& type : choices.empty() ? schema["type"].texts() : Strings{}) {
        Strings fields;
        for (const auto& key : schema["properties"].keys())
            fields.push_back(fmt::format("\"{}\": {}", key, outline_of(schema["properties"][key])));
        choices.push_back(type == "object"  ? "{" + join(fields, ", ") + "}"
                          : type == "array" ? "[" + outline_of(schema["items"]) + ", ...]"
                                            : type);
    }
    return choices.empty() ? "any" : join(choices, "|");
}

void describe_schema(ModelRequest& request) {
    if (request.messages.empty() || request.messages.front().role != "system")
        request.messages.insert(request.messages.begin(), {"system", ""});
    request.messages.front().content +=
        "\nReply with one JSON object and nothing else. Its schema:\n" +
        (request.is_schema_plain ? outline_of(request.schema) : to_json(request.schema));
}

}  // namespace

// A token is seldom under three bytes, which leaves two thirds of the context for the instructions and the reply.
Model::Model(const ModelSettings& settings, std::string language, std::optional<Usage> usage)
    : name_{settings.name.empty() ? settings.backend_name() : settings.name},
      input_bytes_{std::min(settings.context_tokens, max_input_bytes)},
      language_{std::move(language)},
      usage_{std::move(usage)},
      back_end_{back_end_for(settings)} {
    // No request may be too large for any day.
    if (usage_ && usage_->budget().enabled)
        input_bytes_ = std::clamp(static_cast<std::size_t>(usage_->budget().tokens / 3), min_input_bytes, input_bytes_);
}

std::string Model::call(const ModelRequest& request, Purpose purpose) {
    const std::int64_t expected = estimate_tokens(request);
    Call record{request.task, name_, false, expected, 0, true};
    if (usage_) usage_->reserve(purpose, expected);
    ModelReply reply;
    try {
        reply = back_end_(request);
    } catch (const Error&) {
        if (usage_) usage_->settle(purpose, expected, record);
        throw;
    }
    record.answered = reply.ending == ModelReply::Ending::complete;
    record.estimated = reply.input_tokens <= 0;
    input_tokens_ += record.input_tokens = record.estimated ? expected : reply.input_tokens;
    output_tokens_ += record.output_tokens =
        reply.output_tokens <= 0 ? estimate_tokens(reply.text) : reply.output_tokens;
    if (usage_) usage_->settle(purpose, expected, record);

    if (reply.ending == ModelReply::Ending::cut_short)
        throw TooLong{"the model's reply was cut short; raise its limit under components.as_llm.default.parameters"};
    if (reply.ending == ModelReply::Ending::declined)
        throw Error{"the model declined: {}",
                    reply.text.empty() ? "no reason given" : shorten(redact(reply.text), 200)};
    return std::string{without_reasoning(reply.text)};
}

Value Model::ask(const Prompt& prompt, const Value& input, const Accept& accept, std::vector<Image> images) {
    const auto language =
        language_.empty() ? "" : fmt::format("\nWrite in this language, whatever the input's: {}.\n", language_);
    return ask({std::string{prompt.task},
                {{"system", std::string{prompt.instructions} + language}, {"user", to_json(input), std::move(images)}},
                parse_json(prompt.schema, prompt.task),
                true},
               prompt.purpose, accept);
}

Value Model::ask(ModelRequest request, Purpose purpose, const Accept& accept) {
    if (request.schema.is_null()) return call(request, purpose);
    describe_schema(request);
    for (bool repairing = false;; repairing = true) {
        const auto text = call(request, purpose);
        try {
            auto reply = json_in_reply(text);
            if (!reply) throw Error{"it is not JSON: \"{}\"", shorten(redact(text), 80)};
            if (const auto problem = schema_violation(*reply, request.schema)) throw Error{"{}", *problem};
            on_answer();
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

void Model::fit(std::size_t bytes, const std::function<void(std::size_t)>& work) {
    for (std::size_t piece = input_bytes_;;) {
        try {
            work(piece);
            input_bytes_ = piece;
            return;
        } catch (const TooLong&) {
            // Two thirds, since two halves are seldom equal.
            piece = bytes < piece ? bytes * 2 / 3 : piece / 2;
            if (piece < min_input_bytes) throw;
        }
    }
}

}  // namespace reme
