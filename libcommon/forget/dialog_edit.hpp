#pragma once
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "dialog/dialog.hpp"
#include "text/word_run.hpp"

namespace reme {

// What forgetting does to one dialog.
struct DialogEdit {
    struct Loss {
        std::size_t line;  // from 1
        std::string text;  // that goes
        std::optional<Message> message;
        std::string new_key;  // empty if the whole message goes
    };

    std::string session;
    bool is_whole = false;  // the file goes
    std::vector<Loss> losses;
    std::string text;  // that is left
};

// Takes out the sentences that hold the words, or with no words every message.
DialogEdit edit_dialog(const Workspace& workspace, const std::string& session, const WordRun& words,
                       const Clock& clock);

// For each day, the key that its last message which is written up will have after the edit.
std::map<Date, std::string> written_through_after(const DialogEdit& edit, const Workspace& workspace,
                                                  const Clock& clock);

// Writes or removes the dialog, and sets its queue to match.
void save_dialog(const DialogEdit& edit, const std::map<Date, std::string>& written_through,
                 const Workspace& workspace);

}  // namespace reme
