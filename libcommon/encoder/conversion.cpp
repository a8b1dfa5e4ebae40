#include "encoder/conversion.hpp"

#include <cmath>
#include <cstring>
#include <deque>
#include <numeric>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "encoder/probing.hpp"

namespace reme {
namespace {

// Processors without VNNI add each two products in 16 bits, which a weight of more than 7 bits would overflow.
constexpr float largest_factor = 63;
constexpr float largest_byte = 127;
constexpr std::int64_t largest_size = 1 << 20;

// A safetensors file: the length of a JSON header, the header, and the numbers.
class Tensors {
public:
    explicit Tensors(const std::string& path) : path_{path}, file_{path} {
        std::uint64_t size = 0;
        const auto bytes = file_.bytes();
        if (bytes.size() >= sizeof size) std::memcpy(&size, bytes.data(), sizeof size);
        if (size == 0 || size > bytes.size() - sizeof size) throw Error{"{} is not a safetensors file", path};
        header_ = parse_json(bytes.substr(sizeof size, size), path);
        data_ = bytes.substr(sizeof size + size);
    }

    // The first `count` numbers of a tensor, from the one at `first`.
    std::vector<float> read(const std::string& name, std::size_t count, std::size_t first = 0) const {
        const Value& entry = header_[header_.has(name) ? name : "bert." + name];
        const auto& offsets = entry["data_offsets"].items();
        if (entry["dtype"].text() != "F32" || offsets.size() != 2)
            throw Error{"{} has no {} of 32-bit numbers", path_, name};
        const auto begin = static_cast<std::size_t>(offsets[0].integer().value_or(0));
        const auto end = static_cast<std::size_t>(offsets[1].integer().value_or(0));
        if (begin > end || end > data_.size() || (first + count) * sizeof(float) > end - begin)
            throw Error{"{} is cut short, or its {} does not fit config.json", path_, name};
        std::vector<float> numbers(count);
        std::memcpy(numbers.data(), data_.data() + begin + first * sizeof(float), count * sizeof(float));
        if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
            throw Error{"{} is damaged: {} holds what is not a number", path_, name};
        return numbers;
    }

private:
    std::string path_;
    MappedFile file_;
    Value header_;
    std::string_view data_;
};

class Conversion {
public:
    explicit Conversion(const std::string& folder)
        : folder_{folder}, config_{settings("config.json")}, tensors_{folder + "/model.safetensors"} {}

    std::string run() {
        Weights weights{.shape = shape()};
        const std::size_t width = weights.shape.width;
        const bool has_pieces = weights.shape.vocabulary == Vocabulary::sentence_pieces;
        const auto vocabulary = has_pieces ? read_file(folder_ + "/sentencepiece.bpe.model")
                                           : decode_text(read_file(folder_ + "/vocab.txt"));
        const Value prompts = settings("config_sentence_transformers.json")["prompts"];
        weights.vocabulary = vocabulary;
        weights.query_prefix = prompts["query"].text();
        weights.passage_prefix = prompts[prompts.has("passage") ? "passage" : "document"].text();
        weights.words = matrix({"embeddings.word_embeddings"}, size_of("vocab_size"), width, largest_byte);
        auto positions = tensors_.read("embeddings.position_embeddings.weight", weights.shape.max_tokens * width);
        const auto type = tensors_.read("embeddings.token_type_embeddings.weight", width);
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += type[i % width];
        weights.positions = positions;
        weights.input_norm = norm("embeddings", width);
        const std::size_t inner = size_of("intermediate_size");
        for (std::size_t number = 0; number < weights.shape.layers; ++number) {
            const auto at = [&](std::string_view part) { return fmt::format("encoder.layer.{}.{}", number, part); };
            weights.layers.push_back(
                {dense({at("attention.self.query"), at("attention.self.key"), at("attention.self.value")}, width,
                       width),
                 dense({at("attention.output.dense")}, width, width), norm(at("attention.output"), width),
                 dense({at("intermediate.dense")}, inner, width), dense({at("output.dense")}, width, inner),
                 norm(at("output"), width)});
        }
        return write_weights(weights);
    }

private:
    Value settings(const std::string& name) const {
        const auto text = read_file_if_any(folder_ + "/" + name);
        return text ? parse_json(decode_text(*text), folder_ + "/" + name) : Value{};
    }

