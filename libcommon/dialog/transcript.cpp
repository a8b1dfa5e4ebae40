#include "dialog/transcript.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "dialog/voices.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

// Nearly all of a transcript is tool traffic and bookkeeping, which is not worth parsing.
bool may_matter(std::string_view line) {
    if (holds(line, R"("payload")")) {
        if (holds(line, R"("session_meta")") || holds(line, R"("turn_context")") || holds(line, R"("compacted")"))
            return true;
        if (holds(line, R"("event_msg")"))
            return holds(line, R"(Message")") || holds(line, R"("user_message")") || holds(line, R"("agent_message")");
    }
    if (holds(line, R"("tool_use_id":)"))
        return holds(line, R"("answers")") || holds(line, R"("userFeedback")") || holds(line, "want to proceed with") ||
               holds(line, R"(},{"type":"text")") || holds(line, R"(}, {"type": "text")");  // typed while a tool ran
    return holds(line, R"("queue-operation")") ||
           (holds(line, R"("uuid")") &&
            (holds(line, R"("user")") || holds(line, R"("queued_command")") ||
             (holds(line, R"("assistant")") && (holds(line, R"("text")") || !holds(line, R"("tool_use")")))));
}

bool is_set(const Value& flag) { return flag.boolean().value_or(false); }

// A folder that is gone cannot say which project it was in, so the one above it, where the work began, stands for it.
bool has_moved(const std::string& from, const std::string& to) {
    return !to.empty() && to != from && (from.empty() || !is_under(to, from) || exists(to));
}

// What the user typed on turning a tool call down. Older versions have it only in the text that the model is given.
std::string reason_for_refusal(const Value& record) {
    static const Pattern refusal{
        R"((?s)^The user doesn't want to proceed with this tool use\..*?(?:the user said:|reason for the rejection:)\s*(.*))"};
    const auto& blocks = record["message"]["content"].items();
    if (record.has("userFeedback"))
        return record["feedbackTyped"].boolean().value_or(true) ? record["userFeedback"].text() : "";
    if (blocks.empty() || !is_set(blocks[0]["is_error"])) return {};
    const auto found = refusal.find(blocks[0]["content"].text());
    return found.empty() || found[1].starts_with("The user wants to ") ? "" : std::string{found[1]};
}

// Each answer to the agent's form, under its question as a quotation.
std::string answers_in(const Value& result) {
    Strings parts;
    for (const auto& question : result.has("questions") ? result["answers"].keys() : Strings{}) {
        Strings answer{join(result["answers"][question].texts(), ", ")};
        add_once(answer, result["annotations"][question]["notes"].text());
        std::erase(answer, "");
        if (!answer.empty()) parts.push_back(fmt::format("> {}\n\n{}", one_line(question), join(answer, "\n\n")));
    }
    return join(parts, "\n\n");
}

}  // namespace

TranscriptReader::TranscriptReader(std::string_view name, bool with_subagents, const Clock& clock)
    : name_{file_stem(name)}, with_subagents_{with_subagents}, clock_{clock} {}

void TranscriptReader::read(std::string_view line) {
    if (!may_matter(line) && !calls_.may_matter(line)) return;
    if (const auto record = parse_leniently(line)) record->has("payload") ? read_codex(*record) : read_claude(*record);
}

void TranscriptReader::read_claude(const Value& record) {
    const auto& type = record["type"].text();
    if (type == "queue-operation") return read_queue(record);
    if (!record.has("uuid") || is_set(record["isMeta"]) || is_set(record["isApiErrorMessage"]) ||
        record["message"]["model"].text() == "<synthetic>")
        return;
    is_of_subagent_ = is_set(record["isSidechain"]) || (record.has("teamName") && record.has("agentName"));
    const auto& session = record["sessionId"].text();
    here_.session = session_named("claude-code", session.empty() || is_of_subagent_ ? name_ : session);
    move_to(record["cwd"].text());
    branch_ = record["gitBranch"].text();
    const auto& id = record["uuid"].text();
    if (!is_of_subagent_) {
        calls_.read_claude(record["message"]["content"]);
        if (type == "assistant") last_ = {id, record["timestamp"].text()};
    }
    if (is_set(record["isCompactSummary"])) {
        add_summary(id, text_in(record["message"]["content"]), record);
    } else if (type == "assistant") {
        add_absorbed();
        add(Role::assistant, id, record["message"]["content"], record);
    } else if (type == "user" || record["attachment"]["type"].text() == "queued_command") {
        read_prompt(record);
    }
}

void TranscriptReader::read_prompt(const Value& record) {
    const bool is_queued = record.has("attachment");
    const Value& marks = is_queued ? record["attachment"] : record;
    const auto text = text_in(is_queued ? marks["prompt"] : marks["message"]["content"]);
    // This record stands for the rows of the queue that have the same words.
    const auto is_same = [&](const Value& row) {
        return !text.empty() && contains(text, text_in(row["content"])) &&
               (text.size() == text_in(row["content"]).size() || record.has("toolUseResult"));
    };
    std::erase_if(absorbed_, is_same);
    std::ranges::replace_if(queue_, is_same, Value{});
    if (is_queued) queued_texts_.push_back(text);
    if (!has(Strings{"", "human"}, marks["origin"]["kind"].text()) && !is_of_subagent_) return;

    add_absorbed();
    const auto& id = record["uuid"].text();
    if (const auto& blocks = record["message"]["content"].items(); !blocks.empty() && blocks[0].has("tool_use_id")) {
        Strings parts{answers_in(record["toolUseResult"]), reason_for_refusal(record)};
        for (const auto& block : blocks) parts.push_back(without_machinery(block["text"].text()));
        std::erase(parts, "");
        add(Role::user, id, join(parts, "\n\n"), record);
        return;
    }
    if (!is_queued && !without_machinery(text).empty()) add_deeds();
    if (Message* prompt = add(Role::user, id, text, record); prompt != nullptr && !is_queued && !is_of_subagent_) {
        prompt->parent = record["parentUuid"].text();
        prompt->is_brought_in = record.has("planContent");
    }
}

