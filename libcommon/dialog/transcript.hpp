#pragma once
#include "dialog/conversation.hpp"
#include "dialog/tool_calls.hpp"

namespace reme {

// Reads the lines of a transcript of Claude Code or Codex, and keeps what the user and the assistant said, and the
// agent's deeds. Whatever it does not know is passed over, since neither format is a stable one.
class TranscriptReader {
public:
    // `name` is the file's, which stands in for an id. A subagent's task counts as an assistant's words.
    TranscriptReader(std::string_view name, bool with_subagents, const Clock& clock);

    void read(std::string_view line);

    // The lines that come next do not follow those before.
    void skip() { has_skipped_ = true; }

    // What has been read since the last call, divided where the folder changed.
    std::vector<Conversation> take();

    bool is_of_subagent() const { return is_of_subagent_; }

private:
    void read_claude(const Value& record);
    void read_prompt(const Value& record);
    void read_queue(const Value& row);
    void add_absorbed();
    void add_deeds();
    void add_summary(const std::string& id, std::string_view summary, const Value& record);
    void move_to(const std::string& folder);
    void read_codex(const Value& record);
    Message* add(Role role, const std::string& id, const Value& content, const Value& record);

    std::string name_;
    bool with_subagents_;
    const Clock& clock_;
    Conversation here_;  // of the line being read, with no messages
    std::string branch_;
    ToolCalls calls_;
    struct {
        std::string id;
        std::string time;
    } last_;  // record of the turn, which its deeds go by
    bool has_skipped_ = false;
    bool is_of_subagent_ = false;
    std::vector<Conversation> parts_;
    std::vector<Value> queue_;     // null for a row that has a record of its own
    std::vector<Value> absorbed_;  // rows that were given to the agent in mid-turn
    Strings queued_texts_;         // that have such a record
};

}  // namespace reme
