#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "history/repository.hpp"

namespace reme {

struct Commit {
    std::string id;
    std::string parent;  // the first; empty if it has none
    std::string merged;  // the second parent
    Instant time;
    std::string author;
    std::string message;

    std::string short_id() const { return id.substr(0, 7); }
    std::string_view subject() const { return std::string_view{message}.substr(0, message.find('\n')); }
};

// The decoded text of one file in two commits; nothing where it does not exist.
struct FileRevision {
    std::string path;
    std::optional<std::string> before;
    std::optional<std::string> after;
};

struct Reference {
    std::string name;  // after the prefix that was asked for
    std::string commit;
};

// Reads a repository's past. An empty commit id stands for the time before the first commit.
class Log {
public:
    explicit Log(const Repository& repository) : repository_{repository.handle()} {}

    // All that the current branch leads to, newest first.
    std::vector<Commit> commits() const;

    // The same until `visit` returns false, without reading those that it does not come to.
    void walk(const std::function<bool(const Commit&)>& visit) const;

    // All that `tip` leads to and `other` does not, newest first.
    std::vector<Commit> only_in(const std::string& tip, const std::string& other) const;

    // Empty if the two have no past in common.
    std::string merge_base(const std::string& one, const std::string& other) const;

    // Takes what git takes: an id or its beginning, a branch, HEAD~2. Nothing if it names no commit.
    std::optional<Commit> find(const std::string& revision) const;

    // The id of the last commit; empty before the first.
    std::string head() const { return find("HEAD").value_or(Commit{}).id; }

    // Sorted by name.
    std::vector<Reference> references(std::string_view prefix) const;

    // What a branch's changes are measured from: the commit on which it was begun, or a later one of the current branch
    // that has been merged into it.
    std::string base_of(const std::string& tip, const std::string& begun_on) const;

    // The Markdown files at or under a path that differ between two commits.
    Strings changed_paths(const std::string& from, const std::string& to, const std::string& under) const;
    std::vector<FileRevision> changes(const std::string& from, const std::string& to, const std::string& under) const;

    std::optional<std::string> read(const std::string& commit, const std::string& path) const;

private:
    git_repository* repository_;
};

}  // namespace reme
