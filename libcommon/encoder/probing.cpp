#include "encoder/probing.hpp"

namespace reme {

float cosine_of_unrelated(const Encoder& encoder) {
    const auto queries = encoder.embed(
        {"when does the ferry leave", "cure for a sore throat", "linker error in the build", "who won the chess final"},
        Urgency::query);
    const auto passages = encoder.embed(
        {"Knead the dough, and leave it to rise for an hour.", "The tenant pays the rent on the first of each month.",
         "Basalt forms where lava cools quickly.", "My sister plays the cello in an orchestra."},
        Urgency::patient);
    float sum = 0;
    for (const auto& query : queries)
        for (const auto& passage : passages) sum += cosine_of(query, passage);
    constexpr float highest = 0.9F;
    return std::clamp(sum / static_cast<float>(queries.size() * passages.size()), 0.0F, highest);
}

bool knows_only_english(const Encoder& encoder, float unrelated) {
    const Strings sentences{"the children are sleeping because they were tired", "Дети спят, потому что они устали",
                            "孩子们累了，所以在睡觉"};
    const std::size_t in_whole_words = encoder.tokens_of("", Urgency::patient).size() + split(sentences[0], ' ').size();
    const auto vectors = encoder.embed(sentences, Urgency::query);
    const float translated = std::max(cosine_of(vectors[0], vectors[1]), cosine_of(vectors[0], vectors[2]));
    return encoder.tokens_of(sentences[0], Urgency::patient).size() <= in_whole_words &&
           translated < (1 + unrelated) / 2;
}

}  // namespace reme
