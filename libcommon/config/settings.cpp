#include "config/settings.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

Folders read_folders(const Config& config) {
    Folders folders;
    Strings taken;
    for (const auto& [key, folder] : {std::pair{"daily_dir", &folders.daily},
                                      {"digest_dir", &folders.digest},
                                      {"resource_dir", &folders.resource},
                                      {"session_dir", &folders.session},
                                      {"mem_session_dir", &folders.mem_session},
                                      {"metadata_dir", &folders.metadata}}) {
        *folder = normal_path(config.text(key, *folder));
        if (folder->empty() || folder->starts_with('/') || folder->starts_with('~') || is_under(*folder, "..") ||
            is_under(*folder, ".git") || is_under(*folder, ".state"))
            config.fail(key, "must name a folder inside the workspace, relative to it");
        for (const auto& other : taken)
            if (is_under(*folder, other) || is_under(other, *folder))
                config.fail(key, fmt::format("{} overlaps the folder {}", *folder, other));
        taken.push_back(*folder);
    }
    return folders;
}

std::string model_key(std::string_view field) { return fmt::format("components.as_llm.default.{}", field); }

bool set_by_found_dotenv(const Config& config, const std::string& key) {
    return to_json(config.at(key)) != to_json(config.trusted_at(key));
}

void read_command(const Config& config, ModelSettings& model) {
    const auto key = model_key("command");
    const Value& command = config.at(key);
    if (set_by_found_dotenv(config, key) || set_by_found_dotenv(config, model_key("backend")))
        throw Error{
            "{}: a .env found from the current folder cannot choose a program to run; set it in the "
            "environment or in your configuration",
            config.found_dotenv};
    if (command.texts().empty()) config.fail(key, "the command back end needs a program to run; set LLM_COMMAND");
    model.backend = ModelSettings::Backend::command;
    model.command = command.is_list() ? command.texts() : Strings{"/bin/sh", "-c", command.text()};
    // The built-in model name says nothing about what a command runs.
    const auto place = config.places.find(model_key("model"));
    const bool built_in = place != config.places.end() && place->second.starts_with("default");
    if (model.name.empty() || (built_in && !variable("LLM_MODEL_NAME"))) model.name = "command";
}

// False if neither a key nor an address is set.
bool read_endpoint(const Config& config, ModelSettings& model) {
    const auto url_key = model_key("credential.base_url");
    const auto secret_key = model_key("credential.api_key");
    model.base_url = config.text(url_key, "");
    model.api_key = trim(config.text(secret_key, ""));
    if (model.base_url.empty() && model.api_key.empty()) return false;
    if (set_by_found_dotenv(config, url_key) && !model.api_key.empty() && !set_by_found_dotenv(config, secret_key))
        throw Error{
            "{}: sets the model's address but not its key, and your key is not sent there; set both in one place",
            config.found_dotenv};
    if (model.base_url.empty()) model.base_url = "https://api.openai.com/v1";
    if (!model.base_url.starts_with("http://") && !model.base_url.starts_with("https://"))
        config.fail(url_key, "must start with http:// or https://");
    if (one_line(model.api_key) != model.api_key) config.fail(secret_key, "must be one line");
    if (model.name.empty()) config.fail(model_key("model"), "names no model; set LLM_MODEL_NAME");
    return true;
}

}  // namespace

Settings read_settings(const Config& config) {
    Settings settings;
    settings.workspace_dir = config.text("workspace_dir", "");
    settings.folders = read_folders(config);
    settings.timezone = config.text("timezone", "");
    settings.language = config.text("language", "");
    for (const auto& folder : config.at("dream.sources").texts()) settings.dream_sources.push_back(normal_path(folder));
    const auto links = config.text("links.resolve", "");
    if (links == "name")
        settings.links = LinkResolution::name;
    else if (links == "path")
        settings.links = LinkResolution::path;
    else if (!links.empty())
        config.fail("links.resolve", "must be path or name");
    return settings;
}

std::optional<ModelSettings> read_model_settings(const Config& config) {
    ModelSettings model;
    model.name = config.text(model_key("model"), "");
    const auto backend = config.text(model_key("backend"), "openai");
    if (backend == "command")
        read_command(config, model);
    else if (backend != "openai")
        config.fail(
            model_key("backend"),
            fmt::format("'{}' is not a back end; use openai (for any compatible endpoint) or command", backend));
    else if (!read_endpoint(config, model))
        return std::nullopt;

    model.parameters = config.at(model_key("parameters"));
    model.timeout_seconds = config.number(model_key("timeout"), model.timeout_seconds, 0.01);
    model.max_retries = static_cast<int>(config.number(model_key("max_retries"), model.max_retries, 0));
    model.retry_delay_seconds = config.number(model_key("retry_delay"), model.retry_delay_seconds, 0);
    model.context_tokens = static_cast<std::size_t>(
        config.number(model_key("context_size"), static_cast<double>(model.context_tokens), 1000));
    return model;
}

}  // namespace reme
