#include "base/path.hpp"

#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace reme {

std::string parent_of(std::string_view path) {
    const auto slash = path.rfind('/');
    if (slash == std::string_view::npos) return ".";
    return std::string{path.substr(0, slash == 0 ? 1 : slash)};
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view file_stem(std::string_view path) {
    const auto name = file_name(path);
    const auto dot = name.rfind('.');
    return dot == 0 ? name : name.substr(0, dot);
}

bool is_under(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) &&
           (path.size() == folder.size() || path[folder.size()] == '/' || folder.ends_with('/'));
}

std::string normal_path(std::string_view path) {
    const bool absolute = path.starts_with('/');
    Strings parts;
    for (const auto part : split(path, '/')) {
        if (part == ".." && !parts.empty() && parts.back() != "..")
            parts.pop_back();
        else if (!part.empty() && part != "." && !(part == ".." && absolute))
            parts.emplace_back(part);
    }
    return std::string{absolute ? "/" : ""} + join(parts, "/");
}

std::string current_folder() {
    char buffer[PATH_MAX];
    if (getcwd(buffer, sizeof buffer) == nullptr) throw_errno("find", "the current folder");
    return buffer;
}

std::string resolve_path(std::string_view path) {
    std::string full{path};
    if (is_under(path, "~")) full.replace(0, 1, variable("HOME").value_or("~"));
    if (!full.starts_with('/')) full = current_folder() + "/" + full;
    char buffer[PATH_MAX];
    for (std::string existing = full;; existing = parent_of(existing))
        if (realpath(existing.c_str(), buffer) != nullptr)
            return normal_path(std::string{buffer} + "/" + full.substr(existing.size()));
}

std::string user_folder(const char* xdg_variable, std::string_view usual) {
    return variable(xdg_variable).value_or(fmt::format("{}/{}", variable("HOME").value_or(""), usual)) + "/reme";
}

bool can_run(const std::string& program) {
    if (contains(program, "/")) return access(program.c_str(), X_OK) == 0 && !is_folder(program);
    const auto path = variable("PATH").value_or("/usr/bin:/bin");
    const auto folders = split(path, ':');
    return std::any_of(folders.begin(), folders.end(),
                       [&](auto folder) { return !folder.empty() && can_run(fmt::format("{}/{}", folder, program)); });
}

std::optional<std::string> variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

}  // namespace reme
