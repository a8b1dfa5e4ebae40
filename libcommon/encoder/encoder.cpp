#include "encoder/encoder.hpp"

#include <dnnl.h>

#include <atomic>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "encoder/rows.hpp"

#if DNNL_CPU_THREADING_RUNTIME == DNNL_RUNTIME_OMP
extern "C" void omp_set_num_threads(int count);
#endif

namespace reme {
namespace {

constexpr std::size_t tokens_per_batch = 384;

// oneDNN takes 45 ms to compile its products of floats, which is longer than all the rest of a query.
constexpr std::size_t short_text_tokens = 48;

void check(dnnl_status_t status) {
    if (status != dnnl_success) throw Error{"oneDNN could not multiply two matrices (status {})", int{status}};
}

dnnl_dim_t dim(std::size_t size) { return static_cast<dnnl_dim_t>(size); }

// Takes batches of texts through the layers, on one thread. Their tokens lie end to end, a row for each.
class Pass {
public:
    explicit Pass(const Weights& weights) : weights_{weights}, width_{weights.shape.width} {
#if DNNL_CPU_THREADING_RUNTIME == DNNL_RUNTIME_OMP
        omp_set_num_threads(1);  // threads that wait for each other spin, which is ruinous on a busy machine
#endif
    }

    void run(std::span<const Tokens> texts, std::span<Vector> vectors) {
        look_up(texts);
        for (const Layer& layer : weights_.layers) {
            multiply(state_, layer.attention, wide_);
            std::size_t first = 0;
            for (const auto& text : texts) attend(std::exchange(first, first + text.size()), text.size());
            multiply(narrow_, layer.mixing, wide_);
            add_and_normalise(wide_, layer.attention_norm);
            multiply(state_, layer.widening, wide_);
            gelu_row(wide_.data(), rows_ * layer.widening.bias.size());
            multiply(wide_, layer.narrowing, narrow_);
            add_and_normalise(narrow_, layer.output_norm);
        }
        for (std::size_t i = 0, first = 0; i < texts.size(); first += texts[i++].size())
            vectors[i] = pooled(first, weights_.shape.pooling == Pooling::mean ? texts[i].size() : 1);
    }

private:
    // Buffers only grow, since filling one with zeros again costs as much as a step.
    template <typename Item>
    static Item* room(std::vector<Item>& buffer, std::size_t size) {
        if (buffer.size() < size) buffer.resize(size);
        return buffer.data();
    }

    void normalise(const Norm& norm, float* row) const {
        normalise_row(norm.gain.data(), norm.bias.data(), weights_.shape.epsilon, row, width_);
    }

    void look_up(std::span<const Tokens> texts) {
        rows_ = 0;
        for (const auto& text : texts) rows_ += text.size();
        room(narrow_, rows_ * width_);
        float* row = room(state_, rows_ * width_);
        for (const auto& text : texts) {
            for (std::size_t place = 0; place < text.size(); ++place, row += width_) {
                const auto word = weights_.words.bytes.subspan(text[place] * width_, width_);
                const float scale = weights_.words.scales[text[place]];
                std::ranges::transform(word, row, [=](std::int8_t byte) { return static_cast<float>(byte) * scale; });
                add_row(&weights_.positions[place * width_], row, width_);
                normalise(weights_.input_norm, row);
            }
        }
    }

    void multiply(const std::vector<float>& input, const Dense& dense, std::vector<float>& output) {
        const std::size_t outputs = dense.bias.size();
        const std::size_t inputs = dense.matrix.bytes.size() / outputs;
        std::uint8_t* bytes = room(bytes_, rows_ * inputs);
        RowRange* ranges = room(ranges_, rows_);
        for (std::size_t row = 0; row < rows_; ++row)
            ranges[row] = row_to_bytes(&input[row * inputs], bytes + row * inputs, inputs);
        std::int32_t* products = room(products_, rows_ * outputs);
        const std::int32_t no_offset = 0;
        check(dnnl_gemm_u8s8s32('N', 'T', 'F', dim(rows_), dim(outputs), dim(inputs), 1, bytes, dim(inputs), 0,
                                dense.matrix.bytes.data(), dim(inputs), 0, 0, products, dim(outputs), &no_offset));
        float* result = room(output, rows_ * outputs);
        for (std::size_t row = 0; row < rows_; ++row)
            row_from_products(products + row * outputs, ranges[row], dense.matrix.scales.data(), dense.sums.data(),
                              dense.bias.data(), result + row * outputs, outputs);
    }

