#pragma once
#include <functional>
#include <span>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "judge/write_up.hpp"

namespace reme {

// A note with more than this of dreamt text is split, and no more than this of it is shown to a model.
constexpr std::size_t outgrown_bytes = 8000;

// The units of one batch, and the changes that are proposed for them.
struct Proposals {
    const std::vector<Unit>& units;
    const std::vector<PendingNote>& notes;  // that the units came from; a redo needs them
    const std::string& hint;

    // Runs the work on one unit, and reports a failure.
    std::function<bool(const Unit&, const std::function<void()>& work)> attempt;

    std::vector<Change> changes;
    std::set<std::string> unfinished;  // the blocks of the units that failed

    void work_on(const Unit& unit, const std::function<void()>& work) {
        if (!attempt(unit, work)) unfinished.insert(unit.blocks.begin(), unit.blocks.end());
    }
};

// Statements of a long note that belong in one of their own.
struct NotePart {
    std::string name;
    std::string description;
    std::vector<DigestNote::Statement> statements;
};

struct UntaggedNote {
    std::string path;
    DigestNote note;
};

// Answers two questions: what in these turns lasts, and how does a statement relate to those nearest to it? It only
// proposes. Whatever it answers goes through the same checks.
class Judge {
public:
    Judge() = default;
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;
    virtual ~Judge() = default;

    // As notes and commits record it.
    virtual std::string name() const = 0;

    // How much text one question may carry. Nothing for a judge that answers at once and at no cost.
    virtual std::optional<std::size_t> input_bytes() const = 0;

    // What lasts for the day, and of that what lasts for good. No unit has evidence of two days.
    virtual WriteUp write_up(const WriteUpRequest& request) = 0;
    virtual std::vector<Unit> extract(const std::vector<PendingNote>& notes, const std::string& hint, Draft& draft) = 0;

    // Whether each unit's evidence says the same as the digest, adds to it or replaces some of it. The draft takes each
    // proposed change into account.
    virtual void relate(Proposals& proposals, Draft& draft) = 0;

    // The upkeep of notes. `tag` gives a list for each note.
    virtual std::vector<NotePart> split(const std::string& path, const std::vector<DigestNote::Statement>& statements,
                                        Draft& draft) = 0;
    virtual std::vector<Strings> tag(std::span<const UntaggedNote> notes) = 0;
};

}  // namespace reme
