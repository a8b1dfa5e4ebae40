#include "config/keys.hpp"

#include "base/spelling.hpp"

namespace reme {
namespace {

// The keys of the map at a path, where * is any name. Keys with no entry of their own are not looked into.
struct Level {
    std::string_view path;
    std::string_view own;
    std::string_view foreign;
};

constexpr Level levels[] = {
    {"",
     "app_name workspace_dir metadata_dir session_dir mem_session_dir resource_dir daily_dir digest_dir timezone "
     "language engine plugins service jobs components links dream study sync budget extends",
     "enable_logo log_to_console log_to_file thread_pool_max_workers mcp_servers environment job_history_limit"},
    {"links", "resolve"},
    {"dream", "sources"},
    {"study", "enabled"},
    {"sync", "auto remote dialogs resources"},
    {"budget", "enabled calls tokens"},
    {"service",
     "backend host port jobs mcp_enabled mcp_path injected_job_kwargs tool_error_on_failure transport show_metadata "
     "token allowed_hosts max_body_bytes request_timeout web_enabled web_static_dir",
     "mcp_stateless_http"},
    {"components", "as_llm as_embedding as_classifier embedding_store file_store",
     "tokenizer keyword_index tag_index file_graph file_catalog file_chunker agent_wrapper"},
    {"components.as_llm.*", "backend model command credential parameters context_size timeout max_retries retry_delay",
     "stream formatter client_kwargs"},
    {"components.as_embedding.*", "backend model credential parameters dimensions timeout max_retries retry_delay",
     "context_size"},
    {"components.as_classifier.*", "backend model credential timeout max_retries retry_delay"},
    {"components.*.*.credential", "api_key base_url host", "organization"},
    {"components.embedding_store.*",
     "backend as_embedding max_batch_size max_input_length timeout max_retries retry_delay",
     "quota_retry_delay health_check_timeout enable_cache max_cache_size"},
    {"components.file_store.*", "embedding_store", "backend store_name keyword_index file_graph tag_index"},
};

Strings words_in(std::string_view list) {
    const auto words = split(list, ' ');
    return {words.begin(), words.end()};
}

bool fits(std::string_view pattern, const Strings& path) {
    const auto parts = pattern.empty() ? std::vector<std::string_view>{} : split(pattern, '.');
    return std::equal(parts.begin(), parts.end(), path.begin(), path.end(),
                      [](auto part, const auto& name) { return part == "*" || part == name; });
}

void look_into(const Value& map, Strings& path, const Config& config, std::vector<IdleKey>& found) {
    const auto* level =
        std::find_if(std::begin(levels), std::end(levels), [&](const Level& one) { return fits(one.path, path); });
    const bool holds_names = path.size() == 2 && path[0] == "components";
    if (level == std::end(levels) && !holds_names) return;
    if (const auto key = join(path, "."); !map.is_map() && !map.texts().empty())
        found.push_back(
            {IdleKey::Kind::misspelt, key,
             config.describe(key, path.size() == 3 && path[0] == "components"
                                      ? "must be a map; a component's settings go under its name, such as default"
                                      : "must be a map")});
    for (const auto& name : map.keys()) {
        path.push_back(name);
        if (holds_names || has(split(level->own, ' '), name)) {
            look_into(map[name], path, config, found);
        } else if (const auto key = join(path, "."); has(split(level->foreign, ' '), name)) {
            found.push_back({IdleKey::Kind::foreign, key, config.describe(key, "has no effect here")});
        } else {
            const auto suggestion = suggestion_for(name, words_in(level->own));
            found.push_back({suggestion.empty() ? IdleKey::Kind::unknown : IdleKey::Kind::misspelt, key,
                             config.describe(key, "is not a setting" + suggestion)});
        }
        path.pop_back();
    }
}

}  // namespace

std::vector<IdleKey> idle_keys(const Config& config) {
    std::vector<IdleKey> found;
    Strings path;
    look_into(config.values, path, config, found);
    return found;
}

bool is_top_level_key(std::string_view key) {
    return has(split(levels[0].own, ' '), key) || (!key.empty() && has(split(levels[0].foreign, ' '), key));
}

}  // namespace reme
