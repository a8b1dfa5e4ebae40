#pragma once
#include "base/files.hpp"
#include "encoder/tokenizer.hpp"
#include "vectors/embedder.hpp"
#include "vectors/local_model.hpp"

namespace reme {

// The fetched model, run in this process. Its matrix products are oneDNN's.
class Encoder {
public:
    // Throws if the file is absent or damaged.
    Encoder();

    // For weights that are not in a file yet, and that outlive it.
    explicit Encoder(const Weights& weights) : weights_{weights}, tokenizer_{tokenizer_for(weights)} {}

    const LocalModel& model() const { return model_; }

    Tokens tokens_of(std::string_view text, Urgency urgency) const;

    // Of length one, on all cores. A text's vector does not depend on the others.
    std::vector<Vector> embed(const Strings& texts, Urgency urgency) const;

private:
    std::optional<MappedFile> file_;
    LocalModel model_;
    Weights weights_;
    Tokenizer tokenizer_;
};

}  // namespace reme
