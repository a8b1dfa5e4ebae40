#pragma once
#include "study/graph.hpp"

namespace reme {

struct Review {
    Date day;
    const Node* point = nullptr;
    const Node* needed_by = nullptr;  // if it is there as a prerequisite
    double recall = 1;                // the chance of it on that day
    bool is_repeat = false;
};

// The reviews of the seven days from `first`, in order. A point is due when its chance of recall is down to 90%, or 80%
// once it is mastered, and comes after those of its prerequisites that are not mastered. Later reviews assume that
// earlier ones go well.
std::vector<Review> plan_reviews(const StudyGraphs& graphs, Date first);

// The errors that still go with a point, the worst first.
std::vector<const Node*> errors_of(const Node& point, const StudyGraphs& graphs);

std::string reason_for(const Review& review, const StudyGraphs& graphs, Language say);
Value review_record(const Review& review, const StudyGraphs& graphs, Language say);

// The plan for the week after `last`, from the seven days that end with it.
std::string format_plan(const std::map<Date, StudyDay>& days, const StudyGraphs& graphs, Date last, Language say);

}  // namespace reme
