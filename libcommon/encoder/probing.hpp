#pragma once
#include "encoder/encoder.hpp"

// What a model's files do not say of it is found by trying it on a few sentences.

namespace reme {

// Some models put even unrelated texts close together.
float cosine_of_unrelated(const Encoder& encoder);

// Whether its vocabulary is made for English, and it does not put a sentence near its translation.
bool knows_only_english(const Encoder& encoder, float unrelated);

}  // namespace reme
