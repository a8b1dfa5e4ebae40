#include "dialog/exports.hpp"

#include <map>

#include "base/pattern.hpp"

namespace reme {
namespace {

struct Node {
    const Value* message;
    std::string parent;
};

// From the root to this node. Each is taken once, so a cycle ends.
std::vector<const Value*> thread_to(std::string id, std::map<std::string, Node> nodes) {
    std::vector<const Value*> thread;
    while (auto found = nodes.extract(id)) {
        thread.push_back(found.mapped().message);
        id = found.mapped().parent;
    }
    std::reverse(thread.begin(), thread.end());
    return thread;
}

std::string newest_leaf(const std::map<std::string, Node>& nodes) {
    std::map<std::string, Node> leaves = nodes;
    for (const auto& [id, node] : nodes) leaves.erase(node.parent);
    const auto newest = std::max_element(leaves.begin(), leaves.end(), [](const auto& a, const auto& b) {
        return (*a.second.message)["create_time"].number() < (*b.second.message)["create_time"].number();
    });
    return newest == leaves.end() ? "" : newest->first;
}

// Typed or spoken. Of ChatGPT's markers, one for a name leaves the name, and the rest nothing.
std::string text_of_parts(const Value& parts) {
    static const Pattern marker{
        R"((?s)\x{E200}\w*entity\x{E202}([^\x{E201}]*)\x{E201}| ?\x{E200}(?:cite|filecite)[^\x{E201}]*\x{E201}|\x{E200}[^\x{E201}]*\x{E201}|[\x{E200}-\x{E206}])"};
    Strings texts;
    for (const auto& part : parts.items())
        texts.push_back((part["content_type"].text() == "audio_transcription" ? part["text"] : part).text());
    std::erase(texts, "");
    return marker.replace(join(texts, "\n\n"), [](const Pattern::Groups& found) {
        const Value entity = try_parse_json(found[1]).value_or(Value{});
        return entity.is_list() && entity.items().size() > 1 ? entity.items()[1].text() : entity["name"].text();
    });
}

Conversation read_chatgpt(const Value& record, const Clock& clock) {
    Conversation read{session_named("chatgpt", record[record.has("id") ? "id" : "conversation_id"].text())};
    if (record["is_do_not_remember"].boolean().value_or(false)) return read;
    const Value& mapping = record["mapping"];
    std::map<std::string, Node> nodes;
    for (std::size_t i = 0; i < mapping.keys().size(); ++i)
        nodes[mapping.keys()[i]] = {&mapping.items()[i]["message"], mapping.items()[i]["parent"].text()};
    const auto& current = record["current_node"].text();
    const Value* time = &record["create_time"];
    for (const Value* node : thread_to(nodes.contains(current) ? current : newest_leaf(nodes), nodes)) {
        const Value& message = *node;
        const auto& role = message["author"]["role"].text();
        if (!message["create_time"].is_null()) time = &message["create_time"];
        if ((role != "user" && role != "assistant") || !has(Strings{"", "all"}, message["recipient"].text()) ||
            !has(Strings{"text", "multimodal_text"}, message["content"]["content_type"].text()) ||
            message["metadata"]["is_visually_hidden_from_conversation"].boolean().value_or(false))
            continue;
        const auto text = text_of_parts(message["content"]["parts"]);
        if (auto said =
                spoken_message(role == "user" ? Role::user : Role::assistant, message["id"].text(), text, *time, clock))
            read.messages.push_back(std::move(*said));
    }
    return read;
}

// The list holds every branch, in the order of time.
Conversation read_claude_ai(const Value& record, const Clock& clock) {
    Conversation read{session_named("claude-ai", record["uuid"].text())};
    std::map<std::string, Node> nodes;
    std::string last;
    for (const auto& message : record["chat_messages"].items()) {
        auto id = message["uuid"].text().empty() ? std::to_string(nodes.size()) : message["uuid"].text();
        // A parent that the export lacks must not cut off all before it.
        const auto& parent = message["parent_message_uuid"].text();
        const bool is_root =
            !parent.empty() && parent == record["chat_messages"].items().front()["parent_message_uuid"].text();
        nodes[id] = {&message, is_root || nodes.contains(parent) ? parent : last};
        last = std::move(id);
    }
    for (const Value* node : thread_to(last, std::move(nodes))) {
        const Value& message = *node;
        if (auto said =
                spoken_message(message["sender"].text() == "human" ? Role::user : Role::assistant,
                               message["uuid"].text(), message[message["content"].items().empty() ? "text" : "content"],
                               (message.has("created_at") ? message : record)["created_at"], clock))
            read.messages.push_back(std::move(*said));
    }
    return read;
}

}  // namespace

std::optional<Conversation> read_exported(const Value& record, const Clock& clock) {
    if (record.has("mapping")) return read_chatgpt(record, clock);
    if (record.has("chat_messages")) return read_claude_ai(record, clock);
    return std::nullopt;
}

}  // namespace reme
