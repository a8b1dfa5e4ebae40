#pragma once
#include "recall/context.hpp"
#include "text/dates.hpp"

namespace reme {

// Where a conversation left the work. It is read off the dialog, so it is never behind, and holds nothing that was
// forgotten.
struct HandOver {
    std::string path;
    std::optional<Date> day;
    std::string branch;
    std::string goal;
    std::string last_request;  // if the work moved on from the goal
    std::string outcome;
    Strings open;
    Strings files;
};

struct HandOverRequest {
    std::string project;
    std::size_t limit = 0;
    std::optional<Period> days;                // to which they are cut
    const ConversationContext* but = nullptr;  // is left out
};

// Of the project's conversations in either host, the latest first.
std::vector<HandOver> last_hand_overs(const HandOverRequest& request, const Workspace& workspace, const Clock& clock);

// With `in_full` false, it has no files and no last request.
Quotation quotation_of(const HandOver& hand_over, bool in_full);

// The opening sentences of a reply that tell something.
std::string lead_of_reply(const std::string& reply, std::size_t bytes);

}  // namespace reme
