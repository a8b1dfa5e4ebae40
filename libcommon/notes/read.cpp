#include "notes/read.hpp"

#include "base/files.hpp"
#include "notes/paths.hpp"

namespace reme {

Excerpt read_note(const Workspace& workspace, std::string_view typed, std::optional<std::size_t> first_line,
                  std::optional<std::size_t> last_line) {
    const auto path = note_path(workspace, typed, Access::read, Extension::markdown);
    if (is_folder(workspace.file(path))) require_file(workspace, path);
    const auto text = workspace.read_text(path);
    if (const auto colon = typed.rfind(':'); !text && colon != std::string_view::npos && !first_line && !last_line) {
        const auto range = split(typed.substr(colon + 1), '-');
        const auto first = parse_integer(range.front());
        const auto last = parse_integer(range.back());
        if (first && last && range.size() <= 2) return read_note(workspace, typed.substr(0, colon), *first, *last);
    }
    if (!text) throw NotFound{"file {} does not exist", path};

    const std::size_t total = split_lines(*text).size();
    const std::size_t first = std::max<std::size_t>(first_line.value_or(1), 1);
    if (first > std::max<std::size_t>(total, 1))
        throw Error{"start_line {} exceeds file length ({} lines)", first, total};
    if (last_line && *last_line < first) throw Error{"start_line ({}) > end_line ({})", first, *last_line};
    const std::size_t last = std::min(last_line.value_or(total), total);
    return {path, first, last, total, std::string{line_range(*text, first, last)}};
}

}  // namespace reme
