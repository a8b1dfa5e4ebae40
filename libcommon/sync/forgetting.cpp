#include "sync/forgetting.hpp"

#include "dialog/dialog.hpp"
#include "forget/forget.hpp"
#include "workspace/frontmatter.hpp"

namespace reme {
namespace {

// Of each phrase or session that was forgotten: whether it is here from before that, and from after.
struct Trace {
    bool is_old = false;
    bool is_new = false;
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
            if (!day || has(own, frontmatter.text("session_id")) || path == workspace.day_folder(*day) + ".md")
                continue;
            meet(text, frontmatter.text("session_id"),
                 [&](Instant time) { return *day <= context.clock.day_of(time); });
        }
    }

    std::map<std::string, Trace> phrases;
    std::map<std::string, Trace> sessions;

private:
    void meet(std::string_view text, const std::string& session, const std::function<bool(Instant)>& is_before) {
        const auto mark = [&](Trace& trace, Instant time) { (is_before(time) ? trace.is_old : trace.is_new) = true; };
        for (const auto& [phrase, time] : forgotten_.times_of_words(text)) mark(phrases[phrase], {time});
        if (const auto time = forgotten_.time_of_session(session)) mark(sessions[session], *time);
    }

    const Forgotten& forgotten_;
};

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
    for (const auto* found : {&traces.sessions, &traces.phrases}) {
        for (const auto& [name, trace] : *found) {
            ForgetRequest request{.confirmed = true, .is_echo = true};
            (found == &traces.sessions ? request.session : request.matching) = name;
            if (trace.is_old && trace.is_new)
                observer.warn(fmt::format(
                    "'{}' was forgotten on another machine, but has come up again since, so it stays here; see reme-memory forget",
                    name));
            if (trace.is_old && !trace.is_new) count += forget(request, context, observer).removals.empty() ? 0 : 1;
        }
    }
    skip_forgetting(context.workspace);
    return count;
}

}  // namespace reme
