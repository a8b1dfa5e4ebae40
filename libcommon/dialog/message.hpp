#pragma once
#include <optional>
#include <string>
#include <vector>

#include <array>
#include "base/clock.hpp"
#include "base/json.hpp"
#include "workspace/speaker.hpp"

namespace reme {

class SeenSecrets;

// What ReMe notes of an agent's work, beside its words. Such a message is the assistant's.
enum class Deed : std::uint8_t {
    edits,    // the files of one turn
    repair,   // a command that worked after another had failed
    tasks,    // that its own list left open
    summary,  // what the host's compaction gave as the goal, and as still to do
};
constexpr std::array<std::string_view, 4> deed_names{"edits", "repair", "tasks", "summary"};

struct Message {
    std::string id;  // the host's, if it gave one; a stored message always has one
    Speaker speaker;
    std::string text;
    std::optional<Instant> time;
    std::optional<Date> day;  // whose note it belongs in; fixed when we store it, so absent if another program did
    std::string project;
    bool verbatim = false;      // to be kept as it is, by no engine's judgement
    Strings secrets;            // that were taken out of the text; they are never stored
    bool is_too_large = false;  // and so its text only says that it was skipped

    // The host's marks on a prompt:
    std::string parent;          // what it follows
    bool is_brought_in = false;  // as a plan is that the user approved

    std::string branch;  // that was checked out
    std::optional<Deed> deed;
    bool is_relayed = false;  // an agent handed it in, so nothing shows that the user typed it

    // Tells messages apart even where a host uses an id twice.
    std::string key() const;
};

// Takes secrets, colour codes, reasoning and injected context out of its text.
void clean(Message& message);

// Reads {role, content} records, or one {messages: [...]}. Only what the user and the assistant said is kept: no tool
// traffic, reasoning, system text or recalled memory, and no secrets. A malformed record is an error that names it.
std::vector<Message> read_messages(const std::vector<JsonRecord>& records, const Clock& clock);

// Adds the secrets that these messages gave to `seen`, and masks all that it knows wherever they come again.
void mask_secrets(std::vector<Message>& messages, SeenSecrets& seen);

// A line of a dialog file.
Value to_stored_record(const Message& message, const Clock& clock);
// Without a clock its time is not read.
std::optional<Message> from_stored_record(const Value& record, const Clock* clock);

}  // namespace reme
