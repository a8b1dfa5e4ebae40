#include "graph/attachments.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/unicode.hpp"
#include "index/details.hpp"
#include "index/walk.hpp"

namespace reme {

std::optional<std::string> Attachments::resolve(const Link& link, std::string_view source) {
    const bool by_name = workspace_.links == LinkResolution::name;
    if (auto beside = link.beside(source); (link.is_relative || by_name) && workspace_.has_file(beside)) return beside;
    if (const std::string whole{link.is_relative ? trim(link.target, "/") : link.target}; workspace_.has_file(whole))
        return normal_path(whole);
    if (!by_name) return std::nullopt;
    std::optional<std::string> best;
    for (const auto& path : named(file_name(link.target)))
        if (("/" + fold(path)).ends_with("/" + link_key(link.target)) &&
            (!best || std::pair{path.size(), path} < std::pair{best->size(), *best}) && workspace_.has_file(path))
            best = path;
    return best;
}

Strings Attachments::named(std::string_view wanted, std::string_view but) {
    if (!by_name_) {
        auto& paths = by_name_.emplace();
        for (const Area area : {Area::notes, Area::resource})
            for_each_folder(workspace_, Scope{workspace_, area}, [&](const std::string& folder) {
                for (const auto& name : list_folder(workspace_.root + "/" + folder))
                    if (!is_markdown(name) && contains(name, "."))
                        paths[fold(name)].push_back(folder.empty() ? name : fmt::format("{}/{}", folder, name));
            });
    }
    Strings found = (*by_name_)[fold(wanted)];
    std::erase(found, but);
    return found;
}

}  // namespace reme
