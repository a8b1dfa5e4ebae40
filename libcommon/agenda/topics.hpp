#pragma once
#include "agenda/interest.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// For how long a topic outlives its last evidence, its day and its snooze.
constexpr int carry_forward_days = 14;

struct ClosedTopic {
    enum class How : std::uint8_t { settled, done, dismissed };  // by a note, or by the user

    Interest topic;
    Date day;
    How how = How::settled;
};

// All topics, as daily/_proactive.yaml holds them.
struct Topics {
    std::vector<Interest> open;
    std::vector<ClosedTopic> closed;
    std::optional<Date> refreshed;

    Interest* find(std::string_view id);
    bool is_closed(std::string_view id) const;
    void close(const std::string& id, Date day, ClosedTopic::How how);

    // Drops what has run out. What the user closed is kept for good.
    void expire(Date day);
};

std::string topics_path(const Workspace& workspace);

// With what other programs have put in the interests files of the last two weeks. Throws, naming the line, if the file
// is damaged: it is never written over.
Topics load_topics(const Workspace& workspace, Date day);

// The caller holds the lock for notes.
void save_topics(const Workspace& workspace, const Topics& topics);

using TopicTest = std::function<bool(const Value& record)>;

// Takes the topics that pass the test out of every file that holds topics, for forgetting. Without `for_real` it only
// looks. Returns each file's path and the titles. The caller holds the lock for notes.
std::vector<std::pair<std::string, std::string>> erase_topics(const Workspace& workspace, const TopicTest& test,
                                                              bool for_real);

}  // namespace reme
