#include "vectors/meanings.hpp"

#include <utility>

namespace reme {

void Meanings::prepare(const Strings& texts) {
    Strings missing;
    for (const auto& text : texts)
        if (vectors_.try_emplace(text).second && embedder_.understands(text)) missing.push_back(text);
    if (missing.empty() || has_failed_) return;
    try {
        auto vectors = embedder_.embed(missing, Urgency::query);
        for (std::size_t i = 0; i < missing.size(); ++i) vectors_[missing[i]] = std::move(vectors[i]);
    } catch (const Error& error) {
        give_up(error);
    }
}

const Vector& Meanings::of(const std::string& text) {
    prepare({text});
    return vectors_[text];
}

float Meanings::likeness(const std::string& one, const std::string& other) {
    return embedder_.likeness(cosine_of(of(one), of(other)));
}

Embedder Meanings::embedder() {
    Embedder remembering = embedder_;
    remembering.embed = [this](const Strings& texts, Urgency /*urgency*/) {
        prepare(texts);
        if (has_failed_) throw Error{"the embedding model has failed"};
        std::vector<Vector> vectors;
        for (const auto& text : texts) vectors.push_back(vectors_[text]);
        return vectors;
    };
    return remembering;
}

void Meanings::give_up(const Error& error) {
    if (!std::exchange(has_failed_, true)) warn_(fmt::format("going by words alone: {}", error.what()));
}

}  // namespace reme
