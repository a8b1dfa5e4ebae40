#include "config/environment.hpp"

#include <cstdlib>

#include "base/files.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

bool is_variable_name(std::string_view name) {
    return !name.empty() && std::all_of(name.begin(), name.end(), [](char c) { return is_alnum(c) || c == '_'; });
}

std::string_view unquoted(std::string_view value) {
    if (value.starts_with('"') || value.starts_with('\''))
        if (const auto close = value.find(value[0], 1); close != std::string_view::npos)
            return value.substr(1, close - 1);
    return trim(value.substr(0, std::min(value.find(" #"), value.find("\t#"))));
}

std::optional<std::string> look_up(const std::string& name, const Variables& variables) {
    if (const char* value = std::getenv(name.c_str())) return value;
    if (const auto found = variables.find(name); found != variables.end()) return found->second;
    return std::nullopt;
}

}  // namespace

Variables parse_dotenv(std::string_view text) {
    Variables variables;
    for (auto line : split_lines(text)) {
        line = trim(line);
        if (line.starts_with("export ")) line.remove_prefix(7);
        const auto equals = line.find('=');
        const auto name = trim(line.substr(0, equals));
        if (equals != std::string_view::npos && is_variable_name(name))
            variables[std::string{name}] = unquoted(trim(line.substr(equals + 1)));
    }
    return variables;
}

std::optional<std::string> find_dotenv(std::string folder) {
    for (int level = 0; level <= 5; ++level, folder = parent_of(folder))
        if (auto path = normal_path(folder + "/.env"); exists(path) && !is_folder(path)) return path;
    return std::nullopt;
}

std::string expand_variables(std::string_view text, const Variables& variables, Strings& unset) {
    std::string result;
    for (auto open = text.find("${"); open != std::string_view::npos; open = text.find("${")) {
        const auto close = text.find('}', open);
        if (close == std::string_view::npos) break;
        const auto inside = text.substr(open + 2, close - open - 2);
        const auto divider = inside.find(":-");
        const std::string name{inside.substr(0, divider)};
        const auto value = look_up(name, variables);
        result += text.substr(0, open);
        if (!is_variable_name(name))
            result += text.substr(open, close + 1 - open);
        else if (divider != std::string_view::npos && value.value_or("").empty())
            result += inside.substr(divider + 2);
        else if (value)
            result += *value;
        else
            unset.push_back(name);
        text.remove_prefix(close + 1);
    }
    return result.append(text);
}

}  // namespace reme
