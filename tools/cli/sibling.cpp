#include "cli/sibling.hpp"

#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/process.hpp"
#include "config/models.hpp"

namespace reme {
namespace {

// reme-model keeps to the configured time-outs; this only ends one that is stuck.
constexpr double last_resort_seconds = 3600;

std::vector<Vector> run_embed(const Arguments& arguments, const Strings& texts, Urgency urgency) {
    Strings command{parent_of(own_program()) + "/reme-model", "embed"};
    if (urgency == Urgency::query) command.emplace_back("--hurry");
    if (!arguments.config.empty()) command.push_back("--config=" + arguments.config);
    for (const auto& assignment : arguments.overrides) command.push_back("--set=" + assignment);
    const ProcessResult result = run_process(command, to_json(texts), last_resort_seconds);
    if (result.timed_out) throw Error{"reme-model was stopped"};
    if (result.status != 0) throw Error{"{}", replace_all(one_line(result.errors), "reme-model: ", "")};

    std::vector<Vector> vectors;
    for (const auto line : split_lines(result.output)) {
        vectors.emplace_back();
        for (const auto text : split(line, ' '))
            if (const auto number = parse_number(text)) vectors.back().push_back(static_cast<float>(*number));
    }
    if (vectors.size() != texts.size())
        throw Error{"reme-model gave {} for {}", counted(vectors.size(), "vector"), counted(texts.size(), "text")};
    return vectors;
}

}  // namespace

std::optional<Embedder> sibling_embedder(const Tool& tool) {
    const auto settings = read_embedding_settings(tool.config);
    if (!settings) return std::nullopt;
    return Embedder{
        settings->space(),
        [&tool](const Strings& texts, Urgency urgency) { return run_embed(tool.arguments, texts, urgency); },
        settings->dimensions > 0};
}

}  // namespace reme
