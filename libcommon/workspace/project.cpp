#include "workspace/project.hpp"

#include <fmt/core.h>
#include "base/files.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

std::string follow(const std::string& base, std::string_view pointer) {
    pointer = trim(pointer);
    return resolve_path(pointer.starts_with('/') ? std::string{pointer} : fmt::format("{}/{}", base, pointer));
}

// Origin's address, else the first remote's.
std::string remote_url(std::string_view config) {
    std::string first;
    std::string_view section;
    for (auto line : split_lines(config)) {
        line = trim(line);
        if (line.starts_with('[')) section = line;
        const auto equals = line.find('=');
        if (!section.starts_with("[remote ") || equals == std::string_view::npos ||
            ascii_lower(trim(line.substr(0, equals))) != "url")
            continue;
        std::string url{trim(line.substr(equals + 1), " \t\"")};
        if (contains(section, "\"origin\"")) return url;
        if (first.empty()) first = url;
    }
    return first;
}

}  // namespace

std::optional<Checkout> find_checkout(std::string folder) {
    for (;; folder = parent_of(folder)) {
        auto git = normal_path(folder + "/.git");
        if (!is_folder(git))
            if (const auto pointer = read_file_if_any(git); pointer && pointer->starts_with("gitdir:"))
                git = follow(folder, pointer->substr(7));
        if (exists(git + "/HEAD"))
            return Checkout{folder, git, follow(git, read_file_if_any(git + "/commondir").value_or("."))};
        if (folder == "/") return std::nullopt;
    }
}

std::string project_of_remote(std::string_view url) {
    const auto scheme = url.find("://");
    if (scheme != std::string_view::npos) url.remove_prefix(scheme + 3);
    url = url.substr(0, url.find('?'));
    if (const auto user = url.substr(0, url.find('/')).rfind('@'); user != std::string_view::npos)
        url.remove_prefix(user + 1);
    while (url.ends_with('/')) url.remove_suffix(1);
    if (url.ends_with(".git")) url.remove_suffix(4);

    const auto host = url.substr(0, url.find_first_of(":/"));
    // After a scheme a colon starts a port; without one, the path.
    const auto path = url.substr(std::min(scheme == std::string_view::npos ? host.size() : url.find('/'), url.size()));
    return ascii_lower(host) + "/" + std::string{trim(path, ":/")};
}

std::string project_of_checkout(const Checkout& checkout) {
    const auto url = remote_url(read_file_if_any(checkout.common_git_folder + "/config").value_or(""));
    return url.empty() || url.starts_with('.') ? checkout.common_git_folder : project_of_remote(url);
}

std::string project_name(std::string_view project) {
    if (project.ends_with("/.git")) project.remove_suffix(5);
    return std::string{file_name(project)};
}

}  // namespace reme
