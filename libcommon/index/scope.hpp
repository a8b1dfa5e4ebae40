#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "workspace/workspace.hpp"

namespace reme {

// Rules in the form of a .gitignore: globs with * ? [] and **, a leading ! to take back, a leading / to anchor and a
// final / for folders alone.
class IgnoreRules {
public:
    explicit IgnoreRules(std::string_view text);

    bool ignores(std::string_view path, bool is_folder) const;

private:
    struct Rule {
        Strings steps;
        bool negated = false;
        bool folders_only = false;
    };

    std::vector<Rule> rules_;
};

// Which files belong in the index: Markdown outside the folders for resources, sessions and metadata, less hidden
// names and what .remeignore names.
class Scope {
public:
    explicit Scope(const Workspace& workspace);

    // For a path whose parent is in scope.
    bool has_folder(std::string_view path) const;
    bool has_file(std::string_view path) const;

private:
    Strings excluded_;
    IgnoreRules ignored_;
};

}  // namespace reme
