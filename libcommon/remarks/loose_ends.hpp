#pragma once
#include <optional>

#include "base/text.hpp"
#include "remarks/classifier.hpp"
#include "text/dates.hpp"

namespace reme {

// Something that a sentence leaves to be done or to be found out.
struct LooseEnd {
    enum class Kind : std::uint8_t { task, promise, plan, question };

    Kind kind = Kind::plan;
    std::string title;  // the speaker's own words, less their frame and their time: "Renew the certificate"
    std::optional<Period> due;
};

// Where a sentence stands.
enum class Occasion : std::uint8_t {
    own_note,
    conversation,  // whose questions are put to the other side
    work,          // a conversation in a project, where most plans are carried out on the spot
    assistant,
};

// The classifier says whether there is one, and the title is cut out of the sentence. An assistant leaves none.
std::optional<LooseEnd> loose_end_in(std::string_view sentence, Date day, Occasion occasion);
std::optional<LooseEnd> loose_end_in(std::string_view sentence, const Odds& odds, Date day, Occasion occasion);

// For the text beside a box to tick.
LooseEnd task_from(std::string_view text, Date day);

}  // namespace reme
