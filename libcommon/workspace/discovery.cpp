#include "workspace/discovery.hpp"

#include <sys/stat.h>
#include <unistd.h>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "config/trust.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

bool is_tracked(const std::string& root) {
    const auto checkout = find_checkout(parent_of(root));
    if (!checkout || !exists(checkout->git_folder + "/index")) return false;
    const MappedFile index{checkout->git_folder + "/index"};
    return contains(index.bytes(), ".reme/") || contains(index.bytes(), {".reme\0", 6});
}

// ReMe writes this file once. Unpacking an archive gives it its old time of writing, but a new time of birth.
bool was_made_here(const std::string& root) {
    constexpr std::int64_t slack_nanoseconds = 2'000'000'000;
    const auto file = root + "/.state/local/.gitignore";
    const FileTimes times = file_times(file);
    const std::int64_t born = birth_time(file) != 0 ? birth_time(file) : times.changed;
    Strings names = list_folder(root);
    std::erase(names, "metadata");  // which a search leaves
    return names.empty() || (born != 0 && std::abs(born - times.modified) < slack_nanoseconds);
}

}  // namespace

std::optional<std::string> nearest_workspace() {
    for (auto folder = current_folder();; folder = parent_of(folder)) {
        if (auto root = normal_path(folder + "/.reme"); is_folder(root)) return root;
        if (folder == "/") return std::nullopt;
    }
}

void require_own_workspace(const std::string& root) {
    struct stat status {};
    if (is_trusted(parent_of(root)) ||
        (lstat(root.c_str(), &status) == 0 && status.st_uid == geteuid() && was_made_here(root) && !is_tracked(root)))
        return;
    throw UntrustedWorkspace{
        "{} may have come with its folder, so it is not used; run 'reme trust' if it is yours, or name a workspace with -w",
        root};
}

}  // namespace reme
