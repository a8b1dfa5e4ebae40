#pragma once
#include <set>
#include "history/history.hpp"
#include "language/wording.hpp"

namespace reme {

// A learner's memory without a session, or without what passes the test. A day that loses anything is made again,
// extractively, from the input that is left.
struct StudyForgetting {
    StudyForgetting(const Workspace& workspace, const std::string& session, const TextTest& test);

    void carry_out(const Workspace& workspace, History& history, const Clock& clock) const;

    std::vector<FileContent> files;  // as they will be
    std::set<Date> days;
};

}  // namespace reme
