#pragma once
#include <set>
#include "history/history.hpp"
#include "text/wording.hpp"

namespace reme {

// A learner's memory without a session, or without what passes the test. A day that loses anything is made again,
// extractively, from the input that is left; one that has none stored only loses the items that pass.
struct StudyForgetting {
    StudyForgetting(const Workspace& workspace, const std::string& session, TextTest holds_words);

    void carry_out(const Workspace& workspace, History& history, const Clock& clock) const;

    // Whether old versions of this file may hold what is forgotten, in other words.
    bool taints(const std::string& path) const;

    TextTest test;
    std::vector<FileContent> files;  // as they will be
    std::set<Date> days;
};

}  // namespace reme
