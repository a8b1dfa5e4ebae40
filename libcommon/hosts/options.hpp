#pragma once
#include "base/value.hpp"
#include "hosts/host.hpp"

namespace reme {

// What the user has chosen for one host, in its reme/config.json. assets/settings.json has the names and ranges.
struct HostOptions {
    enum class Writer : std::uint8_t { extractive, host, configured };

    std::string service_url;  // empty for the local workspace
    std::string workspace;
    Writer writer = Writer::extractive;
    bool recalls = true;
    bool records = true;
    bool dreams = true;
    bool root_agents_only = true;
    std::size_t batch_turns = 0;
    std::size_t search_limit = 0;
    std::size_t question_limit =
        0;  // the same if the user has set that; else only the bytes limit a question's passages
    std::size_t context_bytes = 0;
    double min_score = 0;
    bool in_chinese = false;
    std::string timezone;
    std::string dream_cron;
    std::string dream_hint;
    Strings excluded;
    Strings extra_tools;
    double request_seconds = 0;
    double background_seconds = 0;
    double shutdown_seconds = 0;

    Value values;      // in effect, by their names in the file
    Strings problems;  // a bad value has its default

    // One of them concerns what is kept or where, so that nothing should be read or stored until it is mended.
    bool is_unsafe = false;

    bool excludes(const std::string& project, const std::string& folder) const;

    // Why nothing may be recalled or recorded there, if the user has switched that off.
    std::optional<std::string_view> why_off(const std::string& project, const std::string& folder) const;

    // Stands for the service in the log and the queue; empty with none.
    std::string endpoint() const;
};

HostOptions read_options(Host host);

// Whether the file names a model, even "none".
bool has_chosen_model(Host host);

// The JSON schema of each setting, by its name.
const Value& option_schemas();

// The settings file with these values. Throws for a bad one, and if the file cannot be parsed.
std::string options_with(Host host, const Value& patch);

// Saves that.
void update_options(Host host, const Value& patch);

}  // namespace reme
