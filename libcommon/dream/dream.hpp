#pragma once
#include <optional>
#include <string>
#include <vector>

#include "base/observer.hpp"
#include "dream/apply.hpp"
#include "dream/checkpoint.hpp"
#include "dream/tagging.hpp"
#include "dream/unit.hpp"

namespace reme {

constexpr std::size_t default_max_units = 5;

struct DreamRequest {
    std::optional<Date> date;  // the window's last day; without one, every day up to today
    std::size_t days = 2;      // in the window
    std::optional<std::size_t> max_units;
    std::string hint;
};

struct DreamReport {
    Strings notes_read;
    std::size_t units = 0;
    std::size_t deferred_units = 0;
    std::vector<Outcome> outcomes;
    std::vector<TaggedNote> tagged;
    Strings failures;  // their input stays pending

    std::size_t count(Outcome::Status status) const;
};

// One run of the dream, or of one of its stages. What goes wrong with a part of the work is put in the report, and
// the rest goes on unless the model is down.
class Dream {
public:
    Dream(DreamSetting setting, DreamRequest request, Engine& engine, const Observer& observer);

    // All four stages, a day at a time and oldest first. With both a date and max_units it stops after one batch.
    void run();

    // One batch, from the oldest days that are pending. These two write nothing.
    std::vector<Unit> extract();
    std::vector<Change> integrate(const std::vector<Unit>& units);

    void apply(const std::vector<Change>& changes);
    void tag();

    const DreamReport& report() const { return report_; }

private:
    std::vector<Date> window() const;
    std::vector<Unit> extract_day(Date day, const Checkpoint& checkpoint, std::optional<Draft>& draft);
    std::vector<Change> propose(const std::vector<Unit>& units, Draft& draft);
    bool dream_batch(Date day, Checkpoint& checkpoint);
    void with_history(const std::function<void(History&)>& work);
    void note_failure(const Error& error, const std::string& about);

    DreamSetting setting_;
    DreamRequest request_;
    Engine& engine_;
    const Observer& observer_;
    std::string run_id_;
    std::optional<Draft> rehearsal_;  // in a dry run, the digest as it would be by now
    bool model_is_down_ = false;
    DreamReport report_;
};

}  // namespace reme
