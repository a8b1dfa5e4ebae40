#pragma once
#include "agenda/interest.hpp"

namespace reme {

// What to bring up on one day.
struct Agenda {
    struct Item {
        Interest topic;
        std::string why;  // it has its place, or is held back
    };

    Date day;
    std::vector<Item> items;  // the most pressing first
    std::vector<Item> suppressed;
    bool push = false;  // something is new or falls due, and so worth a notification
};

constexpr std::string_view beyond_limit = "Others come first";

struct AgendaRequest {
    std::size_t limit = 6;
    double min_confidence = 0.4;
    std::optional<std::string> project;  // leaves out the topics of other projects
    bool all = false;                    // what is snoozed or far off too
};

// A topic with a day is on it when it is new, and again from three days before; any other for as long as it is open.
Agenda make_agenda(const std::vector<Interest>& open, Date day, const AgendaRequest& request = {});

// Whether its day is near or past.
bool is_due(const Interest& topic, Date day);

// "due tomorrow", "3 days overdue"; empty if it has no day.
std::string due_text(const Interest& topic, Date day);

// An entry of the file's agenda, with templates for what its card lacks.
Value agenda_record(const Agenda::Item& item);

// For a person.
std::string format_item(const Agenda::Item& item, Date day);

}  // namespace reme
