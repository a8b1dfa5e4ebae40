#include "vectors/embedder.hpp"

#include <numeric>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/process.hpp"
#include "config/models.hpp"
#include "text/tokens.hpp"

namespace reme {

bool Embedder::understands(std::string_view text) const {
    return !knows_only_english ||
           (2 * std::ranges::count_if(text, is_ascii) >= std::ssize(text) && guess_language(text).sure().empty());
}

std::vector<Vector> embed_by_tool(const Strings& flags, const Strings& texts, Urgency urgency) {
    Strings command{"reme-model", "embed"};
    if (urgency == Urgency::query) command.emplace_back("--hurry");
    command.insert(command.end(), flags.begin(), flags.end());
    const auto output = run_own_tool(command, to_json(texts));

    std::vector<Vector> vectors;
    for (const auto line : split_lines(output)) {
        vectors.emplace_back();
        for (const auto text : split(line, ' '))
            if (const auto number = parse_number(text)) vectors.back().push_back(static_cast<float>(*number));
    }
    if (vectors.size() != texts.size())
        throw Error{"reme-model gave {} for {}", counted(vectors.size(), "vector"), counted(texts.size(), "text")};
    return vectors;
}

std::optional<Embedder> endpoint_embedder(const Config& config, const Strings& flags) {
    const auto settings = read_embedding_settings(config);
    if (!settings) return std::nullopt;
    return Embedder{settings->space(),
                    [flags](const Strings& texts, Urgency urgency) { return embed_by_tool(flags, texts, urgency); },
                    settings->name, settings->dimensions};
}

float cosine_of(const Vector& one, const Vector& other) {
    return one.size() == other.size() ? std::inner_product(one.begin(), one.end(), other.begin(), 0.0F) : 0;
}

}  // namespace reme
