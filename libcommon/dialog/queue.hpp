#pragma once
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "dialog/dialog.hpp"

namespace reme {

// The note of a session's day, found by its frontmatter.
std::optional<std::string> find_session_note(const Workspace& workspace, const std::string& session, Date day);

// A session's messages of one day.
struct SessionDay {
    Date day;
    std::vector<Message> messages;
    std::size_t written = 0;  // how many of them have been written up

    // The note reaches further than the state says: a run ended between the two.
    bool unconfirmed = false;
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

    // Records that all which read_days found is written up.
    void mark_settled();

private:
    void save() const;

    const Workspace& workspace_;
    std::string session_;
    std::string file_;
    std::map<Date, std::string> written_through_;
    std::size_t settled_bytes_ = 0;
    std::size_t read_bytes_ = 0;
};

}  // namespace reme