    std::uint32_t size_of(std::string_view key) const {
        const auto size = config_[key].integer().value_or(0);
        if (size < 1 || size > largest_size) throw Error{"{}/config.json gives no usable {}", folder_, key};
        return static_cast<std::uint32_t>(size);
    }

    EncoderShape shape() const {
        const auto require = [](bool holds, std::string_view what) {
            if (!holds) throw Error{"this model cannot be run: only those {} can", what};
        };
        require(config_["model_type"].text() == "bert", "whose model_type is bert");
        require(config_["hidden_act"].text() == "gelu", "whose hidden_act is gelu");
        require(!config_["position_embedding_type"].text().starts_with("relative"), "with absolute positions");
        require(size_of("hidden_size") % size_of("num_attention_heads") == 0, "whose heads divide their width");
        require(!contains(to_json(settings("modules.json")), "Dense"), "with no dense layer after the pooling");
        const Value pooling = settings("1_Pooling/config.json");
        const bool takes_first = pooling["pooling_mode_cls_token"].boolean().value_or(false);
        require(takes_first || pooling["pooling_mode_mean_tokens"].boolean().value_or(true),
                "that pool by the mean or by the first token");
        const std::int64_t positions = size_of("max_position_embeddings");
        const auto trained = settings("sentence_bert_config.json")["max_seq_length"].integer().value_or(positions);
        const bool lowers = settings("tokenizer_config.json")["do_lower_case"].boolean().value_or(true);
        return {.width = size_of("hidden_size"),
                .heads = size_of("num_attention_heads"),
                .layers = size_of("num_hidden_layers"),
                .max_tokens = static_cast<std::uint32_t>(std::max<std::int64_t>(std::min(trained, positions), 2)),
                .epsilon = static_cast<float>(config_["layer_norm_eps"].number().value_or(1e-12)),
                .vocabulary = exists(folder_ + "/sentencepiece.bpe.model") ? Vocabulary::sentence_pieces
                              : lowers                                     ? Vocabulary::word_pieces
                                                                           : Vocabulary::cased_word_pieces,
                .pooling = takes_first ? Pooling::first_token : Pooling::mean};
    }

    // Of these tensors' rows, one after another.
    ByteMatrix matrix(const Strings& names, std::size_t rows, std::size_t columns, float largest) {
        auto& bytes = bytes_.emplace_back();
        auto& scales = floats_.emplace_back();
        for (const auto& name : names) {
            for (std::size_t row = 0; row < rows; ++row) {
                const auto values = tensors_.read(name + ".weight", columns, row * columns);
                const auto [least, most] = std::ranges::minmax(values);
                const float scale = scales.emplace_back(std::max({-least, most, 1e-12F}) / largest);
                for (const float value : values) bytes.push_back(static_cast<std::int8_t>(std::lround(value / scale)));
            }
        }
        return {bytes, scales};
    }

    Dense dense(const Strings& names, std::size_t rows, std::size_t columns) {
        const ByteMatrix factors = matrix(names, rows, columns, largest_factor);
        auto& sums = floats_.emplace_back();
        for (const float scale : factors.scales) {
            const auto row = factors.bytes.subspan(sums.size() * columns, columns);
            sums.push_back(scale * static_cast<float>(std::accumulate(row.begin(), row.end(), 0)));
        }
        auto& bias = floats_.emplace_back();
        for (const auto& name : names) std::ranges::copy(tensors_.read(name + ".bias", rows), std::back_inserter(bias));
        return {factors, sums, bias};
    }

    Norm norm(const std::string& name, std::size_t width) {
        return {floats_.emplace_back(tensors_.read(name + ".LayerNorm.weight", width)),
                floats_.emplace_back(tensors_.read(name + ".LayerNorm.bias", width))};
    }

    std::string folder_;
    Value config_;
    Tensors tensors_;
    std::deque<std::vector<float>> floats_;  // that the weights point to
    std::deque<std::vector<std::int8_t>> bytes_;
};

}  // namespace

LocalModel install_model(const std::string& folder, const std::string& name) {
    for (const auto* needed : {"config.json", "model.safetensors"})
        if (!exists(folder + "/" + needed)) throw Error{"{} holds no {}", folder, needed};
    auto bytes = Conversion{folder}.run();
    const Encoder encoder{read_weights(bytes)};
    LocalModel model{name, hash_bytes(bytes), cosine_of_unrelated(encoder)};
    model.knows_only_english = knows_only_english(encoder, model.unrelated);
    write_file(local_model_file(), bytes.insert(0, model.label()));
    return model;
}

}  // namespace reme
