#pragma once
#include <set>
#include <string>
#include <vector>

#include "dialog/message.hpp"

namespace reme {

// What was said while ReMe was paused or disabled, so that no fork of the conversation and no import brings it in. It
// holds the times of pauses and the ids of messages, for all hosts and workspaces.
class OffRecord {
public:
    OffRecord();

    // Returns how many it took out.
    std::size_t keep_out(std::vector<Message>& messages) const;

    static void note_pause(bool paused, Instant now);
    static void note_messages(const std::vector<Message>& messages);

private:
    std::vector<std::pair<std::int64_t, std::int64_t>> pauses_;
    std::set<std::string> ids_;
};

}  // namespace reme
