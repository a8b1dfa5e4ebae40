#pragma once
#include <map>
#include <string>
#include <string_view>

#include "base/value.hpp"
#include "config/plugins.hpp"

namespace reme {

struct ConfigRequest {
    std::string name;             // a built-in name or a file; empty for the user's own file, else "default"
    Strings overrides;            // key=value, with dotted keys
    bool look_for_dotenv = true;  // from the current folder; the user's own is always read
};

// The merged and expanded configuration.
struct Config {
    Value values;
    std::map<std::string, std::string> places;  // dotted key to "file:line"

    // A .env found from the current folder may be a stranger's, so this keeps what the values are without it.
    Value trusted_values;
    std::string found_dotenv;
    std::string ignored_dotenv;  // one that would have changed a setting, were its folder trusted

    std::vector<Plugin> plugins;

    const Value& at(std::string_view dotted_key) const;
    const Value& trusted_at(std::string_view dotted_key) const;

    // The problem, after the key and where it was set.
    std::string describe(std::string_view dotted_key, std::string_view problem) const;
    [[noreturn]] void fail(std::string_view dotted_key, std::string_view problem) const;

    // These give the fallback for an absent or empty value, and fail for one of the wrong type.
    std::string text(std::string_view dotted_key, std::string_view fallback) const;
    double number(std::string_view dotted_key, double fallback, double minimum) const;
    std::optional<bool> flag(std::string_view dotted_key) const;
};

// Lowest to highest: the plugins' defaults, the files that the selected one extends, the selected file, the overrides.
Config load_config(const ConfigRequest& request);

}  // namespace reme
