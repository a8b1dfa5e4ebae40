#pragma once
#include <set>
#include <string>

#include "history/history.hpp"

namespace reme {

// What the rules would do to the history. Commits that another repository has stay, unless `purges`.
class HistoryEdit {
public:
    // With `purges`, throws unless all can be rewritten.
    HistoryEdit(const Repository& repository, const Workspace& workspace, RewriteRules rules, bool purges);

    // Versions of files, and commit messages, that the rules change.
    struct Versions {
        std::size_t count = 0;
        std::set<std::string> commits;  // that brought them
    };
    Versions erased;
    Versions left;
    std::string why_left;

    void carry_out(History& history) const;

private:
    Versions changed_in(const CommitRange& range) const;

    const Repository& repository_;
    const Workspace& workspace_;
    RewriteRules rules_;
    Strings kept_;
    bool purges_;
    bool is_rewritable_ = false;
};

}  // namespace reme
