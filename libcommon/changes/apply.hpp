#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "history/history.hpp"

namespace reme {

struct Outcome {
    enum class Status : std::uint8_t { applied, held, unchanged, skipped, refused };

    Change change;
    Status status = Status::skipped;
    std::string reason;  // for being held or refused
    std::string commit;
    std::string diff;  // in a dry run
};

Value outcome_record(const Outcome& outcome);

std::vector<FileContent> contents_of(const EditedNotes& notes);

// Checks each change, writes it and commits it, or holds it on a branch for review. Then it marks as done the blocks of
// all that were not refused. The batch is journalled first, so the next writer can complete it after a crash. Outcomes
// are appended as they come, so that those before an error are not lost.
// A change that was checked in the `proposed` draft is checked again only if something has changed since.
void apply_changes(const std::vector<Change>& changes, const DreamContext& context, History& history,
                   const std::string& run, std::vector<Outcome>& outcomes, const Draft* proposed = nullptr);

// Takes the history's lock, and first finishes what earlier writers left and what people did with plain git.
void with_history(const DreamContext& context, std::vector<Outcome>& outcomes,
                  const std::function<void(History&)>& work);

// What apply_changes would do. Only the draft changes.
std::vector<Outcome> rehearse_changes(const std::vector<Change>& changes, Draft& draft, const Draft* proposed);

}  // namespace reme
