#include "dialog/message.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/pattern.hpp"
#include "secrets/redaction.hpp"
#include "secrets/seen.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

// Nothing for a role that is neither side of the conversation.
std::optional<Role> role_of(const Value& record) {
    static const WordSet users{"user human"};
    static const WordSet assistants{"assistant ai model bot agent"};
    static const WordSet others{"system developer tool function"};
    const auto role = ascii_lower(trim(record["role"].text()));
    if (users.contains(role)) return Role::user;
    if (assistants.contains(role)) return Role::assistant;
    if (others.contains(role)) return std::nullopt;
    if (role.empty()) throw Error{"a message needs a role, user or assistant"};
    throw Error{"'{}' is not a role; use user or assistant, and give a person's name under \"name\"",
                shorten(role, 30)};
}

std::string name_of(const Value& record) {
    static const WordSet not_people{"user human assistant ai model bot agent claude codex chatgpt gpt gemini copilot"};
    auto name = one_line(record["name"].text());
    const auto label = name + ": ";
    const auto speech = leading_speaker(label);
    return speech && speech->speaker.name == name && !not_people.contains(ascii_lower(name)) && redact(name) == name
               ? name
               : "";
}

std::string text_of(const Value& content) {
    static const WordSet spoken{"text input_text output_text"};
    if (content.is_map()) {
        const bool is_spoken = !content.has("type") || spoken.contains(ascii_lower(content["type"].text()));
        return is_spoken ? content["text"].text() : "";
    }
    Strings parts{content.text()};
    for (const auto& block : content.items()) parts.push_back(text_of(block));
    std::erase(parts, "");
    return join(parts, "\n\n");
}

std::optional<Instant> time_of(const Value& record, const Clock& clock) {
    for (const Value* fields : {&record, &record["metadata"]}) {
        for (const char* key :
             {"created_at", "time_created", "timestamp", "createdAt", "timeCreated", "created_time"}) {
            const auto& text = (*fields)[key].text();
            if (text.empty()) continue;
            // Some languages write the year 1 for "no time".
            constexpr std::int64_t year_9000 = 221'845'392'000;
            const auto time = clock.parse(text);
            if (time && time->seconds <= 0) continue;
            if (time && time->seconds < year_9000) return time;
            throw Error{"{}: '{}' is not a time such as 2026-03-02T09:15:00Z", key, shorten(text, 40)};
        }
    }
    return std::nullopt;
}

std::optional<Message> parse_message(const Value& record, const Clock* clock) {
    if (!record.is_map()) throw Error{"a message is a JSON object with a role and a content"};
    const auto role = role_of(record);
    if (!role) return std::nullopt;
    if (!record.has("content") && !record.has("tool_calls")) throw Error{"a message needs a content"};
    return Message{record["id"].text(),
                   {*role, name_of(record)},
                   text_of(record["content"]),
                   clock != nullptr ? time_of(record, *clock) : std::nullopt};
}

}  // namespace

void clean(Message& message) {
    static const Pattern injected{[] {
        std::string expression = "(?s)";
        // An opening tag on a line of its own that is never closed was cut short by the host.
        for (const char* tag : {"reme-context", "reme-rules", "reme-guidance", "system-reminder"})
            expression += fmt::format(R"(<{0}(?: [^>]*)?>.*?</{0}>|(?m:^)<{0}(?: [^>]*)?>\n.*\z|)", tag);
        return expression + R"((?m:^)<think(?:ing)?>.*?(?:</think(?:ing)?>|\z)|\x00|\x1b\[[0-9;]*m)";
    }()};
    message.text = trim(redact(injected.replace(decode_text(std::move(message.text)), ""), message.secrets));
}

std::string Message::key() const { return hash_id({id, role_name(speaker.role), text}); }

std::vector<Message> read_messages(const std::vector<JsonRecord>& records, const Clock& clock) {
    std::vector<Message> messages;
    const auto read = [&](const Value& record, const std::string& place) {
        try {
            auto message = parse_message(record, &clock);
            if (!message) return;
            message->is_too_large = message->text.size() > max_message_bytes;
            if (message->is_too_large)
                message->text = fmt::format("[skipped: larger than {} MiB]", max_message_bytes >> 20);
            clean(*message);
            if (!message->text.empty()) messages.push_back(std::move(*message));
        } catch (const Error& error) {
            throw Error{"{}: {}", place, error.what()};
        }
    };
    for (const auto& [record, place] : records) {
        const Value& wrapped = record["messages"];
        if (!wrapped.is_list()) read(record, place);
        for (std::size_t i = 0; wrapped.is_list() && i < wrapped.items().size(); ++i)
            read(wrapped.items()[i], fmt::format("{}: message {}", place, i + 1));
    }
    return messages;
}

void mask_secrets(std::vector<Message>& messages, SeenSecrets& seen) {
    Strings secrets;
    for (const auto& message : messages) secrets.insert(secrets.end(), message.secrets.begin(), message.secrets.end());
    seen.add(secrets);
    for (auto& message : messages) message.text = seen.mask(message.text);
}

Value to_stored_record(const Message& message, const Clock& clock) {
    const char* role = role_name(message.speaker.role);
    Value metadata = Value::map();
    if (message.day) metadata.set("reme_day", message.day->text());
    if (!message.project.empty()) metadata.set("reme_project", message.project);
    if (message.verbatim) metadata.set("reme_verbatim", true);
    if (message.is_too_large) metadata.set("reme_skipped", true);
    if (!message.parent.empty()) metadata.set("reme_parent", message.parent);
    if (message.is_brought_in) metadata.set("reme_brought_in", true);
    if (!message.branch.empty()) metadata.set("reme_branch", message.branch);
    if (message.deed) metadata.set("reme_deed", name_in(deed_names, message.deed));
    if (message.is_relayed) metadata.set("reme_relayed", true);
    Value content = Value::list();
    content.push(Value::map({{"type", "text"}, {"text", message.text}}));
    return Value::map({{"name", message.speaker.name.empty() ? role : message.speaker.name},
                       {"role", role},
                       {"content", content},
                       {"id", message.id},
                       {"created_at", clock.text(*message.time)},
                       {"metadata", metadata}});
}

std::optional<Message> from_stored_record(const Value& record, const Clock* clock) {
    try {
        auto message = parse_message(record, clock);
        if (!message) return std::nullopt;
        const Value& metadata = record["metadata"];
        message->day = Date::parse(metadata["reme_day"].text());
        message->project = metadata["reme_project"].text();
        message->verbatim = metadata["reme_verbatim"].boolean().value_or(false);
        message->is_too_large = metadata["reme_skipped"].boolean().value_or(false);
        message->parent = metadata["reme_parent"].text();
        message->is_brought_in = metadata["reme_brought_in"].boolean().value_or(false);
        message->branch = metadata["reme_branch"].text();
        message->deed = enum_named<Deed>(deed_names, metadata["reme_deed"].text());
        message->is_relayed = metadata["reme_relayed"].boolean().value_or(false);
        if (!message->day) clean(*message);
        return message;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace reme