// What is typed while the agent works is enqueued. It is then dequeued, to be the next prompt, or taken back for
// editing, or removed and given to the agent at once. In the last case some versions keep no other record of it.
void TranscriptReader::read_queue(const Value& row) {
    const auto& operation = row["operation"].text();
    if (operation == "enqueue") return queue_.push_back(row);
    if (operation == "popAll") return queue_.clear();
    const auto text = text_in(row["content"]);
    const auto taken = std::ranges::find_if(
        queue_, [&](const Value& one) { return text.empty() || one.is_null() || text_in(one["content"]) == text; });
    const Value& said = taken == queue_.end() || !text.empty() ? row : *taken;
    if (operation == "remove" && has(Strings{"", "absorbed_mid_turn"}, row["reason"].text()) &&
        !has(queued_texts_, text_in(said["content"])))
        absorbed_.push_back(said);
    if (taken != queue_.end()) queue_.erase(taken);
}

// These rows name no folder, so they wait for a record that does.
void TranscriptReader::add_absorbed() {
    if (here_.session.empty()) return;
    for (const auto& row : std::exchange(absorbed_, {}))
        add(Role::user, hash_id({row["timestamp"].text(), text_in(row["content"])}), row["content"], row);
}

void TranscriptReader::move_to(const std::string& folder) {
    if (has_moved(here_.place.folder, folder)) here_.place = {folder, {}, here_.place.folder.empty() && !has_skipped_};
}

// They go before the reply that ends the turn, which so stays its last word.
void TranscriptReader::add_deeds() {
    const auto checkout =
        here_.place.folder.starts_with('/') ? find_checkout(normal_path(here_.place.folder)) : std::nullopt;
    for (const auto& [deed, text] : calls_.deeds.take(checkout ? checkout->root : here_.place.folder)) {
        Message* message =
            add(Role::assistant, hash_id({last_.id, text}), text, Value::map({{"timestamp", last_.time}}));
        if (message == nullptr) continue;
        message->deed = deed;
        auto& all = parts_.back().messages;
        if (Message* reply = all.size() > 1 ? &all[all.size() - 2] : nullptr;
            reply != nullptr && reply->speaker.role == Role::assistant && !reply->deed)
            std::swap(*reply, *message);
    }
}

void TranscriptReader::add_summary(const std::string& id, std::string_view summary, const Value& record) {
    if (Message* message = add(Role::assistant, id, gist_of_summary(summary), record)) message->deed = Deed::summary;
}

std::vector<Conversation> TranscriptReader::take() {
    add_deeds();
    add_absorbed();
    return std::exchange(parts_, {});
}

void TranscriptReader::read_codex(const Value& record) {
    const Value& payload = record["payload"];
    const auto& type = record["type"].text();
    // A fork repeats its parent's session_meta after its own.
    if (type == "session_meta" && here_.session.empty()) {
        here_ = {session_named("codex", payload["id"].text().empty() ? name_ : payload["id"].text()),
                 {payload["cwd"].text(), payload["git"]["repository_url"].text(), true}};
        branch_ = payload["git"]["branch"].text();
        is_of_subagent_ = payload["thread_source"].text() == "subagent" || payload["source"].has("subagent");
    }
    if (type == "turn_context") move_to(payload["cwd"].text());
    if (type != "event_msg" && type != "response_item" && type != "compacted") return;
    if (here_.session.empty()) here_.session = session_named("codex", name_);
    const auto& time = record["timestamp"].text();
    if (type == "compacted") return add_summary(hash_id({type, time}), payload["message"].text(), record);
    if (!is_of_subagent_) calls_.read_codex(payload);
    if (type != "event_msg") return;
    const bool is_item = payload["type"].text() == "item_completed";
    const Value& item = is_item ? payload["item"] : payload;
    const auto& kind = item["type"].text();
    const bool by_user = kind == "UserMessage" || kind == "user_message";
    if ((!by_user && kind != "AgentMessage" && kind != "agent_message") || item["phase"].text() == "commentary") return;
    if (by_user) add_deeds();
    last_ = {hash_id({here_.session, time}), time};
    // The older form has no ids, and those of the newer one may start again in each conversation.
    add(by_user ? Role::user : Role::assistant,
        hash_id({item["id"].text(), is_item ? payload["turn_id"].text() : record["timestamp"].text()}),
        item[is_item ? "content" : "message"], record);
}

Message* TranscriptReader::add(Role role, const std::string& id, const Value& content, const Value& record) {
    const auto text = text_in(content);
    if (text.empty() || (is_of_subagent_ && !with_subagents_)) return nullptr;
    auto message = spoken_message(is_of_subagent_ ? Role::assistant : role, id,
                                  role == Role::user ? without_machinery(text) : text, record["timestamp"], clock_);
    if (!message) return nullptr;
    if (parts_.empty() || parts_.back().place.folder != here_.place.folder || parts_.back().session != here_.session)
        parts_.push_back(here_);
    if (branch_ != "HEAD") message->branch = redact(branch_);
    return &parts_.back().messages.emplace_back(std::move(*message));
}

}  // namespace reme
