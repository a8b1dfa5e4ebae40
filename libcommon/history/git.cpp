#include "history/git.hpp"

#include "base/error.hpp"

namespace reme {

void start_git() {
    [[maybe_unused]] static const int started = [] {
        check_git(git_libgit2_init(), "start");
        return git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1);
    }();
}

int check_git(int code, std::string_view action) {
    if (code >= 0) return code;
    const git_error* error = git_error_last();
    throw Error{"git cannot {}: {}", action, error != nullptr ? error->message : "no reason given"};
}

}  // namespace reme
