#include "encoder/weights.hpp"

#include <cstring>
#include <string>

#include "vectors/local_model.hpp"

namespace reme {
namespace {

constexpr std::size_t alignment = 64;

std::size_t aligned(std::size_t size) { return (size + alignment - 1) / alignment * alignment; }

// All but the shape, which comes first.
template <typename AnyWeights, typename Visit>
void for_each_section(AnyWeights& weights, Visit visit) {
    const auto each = [&](auto&... sections) { (visit(sections), ...); };
    each(weights.vocabulary, weights.query_prefix, weights.passage_prefix, weights.words.bytes, weights.words.scales,
         weights.positions, weights.input_norm.gain, weights.input_norm.bias);
    for (auto& layer : weights.layers) {
        for (auto* dense : {&layer.attention, &layer.mixing, &layer.widening, &layer.narrowing})
            each(dense->matrix.bytes, dense->matrix.scales, dense->sums, dense->bias);
        for (auto* norm : {&layer.attention_norm, &layer.output_norm}) each(norm->gain, norm->bias);
    }
}

}  // namespace

std::string write_weights(const Weights& weights) {
    std::string bytes;
    const auto append = [&](const void* data, std::size_t size) {
        if (size > 0) bytes.append(static_cast<const char*>(data), size);
        bytes.resize(aligned(bytes.size()));
    };
    const auto write = [&](auto section) {
        const std::uint64_t size = section.size_bytes();
        append(&size, sizeof size);
        append(section.data(), size);
    };
    write(std::span{&weights.shape, 1});
    for_each_section(weights, write);
    return bytes;
}

Weights read_weights(std::string_view bytes) {
    const auto read = [&]<typename Item>(std::span<const Item>& section) {
        std::uint64_t size = 0;
        if (bytes.size() < alignment) throw_damaged_model();
        std::memcpy(&size, bytes.data(), sizeof size);
        if (size > bytes.size() || alignment + aligned(size) > bytes.size()) throw_damaged_model();
        section = {reinterpret_cast<const Item*>(bytes.data() + alignment), size / sizeof(Item)};
        bytes.remove_prefix(alignment + aligned(size));
    };
    std::span<const EncoderShape> shape;
    read(shape);
    if (shape.empty()) throw_damaged_model();
    Weights weights{.shape = shape[0]};
    weights.layers.resize(weights.shape.layers);
    for_each_section(weights, read);
    return weights;
}

}  // namespace reme
