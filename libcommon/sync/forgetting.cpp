#include "sync/forgetting.hpp"

#include "dialog/dialog.hpp"
#include "review/forget.hpp"

namespace reme {

std::size_t follow_forgetting(const DreamSetting& setting, const Observer& observer) {
    const Workspace& workspace = setting.workspace;
    const auto file = State{workspace}.local_file("forgotten-size");
    const Forgotten forgotten{workspace};
    if (std::to_string(forgotten.size()) == read_file_if_any(file).value_or("0")) return 0;

    Strings phrases;
    Strings sessions;
    const auto look_into = [&](std::string_view text, Instant said) {
        for (const auto& phrase : forgotten.words_in(text, said)) add_once(phrases, phrase);
    };
    for (const auto& session : list_sessions(workspace)) {
        for (const auto& message : read_dialog(workspace, session, setting.clock).messages) {
            const Instant said =
                message.time.value_or(Instant{std::int64_t{message.day.value_or(Date{}).days} * 86400});
            look_into(message.text, said);
            if (forgotten.has_session(session, said)) add_once(sessions, session);
        }
    }
    for (const auto& path : workspace.notes_under(workspace.folders.daily))
        if (const auto day = workspace.day_of(path))
            look_into(workspace.read_text(path).value_or(""), {std::int64_t{day->days} * 86400});

    for (const auto& session : sessions) forget({.session = session, .confirmed = true}, setting, observer);
    for (const auto& phrase : phrases) forget({.matching = phrase, .confirmed = true}, setting, observer);
    write_file(file, std::to_string(Forgotten{workspace}.size()));
    return sessions.size() + phrases.size();
}

}  // namespace reme
