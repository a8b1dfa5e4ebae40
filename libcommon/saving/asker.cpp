#include "saving/asker.hpp"

#include "base/path.hpp"
#include "base/stop.hpp"
#include "dialog/dialog.hpp"
#include "dialog/voices.hpp"
#include "dialog/wishes.hpp"
#include "hooks/recording.hpp"
#include "text/tokens.hpp"
#include "text/wording.hpp"

namespace reme {

bool is_run_by_agent() { return variable("CLAUDECODE") || variable("CODEX_THREAD_ID") || variable("CODEX_SANDBOX"); }

// Neither host tells a server or a command which conversation it serves, so the latest few count.
Asker agent_in(const std::string& project, const Workspace& workspace, const Settings& settings, const Clock& clock) {
    constexpr std::size_t conversations = 3;
    constexpr double transcript_lag = 0.3;  // Claude Code writes a prompt to its file a moment after sending it
    pause_for(transcript_lag);
    for (const Host host : all_hosts) {
        const HostLink link{host, settings, {}, {}};
        if (link.root == workspace.root && !link.is_remote() && link.options.records && !link.options.is_unsafe)
            Recording::store_all(link, clock);
    }
    Asker asker{project, true};
    const auto is_here = [&](const Message& last) { return last.project == project; };
    for (const auto& session : latest_sessions(workspace, conversations, clock, is_here)) {
        const auto messages = read_dialog(workspace, session, clock).messages;
        // What takes something back is no part of the pieces.
        if (const auto last = std::find_if(messages.rbegin(), messages.rend(),
                                           [](const Message& message) { return message.speaker == Speaker{}; });
            last != messages.rend() && (is_off_record(last->text) || taken_back_by(last->text) != TakenBack::nothing))
            asker.typed.push_back(last->text);
        for (const auto& message : messages)
            if (message.speaker.role == Role::user && !message.is_relayed) asker.said.push_back(message.text);
        const auto pieces = typed_pieces(messages);
        for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) asker.typed.push_back(piece->text);
    }
    return asker;
}

void require_wish_to_erase(const std::string& words, const Asker& asker) {
    if (asker.typed.empty() || !asks_to_forget(asker.typed.front()))
        throw Error{"erasing needs the user's last prompt to ask for it; they can also run reme-memory forget"};
    if (words_of(words).size() < 3 && content_terms_of(words).size() < 2)
        throw Error{"so few words would erase too much; give more of the sentence"};
    if (std::ranges::none_of(asker.said, [&](const std::string& text) { return has_words(text, words_of(words)); }))
        throw Error{"the user has not said those words lately; they can erase others with reme-memory forget"};
}

}  // namespace reme
