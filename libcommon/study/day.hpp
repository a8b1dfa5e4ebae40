#pragma once
#include "study/item.hpp"
#include "study/language.hpp"

namespace reme {

// One day of study, as its JSON holds it. New input is added to it, and never replaces it.
struct StudyDay {
    Date date;
    std::vector<Item> points;
    std::vector<Item> errors;
    std::string summary;  // these two as a model or a person wrote them; empty if they follow from the items
    Strings suggestions;
    std::string engine;
    Strings through;          // the id of the last message that it has taken in, on each machine
    std::size_t results = 0;  // that it has taken in
    Value stored;             // null if there is no file

    std::vector<Item>& items(GraphKind kind) { return kind == GraphKind::knowledge ? points : errors; }
    const std::vector<Item>& items(GraphKind kind) const { return kind == GraphKind::knowledge ? points : errors; }
};

// An empty day if there is no file. Throws if it is damaged.
StudyDay read_study_day(const Workspace& workspace, Date date);

// The fields of a day's JSON, or of a model's reply.
StudyDay study_day_of(const Value& record, Date date);

void add_to_day(StudyDay& day, const StudyDay& more);

// The configured language, else that of the labels.
Language tongue_of(const StudyDay& day, std::string_view language);

Value day_record(const StudyDay& day, Language say);
std::string format_day(const StudyDay& day, Language say);

// A heading and a list.
std::string format_section(std::string_view title, const Strings& lines, Language say);

// "3 of 4 right"; empty with no answers.
std::string format_tally(std::size_t right, std::size_t wrong, Language say);

}  // namespace reme
