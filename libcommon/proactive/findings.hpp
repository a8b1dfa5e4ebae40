#pragma once
#include <unordered_set>

#include "agenda/topics.hpp"
#include "model/model.hpp"
#include "proactive/jottings.hpp"

namespace reme {

// What a new jotting means for the topics.
struct Sighting {
    Interest topic;  // as this jotting has it, with the id of the topic that it is known to be about
    bool ends_it = false;
    const std::unordered_set<std::string>* rivals =
        nullptr;  // the quotes of its note's boxes, which are other tasks however alike
};

// The fields that follow from where it was found. A document is weaker evidence than the user's own words.
Interest found_in(const DayNote& note, const std::string& quote, double confidence);

// A topic that is open already keeps its id. One that was closed comes back only on later evidence, and one that was
// dismissed never.
void take_finding(const Sighting& finding, Topics& topics);

// Opens a topic for each new box, and closes those whose box is ticked or gone. Both engines leave boxes to this.
void follow_boxes(const std::vector<DayNote>& notes, Topics& topics, Date today);

// Plans, promises and questions in the new jottings, and what settles them.
void follow_extractively(const std::vector<DayNote>& notes, Topics& topics);

// Subjects that the notes return to on several days.
void follow_subjects(const std::vector<DayNote>& notes, Topics& topics);

// One call. `profile` tells the model who the user is.
std::vector<Sighting> find_by_model(const std::vector<DayNote>& notes, const Topics& topics, const std::string& profile,
                                    Date today, Model& model);

}  // namespace reme
