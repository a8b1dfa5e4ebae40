#pragma once
#include "study/graph.hpp"

namespace reme {

// All that is recorded of a learner. Reading it writes nothing.
struct StudyStore {
    explicit StudyStore(const Workspace& workspace);

    StudyGraphs graphs() const { return {days, edits}; }

    // Throws the first problem.
    void require_sound() const;

    // That of the last day.
    Language language(std::string_view language) const;

    std::map<Date, StudyDay> days;
    std::vector<GraphEdit> edits;
    std::size_t recorded_edits = 0;          // the rest were found in the graph files
    std::map<GraphKind, Value> graph_files;  // those that are sound or absent
    std::set<Date> damaged_days;
    Strings problems;
};

}  // namespace reme
