#include "config/trust.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace reme {
namespace {

std::string list_file() { return user_folder("XDG_CONFIG_HOME", ".config") + "/trusted"; }

}  // namespace

bool is_trusted(const std::string& folder) {
    const auto resolved = resolve_path(folder);
    const auto listed = decode_text(read_file_if_any(list_file()).value_or(""));
    for (const auto line : split_lines(listed))
        if (trim(line, "\r") == resolved) return true;
    return resolved == resolve_path("~");
}

void trust_folder(const std::string& folder) {
    if (is_trusted(folder)) return;
    const auto resolved = resolve_path(folder);
    if (resolved.find_first_of("\r\n") != std::string::npos)
        throw Error{"a folder with a line break in its name cannot be trusted"};
    append_lines(list_file(), resolved + "\n");
}

}  // namespace reme
