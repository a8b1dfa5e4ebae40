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

// ReMe's folder in the one that an XDG variable names, or else in `usual` under the home folder.
std::string user_folder(const char* xdg_variable, std::string_view usual);

// Whether the path, or a bare name on PATH, is a program.
bool can_run(const std::string& program);

}  // namespace reme
