#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace reme {

// "." for a bare name, "/" for the root.
std::string parent_of(std::string_view path);
std::string_view file_name(std::string_view path);

// The file's name without its last extension.
std::string_view file_stem(std::string_view path);

// Whether `path` is `folder` or lies below it, by spelling alone.
bool is_under(std::string_view path, std::string_view folder);

// With "." and ".." worked out by spelling, and no doubled or final slash.
std::string normal_path(std::string_view path);

std::string current_folder();

// Absolute, with a leading ~ expanded and the symbolic links of the part that exists followed.
std::string resolve_path(std::string_view path);

// A variable of the process. An empty one counts as unset.
std::optional<std::string> variable(const char* name);

}  // namespace reme
