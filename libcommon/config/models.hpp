#pragma once
#include <optional>
#include <string>

#include "config/config.hpp"

namespace reme {

struct Connection {
    std::string base_url;
    std::string api_key;
    double timeout_seconds = 300;
    int max_retries = 3;
    double retry_delay_seconds = 0.5;
};

struct ModelSettings {
    enum class Backend { openai, command };

    Backend backend = Backend::openai;
    std::string name;
    Connection connection;
    Strings command;
    Value parameters;  // sent to the endpoint as they are
    std::size_t context_tokens = 200000;
};

// Nothing if no model is configured: no key, no address and no command.
std::optional<ModelSettings> read_model_settings(const Config& config);

struct EmbeddingSettings {
    enum class Backend { openai, ollama, gemini };

    Backend backend = Backend::openai;
    std::string name;
    Connection connection;
    Value parameters;
    std::size_t dimensions = 0;  // 0 for the model's own
    std::size_t batch_size = 10;
    std::size_t max_input_bytes = 8192;

    // The same for as long as the vectors can be compared with each other.
    std::string space() const;
};

// Nothing unless the file store names an embedding store: a key alone does not switch vectors on.
std::optional<EmbeddingSettings> read_embedding_settings(const Config& config);

}  // namespace reme
