#pragma once
#include "study/store.hpp"

namespace reme {

// What the reading verbs and jobs give. The text is empty if there is nothing.
struct StudyView {
    std::string text;
    std::vector<Value> records;
};

struct ViewRequest {
    Date today;
    std::optional<Date> day;  // later days are then left out of account
    std::string language;
};

// The day's reviews; if there are none, those of the next day that has some.
StudyView view_today(const StudyStore& store, const ViewRequest& request);

// By default the last day of study.
StudyView view_day(const StudyStore& store, const ViewRequest& request);

StudyView view_week(const StudyStore& store, const ViewRequest& request);
StudyView view_recall(const StudyStore& store, const ViewRequest& request, std::string_view question);
StudyView view_graph(const StudyStore& store, GraphKind kind, std::string_view format, bool with_archive);

}  // namespace reme
