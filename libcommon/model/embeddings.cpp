#include "model/embeddings.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/json.hpp"
#include "model/endpoint.hpp"

namespace reme {
namespace {

using EmbeddingBackend = EmbeddingSettings::Backend;

constexpr double query_timeout_seconds = 5;
constexpr std::size_t shortest_cut_bytes = 64;
constexpr std::size_t max_refusals_at_start = 8;

struct EmbeddingCall {
    std::string url;
    Strings headers;
    Value body;
};

EmbeddingCall call_for(const EmbeddingSettings& settings, const Strings& texts) {
    const Connection& connection = settings.connection;
    if (settings.backend != EmbeddingBackend::gemini) {
        Value body = Value::map({{"model", settings.name}, {"input", texts}});
        if (settings.dimensions > 0) body.set("dimensions", settings.dimensions);
        return {settings.backend == EmbeddingBackend::ollama ? ollama_route_url(connection, "/embed")
                                                             : route_url(connection, "/embeddings"),
                bearer_headers(connection), body};
    }
    const auto model = settings.name.starts_with("models/") ? settings.name : "models/" + settings.name;
    const Value requests = Value::list_of(texts, [&](const std::string& text) {
        Value parts = Value::list();
        parts.push(Value::map({{"text", text}}));
        Value request = Value::map({{"model", model}, {"content", Value::map({{"parts", parts}})}});
        if (settings.dimensions > 0) request.set("outputDimensionality", settings.dimensions);
        return request;
    });
    return {route_url(connection, "/" + model + ":batchEmbedContents"),
            {"x-goog-api-key: " + connection.api_key},
            Value::map({{"requests", requests}})};
}

// OpenAI: {data: [{embedding, index}]}. Ollama: {embeddings: [[...]]}. Gemini: {embeddings: [{values}]}.
std::vector<Vector> vectors_in(const HttpReply& reply, std::size_t count, const Connection& connection) {
    const Value body = try_parse_json(reply.body).value_or(Value{});
    const auto& items = body[body.has("data") ? "data" : "embeddings"].items();
    std::vector<Vector> vectors(count);
    for (std::size_t i = 0; i < items.size() && items.size() == count; ++i) {
        const Value& item = items[i];
        const auto place = static_cast<std::size_t>(item["index"].integer().value_or(static_cast<std::int64_t>(i)));
        if (place >= count) continue;
        for (const auto& number : (item.is_list() ? item : item[item.has("values") ? "values" : "embedding"]).items())
            if (const auto value = number.number(); value && std::abs(*value) < 1e30)
                vectors[place].push_back(static_cast<float>(*value));
    }
    if (has(vectors, Vector{}))
        throw Error{"the endpoint did not send an embedding for each text: {}", complaint_in(reply, connection)};
    return vectors;
}

class Batches {
public:
    explicit Batches(const EmbeddingSettings& settings) : settings_{settings} {}

    // The endpoint does not say which text is at fault, so the batch is halved down to it.
    void embed(const Strings& texts) {
        EmbeddingCall call = call_for(settings_, texts);
        if (settings_.parameters.is_map()) call.body.merge(settings_.parameters);
        const HttpReply reply = post_patiently(settings_.connection, call.url, call.headers, to_json(call.body));
        const bool about_input = is_about_length(reply) || reply.status == 400;
        if (reply.status / 100 == 2) {
            for (auto& vector : vectors_in(reply, texts.size(), settings_.connection))
                vectors_.push_back(std::move(vector));
        } else if (about_input && texts.size() > 1) {
            const auto middle = texts.begin() + static_cast<std::ptrdiff_t>(texts.size() / 2);
            embed({texts.begin(), middle});
            embed({middle, texts.end()});
        } else if (is_about_length(reply) && texts[0].size() > shortest_cut_bytes) {
            embed({std::string{split_by_size(texts[0], texts[0].size() * 2 / 3).front()}});
        } else {
            vectors_.emplace_back();
            // If it has taken nothing, the fault is not in the texts.
            if (!about_input || (++refused_ == vectors_.size() && refused_ == patience_))
                throw_failure(reply, settings_.connection, call.url);
        }
    }

    std::vector<Vector> embed_all(const Strings& texts) && {
        patience_ = std::min(texts.size(), max_refusals_at_start);
        Strings batch;
        for (const auto& text : texts) {
            batch.emplace_back(trim(text).empty() ? "-" : split_by_size(text, settings_.max_input_bytes).front());
            if (batch.size() == settings_.batch_size || &text == &texts.back()) embed(std::exchange(batch, {}));
        }
        return std::move(vectors_);
    }

private:
    const EmbeddingSettings& settings_;
    std::vector<Vector> vectors_;
    std::size_t refused_ = 0;
    std::size_t patience_ = 0;
};

std::vector<Vector> embed(EmbeddingSettings settings, const Strings& texts, Urgency urgency) {
    if (urgency == Urgency::query) {
        settings.connection.max_retries = 0;
        settings.connection.timeout_seconds = std::min(settings.connection.timeout_seconds, query_timeout_seconds);
    }
    auto vectors = Batches{settings}.embed_all(texts);
    std::size_t expected = settings.dimensions;
    for (const auto& vector : vectors) {
        if (expected == 0) expected = vector.size();
        if (!vector.empty() && vector.size() != expected)
            throw Error{"the model gives {} dimensions, not {}; correct the dimensions under components.as_embedding",
                        vector.size(), expected};
    }
    return vectors;
}

}  // namespace

Embedder embedder_for(const EmbeddingSettings& settings) {
    return {settings.space(),
            [settings](const Strings& texts, Urgency urgency) { return embed(settings, texts, urgency); },
            settings.name, settings.dimensions};
}

std::optional<Embedder> connect_embedder(const Config& config) {
    const auto settings = read_embedding_settings(config);
    return settings ? std::optional{embedder_for(*settings)} : std::nullopt;
}

}  // namespace reme
