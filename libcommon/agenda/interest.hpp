#pragma once
#include "base/value.hpp"
#include "text/dates.hpp"

namespace reme {

// How a host might bring a topic up. Empty fields have templates.
struct Card {
    std::string scenario;
    std::string opener;
    std::string next_action;
    Strings preconditions;
    std::string delivery;
};

// A topic of interests.yaml.
struct Interest {
    enum class Kind : std::uint8_t { follow_up, interest_extend };
    enum class Shape : std::uint8_t { other, task, question };  // a task has a box to tick

    std::string id;
    std::string title;
    std::string reason;
    Kind kind = Kind::follow_up;
    double confidence = 0.5;
    Date first_seen;
    Date last_evidence_at;
    std::string evidence;
    Strings paths;
    Shape shape = Shape::other;
    std::string quote;
    std::string project;
    std::optional<Period> due;
    std::optional<Date> snoozed_until;
    Card card;
};

// The id that a new topic of this title gets. It keeps it when it is reworded.
std::string interest_id(std::string_view title);

// Nothing for a record without a title or a reason. Missing days are `day`.
std::optional<Interest> read_interest(const Value& record, Date day);
Card read_card(const Value& record);

// With the fields that every reader of the format knows, and then ours.
Value interest_record(const Interest& topic);
Value card_record(const Card& card);

}  // namespace reme
