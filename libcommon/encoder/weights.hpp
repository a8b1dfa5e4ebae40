#pragma once
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// What follows the label in a model's file: a BERT encoder with its matrices in bytes. It is a row of sections, each a
// count of bytes and then those bytes, both aligned, in the order of for_each_section. Numbers are in the machine's
// order.

namespace reme {

using Floats = std::span<const float>;

enum class Vocabulary : std::uint32_t { word_pieces, cased_word_pieces, sentence_pieces };
enum class Pooling : std::uint32_t { mean, first_token };

struct EncoderShape {
    std::uint32_t width = 0;
    std::uint32_t heads = 0;
    std::uint32_t layers = 0;
    std::uint32_t max_tokens = 0;
    float epsilon = 0;  // of the norms
    Vocabulary vocabulary = Vocabulary::word_pieces;
    Pooling pooling = Pooling::mean;
};

// Each row is its bytes times its scale.
struct ByteMatrix {
    std::span<const std::int8_t> bytes;
    Floats scales;
};

// A matrix with a row for each output.
struct Dense {
    ByteMatrix matrix;
    Floats sums;  // of each row's values
    Floats bias;
};

struct Norm {
    Floats gain;
    Floats bias;
};

struct Layer {
    Dense attention;  // queries, keys and values
    Dense mixing;
    Norm attention_norm;
    Dense widening;
    Dense narrowing;
    Norm output_norm;
};

struct Weights {
    EncoderShape shape;
    std::span<const char> vocabulary;    // vocab.txt, or SentencePiece's model
    std::span<const char> query_prefix;  // which some models want before a text
    std::span<const char> passage_prefix;
    ByteMatrix words;
    Floats positions;  // with the first token type added
    Norm input_norm;
    std::vector<Layer> layers;
};

std::string write_weights(const Weights& weights);

// The result points into the bytes, which must be what write_weights gave.
Weights read_weights(std::string_view bytes);

}  // namespace reme
