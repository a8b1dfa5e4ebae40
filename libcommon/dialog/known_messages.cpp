#include "dialog/known_messages.hpp"

#include "dialog/dialog.hpp"

namespace reme {

KnownMessages::KnownMessages(const Workspace& workspace, const Clock& clock)
    : folder_{State{workspace}.local_file("messages")}, lock_{State{workspace}.lock("messages")} {
    const auto complete = folder_ + "/complete";
    if (exists(complete)) return;
    for (const auto& session : list_sessions(workspace)) {
        Strings keys;
        try {
            for (const auto& message : read_dialog(workspace, session, clock).messages) keys.push_back(message.key());
        } catch (const Error&) {
            continue;  // a file that is no dialog of ours
        }
        add(keys);
    }
    write_file(complete, "");
}

std::string& KnownMessages::shard(const std::string& key) {
    const auto [place, is_new] = shards_.try_emplace(key.substr(0, 2));
    if (is_new) place->second = read_file_if_any(folder_ + "/" + place->first).value_or("");
    return place->second;
}

bool KnownMessages::contains(const std::string& key) { return reme::contains(shard(key), key); }

void KnownMessages::add(const Strings& keys) {
    std::map<std::string, std::string> lines;
    for (const auto& key : keys) {
        if (contains(key)) continue;
        for (std::string* text : {&shard(key), &lines[key.substr(0, 2)]}) text->append(key).push_back('\n');
    }
    for (const auto& [name, text] : lines) append_lines(folder_ + "/" + name, text, Sync::no);
}

}  // namespace reme
