#pragma once
#include <git2.h>

#include <memory>
#include <string_view>

#include "base/text.hpp"

// libgit2's handles and errors, for this folder alone.

namespace reme {

// Starts libgit2, once.
void start_git();

// Turns a failed call's code into an Error: "git cannot ACTION: reason".
int check_git(int code, std::string_view action);

template <typename Object, void (*release)(Object*)>
class GitHandle {
public:
    GitHandle() = default;
    GitHandle(GitHandle&& other) noexcept : object_{other.object_} { other.object_ = nullptr; }
    GitHandle& operator=(GitHandle&&) = delete;
    ~GitHandle() { release(object_); }

    // For the call that makes the object.
    Object** out() { return &object_; }
    operator Object*() const { return object_; }

private:
    Object* object_ = nullptr;
};

using GitCommit = GitHandle<git_commit, git_commit_free>;
using GitConfig = GitHandle<git_config, git_config_free>;
using GitIndex = GitHandle<git_index, git_index_free>;
using GitObject = GitHandle<git_object, git_object_free>;
using GitPatch = GitHandle<git_patch, git_patch_free>;
using GitReference = GitHandle<git_reference, git_reference_free>;
using GitRepository = GitHandle<git_repository, git_repository_free>;
using GitRevisions = GitHandle<git_revwalk, git_revwalk_free>;
using GitSignature = GitHandle<git_signature, git_signature_free>;
using GitStatusList = GitHandle<git_status_list, git_status_list_free>;
using GitTree = GitHandle<git_tree, git_tree_free>;
using GitTreeEntry = GitHandle<git_tree_entry, git_tree_entry_free>;

inline std::string text_of(const git_oid& id) { return git_oid_tostr_s(&id); }

git_oid oid_of(const std::string& id);

// Null for an empty id.
GitTree tree_of(git_repository* repository, const std::string& commit);

// That of the files in the workspace, as it is on disk now.
GitIndex work_index(git_repository* repository);

// Frees the array.
Strings take_strings(git_strarray& array);

// In full, and sorted.
Strings reference_names(git_repository* repository);

// libgit2 1.5 reports success for a commit that it could not write, as on a full disk.
void require_written(git_repository* repository, const git_oid& commit);

std::string read_blob(git_repository* repository, const git_oid& id);

}  // namespace reme
