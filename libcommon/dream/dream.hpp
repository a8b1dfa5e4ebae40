#pragma once
#include <optional>
#include <string>
#include <vector>

#include "base/observer.hpp"
#include "changes/apply.hpp"
#include "changes/unit.hpp"
#include "dream/backlog.hpp"
#include "dream/tagging.hpp"
#include "vectors/embedder.hpp"

namespace reme {

constexpr std::size_t default_max_units = 5;

// A dream says this once, and leaves a file of this name in the local state.
constexpr std::string_view foreign_text_mark = "foreign-text";
constexpr std::string_view foreign_text_notice =
    "some notes are in a language other than English and Chinese; search and remember work, but only a model can pick out what lasts";

struct DreamRequest {
    std::optional<Date> date;  // the window's last day; without one, every day up to today
    std::size_t days = 2;      // in the window
    std::optional<std::size_t> max_units;
    std::string hint;
    bool retry = false;  // what is parked
};

struct DreamReport {
    Strings notes_read;
    std::size_t units = 0;
    std::size_t deferred_units = 0;
    std::vector<Outcome> outcomes;
    std::vector<TaggedNote> tagged;
    Strings failures;         // their input stays pending
    std::size_t waiting = 0;  // changes held for review, by this run or an earlier one

    std::size_t count(Outcome::Status status) const;
};

// One run of the dream, or of one of its stages. What goes wrong with a part of the work is put in the report, and
// the rest goes on unless the model is down.
class Dream {
public:
    Dream(DreamContext context, DreamRequest request, Engine& engine, const Observer& observer);

    // All four stages, a day at a time and oldest first. With both a date and max_units it stops after one batch.
    void run();

    // One batch, from the oldest days that are pending. These two write nothing.
    std::vector<Unit> extract();
    std::vector<Change> integrate(const std::vector<Unit>& units);

    void apply(const std::vector<Change>& changes);
    void tag();

    const DreamReport& report() const { return report_; }

private:
    // Days that are read together: one, or for a model as many short ones as make a call.
    struct Span {
        std::vector<Date> days;
        std::vector<PendingNote> notes;
    };

    std::vector<Date> window() const;
    void open_backlog();
    bool may_write_caches() const;
    void embed_digest_for_judge();
    void for_each_span(const std::function<bool(const Span&)>& work);
    std::vector<Unit> extract_from(const std::vector<PendingNote>& notes);
    std::vector<Unit> extract_from(const Span& span);
    bool attempt(const Unit& unit, const std::function<void()>& work);
    std::vector<Change> propose(const std::vector<Unit>& units, const std::vector<PendingNote>& notes, Draft& draft);
    void split_if_due(const std::string& path, std::vector<Change>& changes, Draft& draft);
    void split_long_notes();
    bool clear_for_redo();
    void tell_of_foreign_text() const;
    void dream_backlog();
    void require_nothing_forgotten() const;
    bool dream_day(Date day, const Span& span, std::vector<Unit> units);
    void note_failure(const Error& error, const std::string& about, const Strings& blocks);
    void take_stock();
    void apply_batch(const std::vector<Change>& changes, const Draft* proposed);
    Draft next_draft();
    void with_draft(const std::function<void(Draft&)>& work);

    DreamContext context_;
    DreamRequest request_;
    Engine& engine_;
    const Observer& observer_;
    std::string run_id_;
    std::optional<Embedder> embedder_;
    std::optional<Strikes> strikes_;
    std::optional<Backlog> backlog_;
    std::optional<Draft> rehearsal_;             // in a dry run, the digest as it would be by now
    std::optional<BucketNotes> kept_;            // as the last draft had read them
    std::optional<std::size_t> forgotten_size_;  // when a run read the notes
    bool model_is_down_ = false;
    DreamReport report_;
};

}  // namespace reme
