#include "history/git.hpp"

#include <cerrno>
#include <cstring>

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
    // libgit2 forgets its message on some ways out of a failed write.
    const char* cause = errno == ENOSPC || errno == EDQUOT || errno == EIO ? std::strerror(errno) : "no reason given";
    throw Error{"git cannot {}: {}", action, error != nullptr ? error->message : cause};
}

Strings take_strings(git_strarray& array) {
    Strings texts(array.strings, array.strings + array.count);
    git_strarray_dispose(&array);
    return texts;
}

Strings reference_names(git_repository* repository) {
    git_strarray array{};
    check_git(git_reference_list(&array, repository), "list the branches");
    Strings names = take_strings(array);
    std::sort(names.begin(), names.end());
    return names;
}

void require_written(git_repository* repository, const git_oid& commit) {
    const git_error* error = git_error_last();
    const std::string reason = error != nullptr ? error->message : "no reason given";
    if (GitCommit found; git_commit_lookup(found.out(), repository, &commit) != 0)
        throw Error{"git cannot commit: {}", reason};
}

std::string read_blob(git_repository* repository, const git_oid& id) {
    GitHandle<git_blob, git_blob_free> blob;
    check_git(git_blob_lookup(blob.out(), repository, &id), "read an old file");
    return {static_cast<const char*>(git_blob_rawcontent(blob)), static_cast<std::size_t>(git_blob_rawsize(blob))};
}

git_oid oid_of(const std::string& id) {
    git_oid oid{};
    check_git(git_oid_fromstr(&oid, id.c_str()), "read the history");
    return oid;
}

GitTree tree_of(git_repository* repository, const std::string& commit) {
    GitTree tree;
    if (commit.empty()) return tree;
    const git_oid oid = oid_of(commit);
    GitCommit found;
    check_git(git_commit_lookup(found.out(), repository, &oid), "read the history");
    check_git(git_commit_tree(tree.out(), found), "read the history");
    return tree;
}

}  // namespace reme
