#include "notes/read.hpp"

#include "base/files.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

std::string existing_path(const Workspace& workspace, std::string_view typed) {
    if (trim(typed).empty()) throw Error{"give the path of a note"};
    auto path = workspace.path_of(trim(typed));
    const auto is_file = [&](const std::string& name) {
        return exists(workspace.file(name)) && !is_folder(workspace.file(name));
    };
    if (!is_file(path) && is_file(path + ".md")) path += ".md";
    const auto real = ascii_lower(workspace.path_of(workspace.file(path)));
    if (has(split(real, '/'), ".git") || is_under(real, ".state") || file_name(real) == ".env")
        throw Error{"{} is not a note", path};
    if (is_folder(workspace.file(path))) throw Error{"{} is a folder, not a file", path.empty() ? "." : path};
    return path;
}

}  // namespace

Excerpt read_note(const Workspace& workspace, std::string_view typed, std::optional<std::size_t> first_line,
                  std::optional<std::size_t> last_line) {
    const auto path = existing_path(workspace, typed);
    const auto text = workspace.read_text(path);
    if (const auto colon = typed.rfind(':'); !text && colon != std::string_view::npos && !first_line && !last_line) {
        const auto range = split(typed.substr(colon + 1), '-');
        const auto first = parse_integer(range.front());
        const auto last = parse_integer(range.back());
        if (first && last && range.size() <= 2) return read_note(workspace, typed.substr(0, colon), *first, *last);
    }
    if (!text) throw Error{"{} does not exist", path};

    const std::size_t total = split_lines(*text).size();
    const std::size_t first = std::max<std::size_t>(first_line.value_or(1), 1);
    if (first > std::max<std::size_t>(total, 1))
        throw Error{"{}: start_line {} exceeds file length ({} lines)", path, first, total};
    if (last_line && *last_line < first) throw Error{"start_line ({}) > end_line ({})", first, *last_line};
    const std::size_t last = std::min(last_line.value_or(total), total);
    return {path, first, last, total, std::string{line_range(*text, first, last)}};
}

}  // namespace reme
