#pragma once
#include <optional>
#include <string>
#include <vector>

#include "base/lock.hpp"
#include "dialog/message.hpp"
#include "workspace/workspace.hpp"

namespace reme {

struct Capture {
    std::string session;
    std::vector<Message> messages;
    std::optional<Date> day;  // else each message's own time decides, else today
    std::string project;
};

// Appends to the session's dialog the messages that are not stored yet, and returns their number. The dialog is also
// the queue of what is to be written up.
// What the user has had forgotten is left out, with a warning.
std::size_t capture(const Workspace& workspace, Capture batch, const Clock& clock, const Warn& warn);

// No capture goes on while it is held.
Lock lock_all_dialogs(const Workspace& workspace);

// How many messages at the start of a batch without ids repeat the dialog: all, if they are stored in a row, else the
// longest run that equals the dialog's end.
std::size_t count_repeated(const std::vector<Message>& stored, const std::vector<Message>& batch,
                           std::optional<Date> day = {});

}  // namespace reme
