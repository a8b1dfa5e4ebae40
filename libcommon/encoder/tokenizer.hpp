#pragma once
#include <functional>
#include <string_view>

#include "encoder/weights.hpp"

namespace reme {

using Tokens = std::vector<std::uint32_t>;

// Gives a text's first tokens, between the marks of start and end, as the model was trained on them. A mark's name in
// the text is only text. It may be called from several threads.
using Tokenizer = std::function<Tokens(std::string_view text)>;

// It points into the weights. Throws if their vocabulary cannot be used.
Tokenizer tokenizer_for(const Weights& weights);

}  // namespace reme
