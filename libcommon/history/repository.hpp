#pragma once
#include <memory>
#include <optional>
#include <string>

#include "base/clock.hpp"
#include "base/text.hpp"
#include "workspace/git_files.hpp"

struct git_repository;

namespace reme {

// A held change has a second reference, by which we notice that its branch was deleted.
constexpr std::string_view held_references = "refs/reme/held/";

// ReMe needs no configured identity. The owner is the configured one, if there is any.
enum class Author { reme, owner };

struct CommitInfo {
    std::string message;
    Author author = Author::reme;
    bool may_be_empty = false;
    std::string merges;  // a second parent
};

// Nothing for a file that is to go.
struct FileContent {
    std::string path;
    std::optional<std::string> content;
};

// The git repository whose work tree is exactly the workspace. One that merely encloses it is never looked at.
class Repository {
public:
    static bool exists_at(const std::string& root);

    // Makes it in `scratch` and moves it into place, so that a crash leaves no half of one.
    static void create(const std::string& root, const std::string& scratch);

    Repository(const std::string& root, const Clock& clock);

    // Throws, with the reason, if these files cannot be committed faithfully now.
    void require_committable(const Strings& paths) const;

    // The files that git makes while it changes the index or a branch, whether or not they exist.
    Strings lock_files() const;

    // The files in the folder that differ from the last commit, or the notes among them. No links or conflict copies.
    Strings changed_files(const std::string& folder) const;
    Strings changed_notes(const std::string& folder) const;

    // Commits these files as they are in the work tree, and no others, whatever is staged. Returns the commit's id, or
    // nothing if they are committed already.
    std::string commit(const Strings& paths, const CommitInfo& info) const;

    // One commit on a new branch, leaving the work tree and the index alone.
    std::string commit_on_branch(const std::string& branch, const std::vector<FileContent>& files,
                                 const CommitInfo& info) const;

    // On no branch. `tree` is as tree_with gave it.
    std::string commit_merge(const std::string& tree, const std::string& first, const std::string& second,
                             const std::string& message) const;

    // In full, whether or not it has a commit yet.
    std::string branch() const;

    // With no commit, deletes it if it is there.
    void set_reference(const std::string& name, const std::string& commit) const;

    git_repository* handle() const { return handle_.get(); }

private:
    std::unique_ptr<git_repository, void (*)(git_repository*)> handle_;
    std::string root_;
    const Clock& clock_;
};

}  // namespace reme
