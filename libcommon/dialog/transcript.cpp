#include "dialog/transcript.hpp"

#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"

namespace reme {
namespace {

// Quotes inside a JSON string are escaped, so a quoted word that is found here is a key or a whole value.
bool holds(std::string_view line, std::string_view word) {
    return memmem(line.data(), line.size(), word.data(), word.size()) != nullptr;
}

// Nearly all of a transcript is tool traffic and bookkeeping, which is not worth parsing.
bool may_matter(std::string_view line) {
    if (holds(line, R"("payload")")) {
        if (holds(line, R"("session_meta")") || holds(line, R"("turn_context")")) return true;
        if (holds(line, R"("event_msg")"))
            return holds(line, R"(Message")") || holds(line, R"("user_message")") || holds(line, R"("agent_message")");
    }
    return holds(line, R"("uuid")") && !holds(line, R"("tool_use_id":)") &&
           (holds(line, R"("user")") || holds(line, R"("queued_command")") ||
            (holds(line, R"("assistant")") && (holds(line, R"("text")") || !holds(line, R"("tool_use")"))));
}

bool is_set(const Value& flag) { return flag.boolean().value_or(false); }

// A folder that is gone cannot say which project it was in, so the one above it, where the work began, stands for it.
bool has_moved(const std::string& from, const std::string& to) {
    return !to.empty() && to != from && (from.empty() || !is_under(to, from) || exists(to));
}

std::string text_in(const Value& content) {
    Strings parts{content.text()};
    for (const auto& block : content.items())
        if (ascii_lower(block["type"].text()) == "text") parts.push_back(block["text"].text());
    std::erase(parts, "");
    return join(parts, "\n\n");
}

// Without what the host or the editor put in the user's mouth.
std::string as_typed(const std::string& text) {
    static const Pattern by_host{
        R"(^\s*(?:<(?:local-command-\w+|bash-\w+|task-notification|hook_prompt|environment_context|turn_aborted)[ >]|\[Request interrupted by user))"};
    static const Pattern command{
        R"((?s)^\s*(?:<command-message>.*?)?<command-name>(.*?)</command-name>(?:.*<command-args>(.*)</command-args>)?)"};
    static const Pattern by_editor{R"((?s)<ide_\w+>.*?</ide_\w+>|\A.*## My request for Codex:)"};
    if (by_host.occurs_in(text)) return {};
    if (const auto found = command.find(text); !found.empty())
        return trim(found[2]).empty() ? "" : fmt::format("{} {}", found[1], trim(found[2]));
    return by_editor.replace(text, "");
}

}  // namespace

TranscriptReader::TranscriptReader(std::string_view name, bool with_subagents, const Clock& clock)
    : name_{file_stem(name)}, with_subagents_{with_subagents}, clock_{clock} {}

void TranscriptReader::read(std::string_view line) {
    if (!may_matter(line)) return;
    if (const auto record = parse_leniently(line)) record->has("payload") ? read_codex(*record) : read_claude(*record);
}

void TranscriptReader::read_claude(const Value& record) {
    const auto& type = record["type"].text();
    if (!record.has("uuid") || is_set(record["isMeta"]) || is_set(record["isCompactSummary"]) ||
        is_set(record["isApiErrorMessage"]) || record["message"]["model"].text() == "<synthetic>")
        return;
    is_of_subagent_ = is_set(record["isSidechain"]);
    const auto& session = record["sessionId"].text();
    place_.session = session_named("claude-code", session.empty() || is_of_subagent_ ? name_ : session);
    if (has_moved(place_.folder, record["cwd"].text())) place_.folder = record["cwd"].text();
    const Value& attachment = record["attachment"];
    if (type == "user" || type == "assistant")
        add(type == "user" ? Role::user : Role::assistant, record["uuid"].text(), record["message"]["content"], record);
    else if (type == "attachment" && attachment["type"].text() == "queued_command")
        add(Role::user, record["uuid"].text(), attachment["prompt"], record);
}

void TranscriptReader::read_codex(const Value& record) {
    const Value& payload = record["payload"];
    const auto& type = record["type"].text();
    // A fork repeats its parent's session_meta after its own.
    if (type == "session_meta" && place_.session.empty()) {
        place_ = {session_named("codex", payload["id"].text().empty() ? name_ : payload["id"].text()),
                  payload["cwd"].text(), payload["git"]["repository_url"].text()};
        is_of_subagent_ = payload["thread_source"].text() == "subagent" || payload["source"].has("subagent");
    }
    if (const auto& folder = payload["cwd"].text(); type == "turn_context" && has_moved(place_.folder, folder)) {
        place_.folder = folder;
        place_.remote.clear();
    }
    if (type != "event_msg") return;
    if (place_.session.empty()) place_.session = session_named("codex", name_);
    const bool is_item = payload["type"].text() == "item_completed";
    const Value& item = is_item ? payload["item"] : payload;
    const auto& kind = item["type"].text();
    const bool by_user = kind == "UserMessage" || kind == "user_message";
    if ((!by_user && kind != "AgentMessage" && kind != "agent_message") || item["phase"].text() == "commentary") return;
    // The older form has no ids, and those of the newer one may start again in each conversation.
    add(by_user ? Role::user : Role::assistant,
        hash_id({item["id"].text(), is_item ? payload["turn_id"].text() : record["timestamp"].text()}),
        item[is_item ? "content" : "message"], record);
}

void TranscriptReader::add(Role role, const std::string& id, const Value& content, const Value& record) {
    if (is_of_subagent_ && !with_subagents_) return;
    const auto text = text_in(content);
    if (text.empty()) return;
    auto message = spoken_message(is_of_subagent_ ? Role::assistant : role, id,
                                  role == Role::user ? as_typed(text) : text, record["timestamp"], clock_);
    if (!message) return;
    if (parts_.empty() || parts_.back().folder != place_.folder || parts_.back().session != place_.session)
        parts_.push_back(place_);
    parts_.back().messages.push_back(std::move(*message));
}

}  // namespace reme
