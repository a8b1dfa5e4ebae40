#include "history/git.hpp"

#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "base/process.hpp"

namespace reme {

void start_git() {
    [[maybe_unused]] static const int started = [] {
        check_git(git_libgit2_init(), "start");
        // libgit2 refuses a repository with an extension that it does not know. Repository looks at the last two.
        const char* extensions[] = {"relativeworktrees", "worktreeconfig", "objectformat", "refstorage"};
        check_git(git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, std::size(extensions)), "start");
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

GitIndex work_index(git_repository* repository) {
    GitIndex index;
    // Git can write the index split, sparse or with no checksum, which libgit2 cannot read. It can also write it back.
    if (git_repository_index(index.out(), repository) < 0) {
        if (can_run("git"))
            run_process({"git", "--git-dir", git_repository_path(repository), "-c", "core.splitIndex=false", "-c",
                         "index.skipHash=false", "-c", "index.sparse=false", "update-index", "--no-split-index",
                         "--force-write-index"},
                        {}, 120, {git_repository_workdir(repository)});
        check_git(git_repository_index(index.out(), repository), "read the workspace's index");
    }
    check_git(git_index_read(index, 0), "read the workspace's index");
    return index;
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
