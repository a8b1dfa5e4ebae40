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
    double max_delay_seconds = 60;
    bool retries_time_outs = false;
};

// What one workspace may spend in a day on one machine.
struct Budget {
    bool enabled = true;
    std::int64_t calls = 600;
    std::int64_t tokens = 3'000'000;
};

Budget read_budget(const Config& config);

struct ModelSettings {
    enum class Backend {
        openai,
        anthropic,
        dashscope,
        deepseek,
        gemini,
        moonshot,
        ollama,
        xai,
        claude_code,
        codex,
        command
    };

    Backend backend = Backend::openai;
    std::string name;  // empty if a program chooses the model
    Connection connection;
    Strings command;
    Value parameters;  // sent to the endpoint as they are
    std::size_t context_tokens = 200000;

    std::string_view backend_name() const;
};

// Nothing if no model is configured: no back end, key or address.
std::optional<ModelSettings> read_model_settings(const Config& config, const std::string& name = "default");

struct ClassifierSettings {
    std::string name;
    Connection connection;
};

// Throws if there is no such component.
ClassifierSettings read_classifier_settings(const Config& config, const std::string& name);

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