    // For one text: from its queries, keys and values in wide_, into narrow_.
    void attend(std::size_t first, std::size_t count) {
        const std::size_t head = width_ / weights_.shape.heads;
        const std::size_t stride = 3 * width_;
        const std::size_t columns = in_whole_blocks(count);
        const float scale = 1 / std::sqrt(static_cast<float>(head));
        float* scores = room(scores_, count * columns);
        for (std::size_t at = 0; at < width_; at += head) {
            const float* queries = &wide_[first * stride + at];
            const float* keys = queries + width_;
            const float* values = keys + width_;
            float* mixed = &narrow_[first * width_ + at];
            if (count <= short_text_tokens) {
                for (std::size_t row = 0; row < count; ++row) {
                    dot_rows(queries + row * stride, keys, count, stride, scores, head);
                    softmax_row(scale, scores, count);
                    mix_rows(scores, values, count, stride, mixed + row * width_, head);
                }
                continue;
            }
            check(dnnl_sgemm('N', 'T', dim(count), dim(count), dim(head), 1, queries, dim(stride), keys, dim(stride), 0,
                             scores, dim(columns)));
            for (std::size_t row = 0; row < count; ++row) softmax_row(scale, scores + row * columns, count);
            check(dnnl_sgemm('N', 'N', dim(count), dim(head), dim(count), 1, scores, dim(columns), values, dim(stride),
                             0, mixed, dim(width_)));
        }
    }

    void add_and_normalise(const std::vector<float>& added, const Norm& norm) {
        add_row(added.data(), state_.data(), rows_ * width_);
        for (std::size_t row = 0; row < rows_; ++row) normalise(norm, &state_[row * width_]);
    }

    Vector pooled(std::size_t first, std::size_t count) const {
        Vector sum(width_);
        for (std::size_t row = first; row < first + count; ++row) add_row(&state_[row * width_], sum.data(), width_);
        const float length = std::sqrt(std::inner_product(sum.begin(), sum.end(), sum.begin(), 1e-12F));
        for (float& value : sum) value /= length;
        return sum;
    }

    const Weights& weights_;
    std::size_t width_;
    std::size_t rows_ = 0;
    std::vector<float> state_;
    std::vector<float> narrow_;
    std::vector<float> wide_;
    std::vector<float> scores_;
    std::vector<std::uint8_t> bytes_;
    std::vector<RowRange> ranges_;
    std::vector<std::int32_t> products_;
};

}  // namespace

Encoder::Encoder() : file_{std::in_place, local_model_file()}, model_{parse_model_label(file_->bytes())} {
    const auto body = file_->bytes().substr(model_label_bytes);
    if (hash_bytes(body) != model_.checksum) throw_damaged_model();
    weights_ = read_weights(body);
    tokenizer_ = tokenizer_for(weights_);
}

Tokens Encoder::tokens_of(std::string_view text, Urgency urgency) const {
    const auto prefix = urgency == Urgency::query ? weights_.query_prefix : weights_.passage_prefix;
    return tokenizer_(std::string(prefix.begin(), prefix.end()).append(text));
}

std::vector<Vector> Encoder::embed(const Strings& texts, Urgency urgency) const {
    std::vector<Tokens> tokens;
    std::vector<std::size_t> starts;  // of the batches
    std::size_t filled = tokens_per_batch;
    for (const auto& text : texts) {
        if (filled >= tokens_per_batch) {
            starts.push_back(tokens.size());
            filled = 0;
        }
        filled += tokens.emplace_back(tokens_of(text, urgency)).size();
    }
    const std::size_t batches = starts.size();
    starts.push_back(tokens.size());

    std::vector<Vector> vectors(texts.size());
    std::atomic<std::size_t> next = 0;
    in_parallel(std::min(core_count(), batches), [&](std::size_t /*thread*/) {
        Pass pass{weights_};
        for (std::size_t batch = 0; (batch = next++) < batches;) {
            const std::size_t count = starts[batch + 1] - starts[batch];
            pass.run(std::span{tokens}.subspan(starts[batch], count), std::span{vectors}.subspan(starts[batch], count));
        }
    });
    return vectors;
}

}  // namespace reme
