#include "sync/forgetting.hpp"

#include <algorithm>
#include <set>
#include "dialog/dialog.hpp"
#include "forget/forget.hpp"
#include "text/sentences.hpp"
#include "text/word_run.hpp"
#include "workspace/frontmatter.hpp"

namespace reme {
namespace {

// Of a phrase or session that was forgotten: the sentences here that have it, from before that and from after.
struct Trace {
    std::set<std::string> older;
    std::set<std::string> newer;
};

class Traces {
public:
    Traces(const DreamContext& context, const Forgotten& forgotten) : forgotten_{forgotten} {
        const Workspace& workspace = context.workspace;
        const Strings own = list_sessions(workspace);
        for (const auto& session : own)
            for (const auto& message : read_dialog(workspace, session, context.clock).messages)
                meet(message.text, session,
                     [&](Instant time) { return message.time.value_or(Instant{}).seconds <= time.seconds; });
        for (const auto& path : workspace.notes_under(workspace.folders.daily)) {
            const auto text = workspace.read_text(path).value_or("");
            const Frontmatter frontmatter = parse_frontmatter(text, path);
            const auto day = workspace.day_of(path);
            if (!day || path == workspace.day_folder(*day) + ".md") continue;
            // On the day of the forgetting, a dialog that is here tells better what came first.
            const bool has_dialog = has(own, frontmatter.text("session_id"));
            meet(
                join({frontmatter.text("name"), frontmatter.text("description"), text.substr(frontmatter.bytes)}, "\n"),
                frontmatter.text("session_id"), [&](Instant time) -> std::optional<bool> {
                    if (has_dialog && *day == context.clock.day_of(time)) return std::nullopt;
                    return *day <= context.clock.day_of(time);
                });
        }
    }

    std::map<std::string, Trace> phrases;
    std::map<std::string, Trace> sessions;

private:
    void meet(std::string_view text, const std::string& session,
              const std::function<std::optional<bool>(Instant)>& is_before) {
        const auto mark = [&](Trace& trace, Instant time, std::string_view sentence) {
            if (const auto before = is_before(time)) (*before ? trace.older : trace.newer).emplace(trim(sentence));
        };
        if (const auto time = forgotten_.time_of_session(session)) mark(sessions[session], *time, {});
        for (const auto& [phrase, time] : forgotten_.times_of_words(text)) {
            const WordRun words{phrase};
            bool is_in_one = false;
            for (const auto line : split_lines(text)) {
                for (const auto sentence : sentences_of_line(leading_speaker(line).value_or(Speech{{}, line}).text)) {
                    if (!words.occurs_in(sentence)) continue;
                    is_in_one = true;
                    mark(phrases[phrase], {time}, sentence);
                }
            }
            if (!is_in_one) mark(phrases[phrase], {time}, phrase);
        }
    }

    const Forgotten& forgotten_;
};

// The phrase itself, or if it has come up again, each older sentence that has not.
Strings words_to_forget(const std::string& phrase, const Trace& trace) {
    if (trace.newer.empty()) return trace.older.empty() ? Strings{} : Strings{phrase};
    Strings sentences;
    for (const auto& sentence : trace.older)
        if (std::ranges::none_of(trace.newer,
                                 [old = WordRun{sentence}](const auto& newer) { return old.occurs_in(newer); }))
            sentences.push_back(sentence);
    return sentences;
}

std::string mark_file(const Workspace& workspace) { return State{workspace}.local_file("forgotten-elsewhere"); }

// Grows with each forgetting on another machine.
std::string mark_of(const Workspace& workspace) {
    const State state{workspace};
    return std::to_string(Forgotten{workspace}.size() - file_size(state.shared_file("forgotten/" + state.machine())));
}

}  // namespace

void skip_forgetting(const Workspace& workspace) { write_file(mark_file(workspace), mark_of(workspace)); }

std::size_t follow_forgetting(const DreamContext& context, const Observer& observer) {
    if (mark_of(context.workspace) == read_file_if_any(mark_file(context.workspace)).value_or("0")) return 0;
    const Forgotten forgotten{context.workspace};
    const Traces traces{context, forgotten};
    std::size_t count = 0;
    const auto erase = [&](const std::string& session, const std::string& words) {
        return !forget({.session = session, .matching = words, .confirmed = true, .is_echo = true}, context, observer)
                    .removals.empty();
    };
    for (const auto& [session, trace] : traces.sessions) {
        if (trace.older.empty()) continue;
        if (trace.newer.empty())
            count += erase(session, {}) ? 1 : 0;
        else
            observer.warn(fmt::format(
                "'{}' was forgotten on another machine, but has gone on since, so it stays here; see reme-memory forget",
                session));
    }
    for (const auto& [phrase, trace] : traces.phrases) {
        bool erased = false;
        for (const auto& words : words_to_forget(phrase, trace)) erased = erase({}, words) || erased;
        count += erased ? 1 : 0;
    }
    skip_forgetting(context.workspace);
    return count;
}

}  // namespace reme
