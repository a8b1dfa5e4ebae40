#pragma once
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dialog/dialog.hpp"

namespace reme {

// Set in a session's note that another one follows.
constexpr std::string_view full_field = "is_full";

// The last note of a session's day, found by its frontmatter.
std::optional<std::string> find_session_note(const Workspace& workspace, const std::string& session, Date day);

// A session's messages of one day.
struct SessionDay {
    Date day;
    std::vector<Message> messages;
    std::size_t written = 0;  // how many of them have been written up

    // The note reaches further than the state says: a run ended between the two.
    bool unconfirmed = false;

    // The places of the messages that were passed over after three failures. They count as written.
    std::vector<std::size_t> parked;
};

// How far a session's dialog has been written up. The note's frontmatter says so; the state also covers messages that
// gave no note, and notes that the user has since deleted.
class Queue {
public:
    Queue(const Workspace& workspace, std::string session);

    // True if nothing can be pending. It does not read the dialog.
    bool is_settled() const;

    // Oldest first.
    std::vector<SessionDay> read_days(const Clock& clock);

    void mark_written(Date day, const Message& last);

    void set_parked(std::span<const Message> messages, bool parked);
    // Of messages that were too large to store.
    std::size_t skipped_count() const { return skipped_; }
    std::size_t parked_count() const { return parked_.size(); }

    // For a dialog that has lost messages: the last of each day that is written up, if any is.
    void rewind(const std::map<Date, std::string>& written_through, const Strings& lost);

    // Records that all which read_days found is written up.
    void mark_settled();

private:
    void save() const;

    const Workspace& workspace_;
    std::string session_;
    std::string file_;
    std::map<Date, std::string> written_through_;
    Strings parked_;
    std::size_t settled_bytes_ = 0;
    std::size_t read_bytes_ = 0;
    std::size_t skipped_ = 0;
};

// Those with messages that wait, are parked or were skipped. If there are any, a writer notes the others, so that they
// are not read again.
Strings sessions_to_look_at(const Workspace& workspace, Access access);

}  // namespace reme
