#pragma once
#include <map>
#include <string>

#include "dialog/message.hpp"
#include "workspace/state.hpp"

namespace reme {

// The keys of stored messages that came with an id, across sessions, since a resumed or forked conversation repeats
// them. They are spread over 256 files, so that a look-up reads little, and made again from the dialogs if lost.
class KnownMessages {
public:
    KnownMessages(const Workspace& workspace, const Clock& clock);

    bool contains(const std::string& key);

    // Call it only once the messages are in a dialog.
    void add(const Strings& keys);

private:
    std::string& shard(const std::string& key);

    std::string folder_;
    Lock lock_;
    std::map<std::string, std::string> shards_;
};

}  // namespace reme
