#pragma once
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "history/repository.hpp"

namespace reme {

struct StoredFile {
    std::string path;
    std::string bytes;
};

struct RewriteRules {
    // What a version of a file becomes; nothing to drop it. It is asked once for each version.
    std::function<std::optional<StoredFile>(StoredFile)> file;
    std::function<std::string(const std::string&)> message;
    // Of the commit that applies the rules to the files of one that must stay as it is.
    std::string catching_up;
};

// The commits that `tips` lead to and `known` do not.
struct CommitRange {
    Strings tips;
    Strings known;
};

// The commit of each branch, tag or other reference.
Strings all_tips(const Repository& repository);

// Visits, oldest first, each commit's message as a file with no path, and each version of a file that is new in it.
void for_each_version(const Repository& repository, const CommitRange& range,
                      const std::function<void(const StoredFile&, const std::string& commit)>& visit);

bool is_made_by_reme(const Repository& repository);

// Nothing if ReMe made the repository and rewriting it would lose nobody's work.
std::optional<std::string> why_not_rewritable(const Repository& repository);

struct Rewrite {
    std::map<std::string, std::string> references;  // each with its new target
    Strings replaced;                               // commits
};

// Writes every commit again by the rules, but those that `kept` lead to. A commit that is left with nothing to change
// is dropped. Nothing refers to the new ones yet.
Rewrite rewrite_commits(const Repository& repository, const RewriteRules& rules, const Strings& kept);

// Moves the references, and removes all objects that are then unused. The work tree is not touched. It can be run
// again after a crash.
void install(const Rewrite& rewrite, const Repository& repository);

// Throws if git still has a commit that was replaced.
void require_gone(const Rewrite& rewrite, const Repository& repository);

}  // namespace reme
