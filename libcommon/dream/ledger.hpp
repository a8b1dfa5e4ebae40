#pragma once
#include <set>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "dream/change.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// One edit that took effect.
struct Citation {
    std::string source;
    std::string quote;
    Strings statements;  // the ids of the lines that it added or confirmed
};

// The subject, and the trailers that the ledger reads back.
std::string commit_message(const Change& change, const std::vector<Citation>& citations, const std::string& run,
                           const std::string& held_because);

// What the commits say has been proposed, whether it stands, is held for review, or was taken back since. It makes
// the dream's own state safe to lose.
class Ledger {
public:
    Ledger(const Workspace& workspace, const Clock& clock);

    void note_commit(std::string_view message);

    bool has_change(const std::string& id) const { return has("change", id, {}, {}); }
    bool has_quote(const std::string& path, const std::string& source, std::string_view quote) const;

    // An empty path or source stands for any.
    bool has_statement(const std::string& id, const std::string& path, const std::string& source) const {
        return has("statement", id, path, source);
    }

private:
    bool has(std::string_view kind, std::string_view what, std::string_view path, std::string_view source) const;
    void add(std::string_view kind, std::string_view what, std::string_view path, std::string_view source);

    std::set<std::string> keys_;
};

}  // namespace reme
