#pragma once
#include <functional>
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
};

bool is_made_by_reme(const Repository& repository);

// Throws, with the reason, unless ReMe made the repository and rewriting it would lose nobody's work.
void require_rewritable(const Repository& repository);

// Visits each version of each file that any branch or tag leads to, once.
void for_each_version(const Repository& repository, const std::function<void(const StoredFile&)>& visit);

// Writes every commit again by the rules, moves each branch and tag, and removes all objects that are then unused. A
// commit that is left with nothing to change is dropped. The work tree is not touched.
void rewrite_history(const Repository& repository, const RewriteRules& rules);

Strings remote_names(const Repository& repository);

}  // namespace reme
