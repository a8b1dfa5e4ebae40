#pragma once
#include "recall/context.hpp"
#include "search/search.hpp"

namespace reme {

// Looks up what an agent did in the project's other conversations. The index must outlive it.
class PastWork {
public:
    PastWork(Index& index, const Workspace& workspace, const ConversationContext& conversation, const Clock& clock)
        : index_{index}, workspace_{workspace}, conversation_{conversation}, clock_{clock} {}

    // What worked, the last time that a command failed with this error. It has no lines if none did.
    Quotation repair_for(const std::string& error) const;

    // What was learnt in the last turn that edited the file and told of anything.
    Quotation last_change_to(const std::string& path) const;

private:
    std::vector<Hit> newest_hits(const std::string& query) const;

    Index& index_;
    const Workspace& workspace_;
    const ConversationContext& conversation_;
    const Clock& clock_;
};

}  // namespace reme
