#pragma once
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

using Variables = std::map<std::string, std::string, std::less<>>;

// KEY=VALUE lines, with comments, quotes and "export". Other lines are passed over, since a project's .env is
// written for other programs too.
Variables parse_dotenv(std::string_view text);

// The nearest .env in `folder` or its five nearest parents.
std::optional<std::string> find_dotenv(std::string folder);

// Expands ${VAR} and ${VAR:-fallback}, from the process's environment and then from `variables`. As in the shell, an
// empty variable takes the fallback. The name of an unset ${VAR} goes to `unset`.
std::string expand_variables(std::string_view text, const Variables& variables, Strings& unset);

}  // namespace reme
