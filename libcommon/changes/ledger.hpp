#pragma once
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <array>
#include "base/clock.hpp"
#include "changes/change.hpp"
#include "history/log.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// What the commits say has been proposed, whether it stands, is held for review, or was taken back since. It makes
// the dream's own state safe to lose. What was proposed for a note also counts for those that its statements moved to.
class Ledger {
public:
    Ledger(const Workspace& workspace, const Clock& clock);

    // Adds a change that has no commit yet.
    void assume(const Record& record) { assumed_.add(record, !record.held_because.empty()); }

    struct Entry {
        std::string path;
        std::string source;
        std::string quote;  // comparable
        Strings statements;
        bool extractive = false;
        bool is_pending = false;
    };

    bool has_change(const std::string& id) const;
    bool has_move(const std::string& from, const std::string& to) const;

    enum class Engines : std::uint8_t { any, models };
    bool has_quote(const std::string& path, const std::string& source, std::string_view quote, Engines engines) const;

    // An empty path or source stands for any.
    bool has_statement(const std::string& id, const std::string& path, const std::string& source) const;

    // Whether the extractive engine wrote the statement, and nothing else has vouched for it.
    bool is_extractive(const std::string& id, const std::string& path) const;

    bool was_withdrawn(const std::string& id) const;

    // What has been committed, or rejected, from the source.
    std::vector<const Entry*> settled_from(const std::string& source) const;

    // Saves what has been quoted for hooks, which read no git.
    void share_quotes(const Workspace& workspace) const;

    // The note itself, then all that statements have moved to from it.
    Strings heirs_of(const std::string& path) const;

private:
    struct Facts {
        void add(const Record& record, bool is_pending);

        std::vector<Entry> entries;
        std::multimap<std::string, std::size_t> by_key;  // by source, and by each statement
        std::set<std::string> changes;
        std::set<std::string> withdrawn;
        std::multimap<std::string, std::string> moves;
        std::set<std::pair<std::string, std::string>> proposed_moves;
    };

    static std::shared_ptr<const Facts> committed_facts(const Log& log);
    std::array<const Facts*, 3> all_facts() const { return {stored_.get(), &held_, &assumed_}; }
    std::vector<const Entry*> entries_with(const std::string& key, const std::string& path) const;

    bool is_from(const Entry& entry, const std::string& source) const;

    const Workspace* workspace_;
    std::shared_ptr<const Facts> stored_;  // shared, since drafts are copied often
    Facts held_;
    Facts assumed_;
};

}  // namespace reme
