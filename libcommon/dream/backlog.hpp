#pragma once
#include <map>
#include <string>
#include <vector>

#include "changes/checkpoint.hpp"
#include "changes/draft.hpp"
#include "index/scope.hpp"
#include "workspace/settled.hpp"
#include "workspace/strikes.hpp"

namespace reme {

// What is still to be dreamt, by day: daily notes, and the notes under dream.sources on their `date`, else today.
class Backlog {
public:
    // `strikes` is null to take parked blocks too.
    Backlog(const DreamContext& context, Checkpoint checkpoint, const Strikes* strikes);

    // Makes a redo pass over all but what an earlier release dreamt without a model.
    void redo_without_model() { has_model_ = false; }

    // That have any notes, oldest first.
    std::vector<Date> days() const;

    // In the order in which their conversations began.
    std::vector<PendingNote> notes_of(Date day);

    // After a pass over all the days: notes those with nothing to dream, so that the next need not read them.
    void remember_settled() { settled_.save(); }

    // For work other than blocks that is marked done in the same way.
    bool is_due(const std::string& mark) const;
    void assume_done(const std::string& mark) { checkpoint_.assume_done({mark}); }

    // What notes_of has come across: notes that cannot be read, and the number of parked blocks in others.
    Strings failures;
    std::map<std::string, std::size_t> parked;

private:
    bool is_done(const SourceBlock& block) const;
    Strings files_of(Date day) const;

    bool has_model_ = true;
    IgnoreRules ignored_;
    const DreamContext& context_;
    Checkpoint checkpoint_;
    const Strikes* strikes_;
    Forgotten forgotten_{context_.workspace};
    std::multimap<Date, std::string> further_;
    Settled settled_{context_.workspace, "days"};
    std::uint64_t settled_seed_ = 0;
};

}  // namespace reme
