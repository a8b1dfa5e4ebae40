#include "hooks/events.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <csignal>
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/lock.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "hooks/consolidation.hpp"
#include "hooks/recording.hpp"
#include "hosts/provider.hpp"
#include "index/refresh.hpp"
#include "recall/brief.hpp"
#include "recall/recall.hpp"
#include "recall/rules.hpp"

namespace reme {
namespace {

struct Event {
    std::string name;
    std::string conversation;
    std::string transcript;
    std::string folder;
    std::string prompt;
    std::string source;  // of a SessionStart
    std::string error;   // of a tool that failed
    bool of_subagent = false;

    Place place() const { return {folder, {}, name == "SessionStart" && source == "startup"}; }
};

Event parse_event(std::string_view input) {
    const Value record = parse_leniently(decode_text(std::string{input})).value_or(Value{});
    const auto& own_transcript = record["agent_transcript_path"].text();
    Event event{record["hook_event_name"].text(),
                record["session_id"].text(),
                own_transcript.empty() ? record["transcript_path"].text() : own_transcript,
                record["cwd"].text(),
                record["prompt"].text(),
                record["source"].text(),
                record["error"].text()};
    if (event.name.empty()) throw Error{"this is no hook's input"};
    event.of_subagent = !record["agent_id"].text().empty() || !own_transcript.empty();
    if (event.of_subagent) event.conversation = record["agent_id"].text();
    if (!event.transcript.starts_with('/') || is_folder(event.transcript)) event.transcript.clear();
    if (event.folder.empty()) event.folder = current_folder();
    return event;
}

// The host waits for whoever holds its pipes, and kills a hook's group at a time-out.
void detach(const HostLink& link, const std::function<void()>& work) {
    make_own_folder(link.host);
    const Lock working = Lock::shared(work_lock(link.host));
    const pid_t child = fork();
    if (child < 0) throw_errno("start", "a process");
    if (child > 0) return;
    setsid();
    const int nothing = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
    // Each tool that it runs has that time, and is ended by it; this is for whatever else may hang.
    give_up_after(3 * link.options.background_seconds + 60);
    try {
        use_own_provider(link.host);
        if (chdir("/") == 0) work();
    } catch (const std::exception&) {
        link.log("hook_failed", 0, is_folder(link.root) || link.is_remote() ? "BackgroundWorkFailed" : "NoWorkspace");
    }
    _exit(0);
}

// What earlier conversations left undone: no hook runs after a crash or an interrupt, and no timer during sleep.
void catch_up(const HostLink& link, const Clock& clock) {
    if (link.options.records) Recording::sweep(link, clock);
    AlreadyShown::drop_old(link, clock.now());
    if (!link.is_remote() && !is_folder(link.root)) return;
    if (!link.is_remote())
        with_index(link.workspace(Access::read), Freshness::refresh, {}, [](Index& index) {
            index.combined({std::begin(all_areas), std::end(all_areas)});
        });
    consolidate_if_overdue(link, clock.now());
}

void record(const HostLink& link, const Event& event, const std::string& project, const Clock& clock) {
    const bool is_start = event.name == "SessionStart";
    const bool at_boundary =
        is_start || event.name == "SessionEnd" || event.name == "PreCompact" || event.name == "SubagentStop";
    const bool has_work = link.options.records && !event.transcript.empty() && (at_boundary || event.name == "Stop");
    // So that a tool which the agent calls in this turn can find the prompt.
    if (event.name == "UserPromptSubmit" && link.options.records && !event.transcript.empty())
        Recording{link, event.transcript}.enrol();
    if (!has_work && !is_start) return;
    detach(link, [&] {
        if (is_start && !link.is_remote() && is_folder(link.root))
            Places{link.workspace(Access::read)}.settle(event.place(), project);
        if (has_work) Recording{link, event.transcript}.advance(at_boundary, clock);
        if (is_start) catch_up(link, clock);
    });
}

// Whether the other of two hooks has just answered this very start. The caller holds the conversation's lock.
bool is_repeat(const HostLink& link, const Event& event) {
    constexpr std::int64_t moment = 3'000'000'000;
    if (event.conversation.empty()) return false;
    const auto file = own_file(link.host, "given/" + hash_id({event.conversation}) + ".start");
    const auto mark = fmt::format("{} {}", event.source, file_size(event.transcript));
    if (read_file_if_any(file) == mark && file_clock_nanoseconds() - file_times(file).modified < moment) return true;
    write_file(file, mark, Sync::no);
    return false;
}

std::string context_for(const HostLink& link, const Event& event, const std::string& project, const Clock& clock) {
    const bool is_prompt = event.name == "UserPromptSubmit";
    const bool is_fresh = event.name == "SessionStart" && event.source != "resume" && event.source != "fork";
    const bool is_failure = event.name == "PostToolUseFailure";
    if (!is_prompt && !is_fresh && !is_failure && event.name != "SubagentStart") return {};
    // With the plugin beside an installation, a host runs two of us at once.
    make_own_folder(link.host);
    const Lock alone{own_file(link.host, "given/" + hash_id({event.conversation}) + ".lock")};
    if (is_fresh && is_repeat(link, event)) return {};
    if (is_fresh) {
        AlreadyShown shown{link, event.conversation};
        shown.start_over(event.source == "compact");
        shown.save();
    }
    if (!link.options.recalls) {
        if (is_prompt) link.log("recall_disabled");
        return {};
    }
    try {
        const ConversationContext conversation{event.conversation, project, event.folder};
        if (is_failure) return recall_for_failure(link, conversation, event.error, clock);
        if (!is_prompt)
            return link.is_remote() ? "" : (is_fresh ? brief : brief_for_subagent)(link, conversation, clock);
        auto context = recall(link, conversation, event.prompt, clock);
        link.log(context.empty() ? "recall_empty" : "recall_found");
        return context;
    } catch (const Error&) {
        link.log("recall_failed", 0,
                 link.is_remote()       ? "ServiceFailed"
                 : is_folder(link.root) ? "SearchFailed"
                                        : "NoWorkspace");
        return {};
    }
}

std::string respond(const HostLink& link, const Event& event) {
    const HostOptions& own = link.options;
    if (event.of_subagent && own.root_agents_only && event.name != "SubagentStart") return {};
    const auto project = Places{Workspace{link.root}}.project_of(event.place());
    const bool is_off = own.why_off(project, event.folder).has_value();
    if (!event.transcript.empty() && event.name != "SubagentStart") {
        const Recording recording{link, event.transcript};
        // A fork copies its parent's turns, skipped ones too, and the others come by way of the parent.
        is_off || !own.records || event.source == "fork" ? recording.begin_skip() : recording.end_skip();
        if (own.is_unsafe && !is_off) recording.enrol();
        if (const auto size = file_size(event.transcript);
            size > 0 && event.name != "SessionStart" && (is_paused() || is_disabled()))
            detach(link, [&] { recording.pass_over(size, Clock{link.settings.timezone}); });
    }
    if (event.name == "Stop" && (is_off || !own.records)) link.log(is_off ? "capture_skipped" : "memory_disabled");
    if (is_off) return {};
    if (!own.problems.empty()) link.log("hook_failed", 0, "BadSetting");
    if (own.is_unsafe) return {};

    const Clock clock{link.settings.timezone};
    record(link, event, project, clock);
    give_up_after(own.request_seconds + 1);
    const auto context = context_for(link, event, project, clock);
    if (context.empty()) return {};
    Value answer = Value::map(
        {{"hookSpecificOutput", Value::map({{"hookEventName", event.name}, {"additionalContext", context}})}});
    if (!event.of_subagent && context.starts_with("<reme-rules>"))
        if (const auto news = news_of_rules(link, project); !news.empty()) answer.set("systemMessage", news);
    return to_json(answer) + "\n";
}

}  // namespace

std::string handle_event(const HostLink& link, std::string_view input) {
    std::string_view failure = "BadInput";
    try {
        const Event event = parse_event(input);
        failure = "CannotWrite";
        return respond(link, event);
    } catch (const std::exception&) {
        link.log("hook_failed", 0, failure);
        return {};
    }
}

void give_up_after(double seconds) {
    std::signal(SIGALRM, [](int) { _exit(0); });
    alarm(static_cast<unsigned>(seconds));
}

std::string work_lock(Host host) { return own_file(host, "work.lock"); }

}  // namespace reme
