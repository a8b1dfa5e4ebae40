#include "actions/embedding.hpp"

#include "base/json.hpp"
#include "base/process.hpp"
#include "encoder/encoder.hpp"
#include "encoder/hub.hpp"
#include "model/embeddings.hpp"
#include "secrets/redaction.hpp"
#include "vectors/local_embedder.hpp"

namespace reme {
namespace {

Strings texts_of(const Tool& tool) {
    if (!tool.arguments.operands.empty()) return tool.arguments.operands;
    Strings texts;
    const Input input = tool.inputs("the texts, as JSON Lines of {\"text\": ...},").front();
    for (const auto& [record, place] : parse_json_records(input.text, input.name)) {
        const Value& text = record.is_map() ? record["text"] : record;
        if (!text.is_string()) throw Error{"{}: a record is a JSON string, or an object with a \"text\"", place};
        texts.push_back(text.text());
    }
    return texts;
}

template <typename Number>
void print_numbers(const Tool& tool, std::string_view field, const std::vector<Number>& numbers) {
    Strings texts;
    texts.reserve(numbers.size());
    for (const Number number : numbers) texts.push_back(fmt::format("{}", number));
    print(tool.arguments.json ? fmt::format("{{\"{}\":[{}]}}\n", field, join(texts, ","))
                              : fmt::format("{}\n", join(texts, " ")));
}

}  // namespace

Exit embed_texts(const Tool& tool, const EmbedOptions& options) {
    const auto endpoint = options.local || options.tokens ? std::nullopt : read_embedding_settings(tool.config);
    if (!endpoint && !find_local_model()) throw Error{"there is no embedding model; run reme-model fetch"};
    const Urgency urgency = options.hurry ? Urgency::query : Urgency::patient;
    Strings texts = texts_of(tool);
    if (endpoint) {
        for (auto& text : texts) text = redact(text);
        for (const auto& vector : embedder_for(*endpoint).embed(texts, urgency))
            print_numbers(tool, "embedding", vector);
    } else if (const Encoder encoder; options.tokens) {
        for (const auto& text : texts) print_numbers(tool, "tokens", encoder.tokens_of(text, urgency));
    } else {
        if (urgency == Urgency::patient) lower_priority();
        for (const auto& vector : encoder.embed(texts, urgency)) print_numbers(tool, "embedding", vector);
    }
    return Exit::ok;
}

Exit fetch_embedding_model(const Tool& tool) {
    const Strings& names = tool.arguments.operands;
    if (names.size() > 1) throw Error{"name one model, or none for the default"};
    const auto workspace =
        tool.arguments.workspace.empty() ? tool.workspace_if_any() : std::optional{tool.workspace(Access::read)};
    const auto [model, was_there] = fetch_model(names.empty() ? "" : names[0], tool.observer);
    tool.report(Value::map({{"model", model.name}, {"file", local_model_file()}, {"fetched", !was_there}}),
                fmt::format("{} is {} {}", model.name, was_there ? "already in" : "now in", local_model_file()));
    if (read_embedding_settings(tool.config)) {
        tool.observer.warn(
            "searches keep to the endpoint that is configured; only the hooks and the dream use this model");
    } else if (workspace) {
        embed_in_background(*workspace);
        tool.say(fmt::format("the notes in {} are embedded in the background; reme-index status shows how far",
                             workspace->root));
    }
    return Exit::ok;
}

}  // namespace reme
