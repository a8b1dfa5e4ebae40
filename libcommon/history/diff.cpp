#include "history/diff.hpp"

#include "history/git.hpp"

namespace reme {

std::string unified_diff(const std::string& path, const std::optional<std::string>& before, const std::string& after) {
    start_git();
    GitPatch patch;
    check_git(git_patch_from_buffers(patch.out(), before ? before->data() : nullptr, before ? before->size() : 0,
                                     path.c_str(), after.data(), after.size(), path.c_str(), nullptr),
              "compare " + path);
    git_buf buffer{};
    const std::unique_ptr<git_buf, void (*)(git_buf*)> owner{&buffer, git_buf_dispose};
    check_git(git_patch_to_buf(&buffer, patch), "compare " + path);
    return {buffer.ptr, buffer.size};
}

}  // namespace reme
