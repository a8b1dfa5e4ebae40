#include "forget/history_edit.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "history/shared.hpp"

namespace reme {

HistoryEdit::HistoryEdit(const Repository& repository, const Workspace& workspace, RewriteRules rules, bool purges)
    : repository_{repository}, workspace_{workspace}, rules_{std::move(rules)}, purges_{purges} {
    const auto hindrance = why_not_rewritable(repository);
    if (hindrance && purges) throw Error{"the history cannot be purged: {}", *hindrance};
    is_rewritable_ = !hindrance;
    if (!purges) kept_ = hindrance ? all_tips(repository) : shared_tips(repository, workspace);
    erased = changed_in({all_tips(repository), kept_});
    left = changed_in({kept_});
    why_left = hindrance ? "the history cannot be rewritten: " + *hindrance
                         : "a remote has them too; --purge-history erases them here";
}

HistoryEdit::Versions HistoryEdit::changed_in(const CommitRange& range) const {
    Versions versions;
    for_each_version(repository_, range, [&](const StoredFile& file, const std::string& commit) {
        const auto after = file.path.empty() ? StoredFile{{}, rules_.message(file.bytes)} : rules_.file(file);
        if (after && after->path == file.path && after->bytes == file.bytes) return;
        ++versions.count;
        versions.commits.insert(commit);
    });
    return versions;
}

// Even with nothing to rewrite, a held change that was dropped is still among git's objects.
void HistoryEdit::carry_out(History& history) const {
    if (!is_rewritable_) return;
    if (purges_) write_file(State{workspace_}.local_file("purged"), "");  // sync must not fetch the old history back
    history.replace(erased.count == 0 && !purges_ ? Rewrite{} : rewrite_commits(repository_, rules_, kept_));
}

}  // namespace reme
