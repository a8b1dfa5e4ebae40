#include "notes/relinking.hpp"

#include "base/path.hpp"
#include "base/pattern.hpp"
#include "workspace/workspace.hpp"

namespace reme {
namespace {

// `target_for` gives nothing for a link that stays as it is.
Relinked relinked(const std::string& text, const std::function<std::optional<std::string>(const Link&)>& target_for) {
    Relinked result;
    std::size_t done = 0;
    for (const auto& [spelt, link, is_bracketed] : markdown_links_of(parse_document(text, {}))) {
        auto target = target_for(link);
        if (target && is_markdown(*target) && !is_markdown(link.target)) target->resize(target->size() - 3);
        if (!target || normal_path(*target) == normal_path(link.target)) continue;
        result.text += text.substr(done, begin_in(text, spelt) - done) + as_destination(*target, is_bracketed);
        done = end_in(text, spelt);
        ++result.links;
    }
    result.text += text.substr(done);
    return result;
}

}  // namespace

Relinked with_links_to(const std::string& text, std::string_view path, const std::vector<Link>& leading,
                       std::string_view from, std::string_view to) {
    return relinked(text, [&](const Link& link) -> std::optional<std::string> {
        if (!has(leading, link)) return std::nullopt;
        if (link.target.starts_with('/')) return std::string{"/"}.append(to);
        return link.target == from && link.beside(path) != from ? std::string{to} : path_from(path, to);
    });
}

Relinked with_links_from(const std::string& text, std::string_view from, std::string_view to,
                         const std::function<bool(const std::string&)>& exists) {
    return relinked(text, [&](const Link& link) -> std::optional<std::string> {
        for (const auto& target : {link.beside(from), link.beside(from) + ".md"})
            if (!link.target.starts_with('/') && (target == from || exists(target)))
                return path_from(to, target == from ? to : target);
        return std::nullopt;
    });
}

}  // namespace reme
