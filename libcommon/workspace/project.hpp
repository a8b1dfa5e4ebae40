#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace reme {

struct Checkout {
    std::string root;
    std::string git_folder;
    std::string common_git_folder;  // the same for all worktrees of a repository
};

// The git checkout at or above the folder. Reads git's files directly, as hooks cannot afford to load libgit2.
std::optional<Checkout> find_checkout(std::string folder);

// "github.com/acme/shop", whether the remote is reached by SSH or HTTPS, and without credentials.
std::string project_of_remote(std::string_view url);

// What a checkout is called until it has a memory: its remote, else its common git folder.
std::string project_of_checkout(const Checkout& checkout);

// "shop" for "github.com/acme/shop" or "/home/ana/shop/.git".
std::string project_name(std::string_view project);

}  // namespace reme
