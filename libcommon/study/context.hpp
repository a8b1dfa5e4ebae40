#pragma once
#include "study/store.hpp"

namespace reme {

// What a tutor's prompt is given.

// MEMORY.md.
std::string format_snapshot(const StudyStore& store, const StudyGraphs& graphs, const std::string& plan, Language say);

// The points and errors that a question is about, and those points' errors. None if it is about nothing known.
std::vector<const Node*> recall_nodes(const StudyGraphs& graphs, std::string_view question);

// Inside <reme-context>, so that capture does not take it in again.
std::string format_recall(const std::vector<const Node*>& nodes, const StudyGraphs& graphs, Language say);

}  // namespace reme
