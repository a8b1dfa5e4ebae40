#pragma once
#include "dialog/message.hpp"

namespace reme {

// Sums up what an agent did in one turn. Of a tool's output it keeps only the line that tells of an error.
class TurnDeeds {
public:
    void edited(const std::string& path);
    void ran(const std::string& command, bool has_failed, std::string_view output);

    // By the id that the host gave it. One with no title keeps the title that it has.
    void set_task(const std::string& id, const std::string& title, bool is_done);
    void clear_tasks() { tasks_.clear(); }

    // Their texts, with paths relative to the folder. It then starts over.
    std::vector<std::pair<Deed, std::string>> take(const std::string& folder);

private:
    struct Failure {
        std::string command;
        std::string error;
        Strings since;  // the commands that have worked since
    };

    Strings edited_;
    Strings repairs_;
    std::vector<Failure> failures_;
    std::vector<std::pair<std::string, std::string>> tasks_;  // that are open
};

bool tells_of_error(std::string_view line);

// The first line of a command's output that tells of an error, redacted. Empty if none does.
std::string error_line_in(std::string_view output);

// The text of Deed::summary for a host's summary of a conversation. Empty if it names no goal.
std::string gist_of_summary(std::string_view summary);

// The error in the text of a Deed::repair. Empty for any other text.
std::string_view error_in_repair(std::string_view text);

// The items that a deed's text lists after one of these labels.
Strings items_under(std::string_view label, std::string_view text);
constexpr std::string_view edits_label = "Edited: ";
constexpr std::string_view goal_label = "Goal: ";
constexpr std::string_view open_label = "Still to do: ";

}  // namespace reme
