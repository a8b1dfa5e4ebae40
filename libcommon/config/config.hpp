#pragma once
#include <map>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

struct ConfigRequest {
    std::string name;   // a built-in name or a file; empty for the user's own file, else "default"
    Strings overrides;  // key=value, with dotted keys
};

// The merged and expanded configuration.
struct Config {
    Value values;
    std::map<std::string, std::string> places;  // dotted key to "file:line"

    // A .env found from the current folder may be a stranger's, so this keeps what the values are without it.
    Value trusted_values;
    std::string found_dotenv;

    const Value& at(std::string_view dotted_key) const;
    const Value& trusted_at(std::string_view dotted_key) const;

    // An Error that names the key and where it was set.
    [[noreturn]] void fail(std::string_view dotted_key, std::string_view problem) const;

    // These give the fallback for an absent or empty value, and fail for one of the wrong type.
    std::string text(std::string_view dotted_key, std::string_view fallback) const;
    double number(std::string_view dotted_key, double fallback, double minimum) const;
};

// Lowest to highest: the files that the selected one extends, the selected file, the overrides.
Config load_config(const ConfigRequest& request);

}  // namespace reme
