#include "config/models.hpp"

#include <tuple>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

// One entry under `components`.
struct Component {
    const Config& config;
    std::string prefix;

    std::string key(std::string_view field) const { return fmt::format("components.{}.{}", prefix, field); }
    std::string text(std::string_view field, std::string_view fallback = {}) const {
        return config.text(key(field), fallback);
    }

    template <typename Number>
    void read(std::string_view field, Number& target, double minimum) const {
        target = static_cast<Number>(config.number(key(field), static_cast<double>(target), minimum));
    }

    bool is_from_found_dotenv(std::string_view field) const {
        return to_json(config.at(key(field))) != to_json(config.trusted_at(key(field)));
    }

    void read_patience(Connection& connection) const {
        read("timeout", connection.timeout_seconds, 0.01);
        read("max_retries", connection.max_retries, 0);
        read("retry_delay", connection.retry_delay_seconds, 0);
    }

    // Over the given defaults. The address is empty if none is set.
    Connection connection(Connection defaults = {}) const {
        const char* address = text("credential.host").empty() ? "credential.base_url" : "credential.host";
        Connection connection = std::move(defaults);
        connection.base_url = text(address);
        connection.api_key = trim(text("credential.api_key"));
        const bool redirected = is_from_found_dotenv(connection.base_url.empty() ? "backend" : address);
        if (!connection.api_key.empty() && redirected && !is_from_found_dotenv("credential.api_key"))
            throw Error{
                "{}: sets the model's address but not its key, and your key is not sent there; set both in one place",
                config.found_dotenv};
        if (!connection.base_url.empty() && !connection.base_url.starts_with("http://") &&
            !connection.base_url.starts_with("https://"))
            config.fail(key(address), "must start with http:// or https://");
        if (one_line(connection.api_key) != connection.api_key)
            config.fail(key("credential.api_key"), "must be one line");
        read_patience(connection);
        return connection;
    }
};

constexpr std::string_view openai_url = "https://api.openai.com/v1";
constexpr std::string_view dashscope_url = "https://dashscope.aliyuncs.com/compatible-mode/v1";
constexpr std::string_view ollama_url = "http://localhost:11434";
constexpr std::string_view built_in_model = "qwen3.7-plus";

struct BackendEntry {
    std::string_view name;
    std::string_view url;      // empty for a program
    std::string_view program;  // unless the user names another
};

// In the order of ModelSettings::Backend.
constexpr BackendEntry backends[] = {
    {"openai", openai_url},
    {"anthropic", "https://api.anthropic.com"},
    {"dashscope", dashscope_url},
    {"deepseek", "https://api.deepseek.com"},
    {"gemini", "https://generativelanguage.googleapis.com/v1beta/openai"},
    {"moonshot", "https://api.moonshot.ai/v1"},
    {"ollama", ollama_url},
    {"xai", "https://api.x.ai/v1"},
    {"claude-code", "", "claude"},
    {"codex", "", "codex"},
    {"command", ""},
};

// Ollama sets memory aside for the whole context that it is asked for.
constexpr std::size_t ollama_context_tokens = 16384;

const BackendEntry& backend_of(const Component& component) {
    const auto name = replace_all(ascii_lower(component.text("backend", "openai")), "_", "-");
    Strings names;
    for (const auto& entry : backends) {
        if (entry.name == name) return entry;
        names.emplace_back(entry.name);
    }
    component.config.fail(component.key("backend"),
                          fmt::format("'{}' is not a back end; use one of {}", name, join(names, ", ")));
}

// The built-in name is of a model that only DashScope and endpoints like it serve.
bool has_built_in_name(const Component& component) {
    const auto place = component.config.places.find(component.key("model"));
    return place != component.config.places.end() && place->second.starts_with("default") &&
           component.text("model") == built_in_model && !variable("LLM_MODEL_NAME");
}

void read_program(const Component& component, std::string_view usual, ModelSettings& model) {
    const Config& config = component.config;
    const Value& command = config.at(component.key("command"));
    if (component.is_from_found_dotenv("command") || component.is_from_found_dotenv("backend"))
        throw Error{
            "{}: a .env found from the current folder cannot choose a program to run; set it in the environment or in your configuration",
            config.found_dotenv};
    if (command.texts().empty() && usual.empty())
        config.fail(component.key("command"), "the command back end needs a program to run; set LLM_COMMAND");
    model.command = command.texts().empty()               ? Strings{std::string{usual}}
                    : command.is_list() || !usual.empty() ? command.texts()
                                                          : Strings{"/bin/sh", "-c", command.text()};
    model.connection.api_key = trim(component.text("credential.api_key"));  // only so that it is never printed
    component.read_patience(model.connection);
}

Component named_by(const Config& config, const std::string& key, std::string_view type, std::string_view fallback) {
    Component component{config, fmt::format("{}.{}", type, config.text(key, fallback))};
    if (!config.at("components." + component.prefix).is_map())
        config.fail(key, fmt::format("there is no components.{}", component.prefix));
    return component;
}

}  // namespace

