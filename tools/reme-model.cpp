#include "base/json.hpp"
#include "cli/tool.hpp"
#include "language/redaction.hpp"
#include "model/embeddings.hpp"

using namespace reme;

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

}  // namespace

int main(int argc, char** argv) {
    bool hurry = false;
    Command command{"reme-model", "VERB [TEXT]...", "Talk to the configured models."};
    command.verb("embed", "Print the vector of each TEXT, or of each JSON line on stdin");
    command.flag("--hurry", hurry, "Do not retry, and give up after five seconds", {"embed"});
    command.require_verb();

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        const auto settings = read_embedding_settings(tool.config);
        if (!settings) throw Error{"no embedding model is configured; see reme-config(5)"};
        Strings texts = texts_of(tool);
        for (auto& text : texts) text = redact(text);
        for (const auto& vector : embedder_for(*settings).embed(texts, hurry ? Urgency::query : Urgency::patient)) {
            Strings numbers;
            for (const float value : vector) numbers.push_back(fmt::format("{}", value));
            print(tool.arguments.json ? fmt::format("{{\"embedding\":[{}]}}\n", join(numbers, ","))
                                      : join(numbers, " ") + "\n");
        }
        return Exit::ok;
    });
}