Budget read_budget(const Config& config) {
    Budget budget;
    budget.enabled = config.flag("budget.enabled").value_or(true);
    for (const auto& [key, limit] : {std::pair{"budget.calls", &budget.calls}, {"budget.tokens", &budget.tokens}})
        *limit = static_cast<std::int64_t>(config.number(key, static_cast<double>(*limit), 0));
    return budget;
}

std::string_view ModelSettings::backend_name() const { return backends[static_cast<std::size_t>(backend)].name; }

std::optional<ModelSettings> read_model_settings(const Config& config, const std::string& name) {
    using Backend = ModelSettings::Backend;
    const Component component{config, "as_llm." + name};
    if (name != "default" && !config.at("components." + component.prefix).is_map())
        throw Error{"there is no components.{}", component.prefix};
    const BackendEntry& entry = backend_of(component);
    ModelSettings model{.backend = static_cast<Backend>(&entry - backends),
                        .name = one_line(component.text("model")),
                        .parameters = config.at(component.key("parameters"))};
    if (!model.parameters.is_null() && !model.parameters.is_map())
        config.fail(component.key("parameters"), "must be a map of fields to send");
    if (model.backend == Backend::ollama) model.context_tokens = ollama_context_tokens;
    component.read("context_size", model.context_tokens, 1000);
    if (model.backend != Backend::openai && model.backend != Backend::dashscope && has_built_in_name(component))
        model.name.clear();
    if (entry.url.empty()) {
        read_program(component, entry.program, model);
        return model;
    }

    model.connection = component.connection();
    if (model.connection.base_url.empty() && model.connection.api_key.empty() && model.backend != Backend::ollama) {
        if (model.backend == Backend::openai) return std::nullopt;
        config.fail(component.key("credential.api_key"), fmt::format("{} needs a key; set LLM_API_KEY", entry.name));
    }
    // OpenAI has no model of that name, so the key is somebody else's.
    if (model.backend == Backend::openai && model.connection.base_url.empty() && has_built_in_name(component))
        config.fail(component.key("credential.api_key"),
                    "is set, but not whose it is; set LLM_BASE_URL, or for OpenAI LLM_MODEL_NAME");
    if (model.connection.base_url.empty()) model.connection.base_url = entry.url;
    if (model.name.empty()) config.fail(component.key("model"), "names no model; set LLM_MODEL_NAME");
    return model;
}

ClassifierSettings read_classifier_settings(const Config& config, const std::string& name) {
    const Component component{config, "as_classifier." + name};
    if (!config.at("components." + component.prefix).is_map())
        throw Error{"there is no components.{}; config=classifier_demo has one", component.prefix};
    if (component.text("backend", "jev") != "jev") config.fail(component.key("backend"), "must be jev");
    const Connection defaults{
        .timeout_seconds = 30, .max_retries = 2, .max_delay_seconds = 5, .retries_time_outs = true};
    ClassifierSettings settings{component.text("model", "jev-latest"), component.connection(defaults)};
    if (settings.connection.base_url.empty()) settings.connection.base_url = "https://api.typesafe.ai";
    return settings;
}

std::string EmbeddingSettings::space() const {
    return hash_id({name, std::to_string(dimensions), to_json(parameters)});
}

std::optional<EmbeddingSettings> read_embedding_settings(const Config& config) {
    const std::string switch_key = "components.file_store.default.embedding_store";
    if (config.text(switch_key, "").empty()) return std::nullopt;
    const Component store = named_by(config, switch_key, "embedding_store", "");
    const Component component = named_by(config, store.key("as_embedding"), "as_embedding", "default");

    EmbeddingSettings settings{.name = component.text("model"),
                               .connection = component.connection(),
                               .parameters = config.at(component.key("parameters"))};
    if (settings.name.empty()) config.fail(component.key("model"), "names no model");
    component.read("dimensions", settings.dimensions, 0);
    store.read("max_batch_size", settings.batch_size, 1);
    store.read("max_input_length", settings.max_input_bytes, 16);
    store.read_patience(settings.connection);

    using Backend = EmbeddingSettings::Backend;
    const auto backend = component.text("backend", "openai");
    for (const auto& [name, kind, url] :
         {std::tuple<std::string_view, Backend, std::string_view>{"openai", Backend::openai, openai_url},
          {"dashscope", Backend::openai, dashscope_url},
          {"ollama", Backend::ollama, ollama_url},
          {"gemini", Backend::gemini, "https://generativelanguage.googleapis.com/v1beta"}}) {
        if (backend != name) continue;
        settings.backend = kind;
        if (settings.connection.base_url.empty()) settings.connection.base_url = url;
        return settings;
    }
    config.fail(component.key("backend"),
                fmt::format("'{}' is not a back end; use openai, dashscope, ollama or gemini", backend));
}

}  // namespace reme
