#include "dream/dream.hpp"

#include "base/hash.hpp"
#include "dream/by_model.hpp"
#include "dream/extractive/extract.hpp"
#include "dream/extractive/integrate.hpp"
#include "dream/placement.hpp"
#include "language/redaction.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

// Accounts for the new blocks that no unit took.
Unit leftovers(const std::vector<PendingNote>& notes, const std::vector<Unit>& units) {
    std::set<std::string> taken;
    for (const auto& unit : units) taken.insert(unit.blocks.begin(), unit.blocks.end());
    Unit rest;
    for (const auto& [note, is_new] : notes)
        for (std::size_t i = 0; i < is_new.size(); ++i)
            if (is_new[i] && taken.insert(note.blocks[i].id).second) rest.blocks.push_back(note.blocks[i].id);
    return rest;
}

std::size_t count_named(const std::vector<Unit>& units) {
    return static_cast<std::size_t>(
        std::count_if(units.begin(), units.end(), [](const Unit& unit) { return !unit.name.empty(); }));
}

}  // namespace

std::size_t DreamReport::count(Outcome::Status status) const {
    return static_cast<std::size_t>(std::count_if(outcomes.begin(), outcomes.end(),
                                                  [&](const Outcome& outcome) { return outcome.status == status; }));
}

Dream::Dream(DreamSetting setting, DreamRequest request, Engine& engine, const Observer& observer)
    : setting_{std::move(setting)},
      request_{std::move(request)},
      engine_{engine},
      observer_{observer},
      run_id_{setting_.clock.today().text() + "-" + random_id().substr(0, 6)} {
    request_.hint = redact(request_.hint);
}

std::vector<Date> Dream::window() const {
    auto days = days_with_notes(setting_.workspace);
    const Date last = request_.date.value_or(setting_.clock.today());
    std::erase_if(days, [&](Date day) {
        return day > last || (request_.date && static_cast<std::size_t>(last.days - day.days) >= request_.days);
    });
    return days;
}

void Dream::note_failure(const Error& error, const std::string& about) {
    model_is_down_ = model_is_down_ || dynamic_cast<const ModelUnavailable*>(&error) != nullptr;
    report_.failures.push_back(fmt::format("{} ({} stays pending)", error.what(), about));
}

std::vector<Unit> Dream::extract_day(Date day, const Checkpoint& checkpoint, std::optional<Draft>& draft) {
    std::map<std::string, std::vector<PendingNote>> by_project;
    for (auto& pending : pending_notes(setting_.workspace, day, checkpoint, report_.failures)) {
        add_once(report_.notes_read, pending.note.path);
        by_project[pending.note.project].push_back(std::move(pending));
    }
    std::vector<Unit> all;
    for (const auto& [project, notes] : by_project) {
        if (model_is_down_) break;
        if (!draft) draft.emplace(setting_);
        observer_.progress("reading the notes of " + day.text());
        try {
            Model* model = engine_.model();
            auto units = model != nullptr ? extract_by_model(notes, request_.hint, *model, *draft)
                                          : extract_units(notes, *draft);
            if (Unit rest = leftovers(notes, units); !rest.blocks.empty()) units.push_back(std::move(rest));
            all.insert(all.end(), units.begin(), units.end());
        } catch (const Error& error) {
            note_failure(error, day.text());
        }
    }
    return all;
}

std::vector<Unit> Dream::extract() {
    const std::size_t limit = request_.max_units.value_or(default_max_units);
    const Checkpoint checkpoint{setting_.workspace};
    std::optional<Draft> draft;
    std::vector<Unit> units;
    for (const Date day : window()) {
        if (count_named(units) >= limit) break;
        for (auto& unit : extract_day(day, checkpoint, draft)) units.push_back(std::move(unit));
    }
    report_.deferred_units = defer_beyond(units, limit);
    return units;
}

std::vector<Change> Dream::propose(const std::vector<Unit>& units, Draft& draft) {
    std::vector<Unit> named;
    std::vector<Change> changes;
    for (const auto& unit : units) {
        if (unit.name.empty()) {
            changes.push_back(skip_change("nothing that lasts", unit.blocks));
        } else {
            named.push_back(unit);
            draft.planned.insert(path_for(unit, draft));
        }
    }
    report_.units += named.size();
    if (named.empty()) return changes;

    Model* model = engine_.model();
    std::optional<ExtractiveIntegrator> extractive;
    if (model == nullptr) extractive.emplace(named, draft);
    std::set<std::string> unfinished;
    for (const auto& unit : named) {
        try {
            observer_.progress("working on " + unit.name);
            if (model_is_down_)
                unfinished.insert(unit.blocks.begin(), unit.blocks.end());
            else if (model != nullptr)
                changes.push_back(integrate_by_model(unit, request_.hint, *model, draft));
            else
                extractive->integrate(unit, changes);
        } catch (const Error& error) {
            note_failure(error, fmt::format("\"{}\"", unit.name));
            unfinished.insert(unit.blocks.begin(), unit.blocks.end());
        }
    }
    if (extractive) extractive->link_older_notes(changes);
    for (auto& change : changes)
        std::erase_if(change.blocks, [&](const std::string& block) { return unfinished.contains(block); });
    return changes;
}

std::vector<Change> Dream::integrate(const std::vector<Unit>& units) {
    Draft draft{setting_};
    return propose(units, draft);
}

// Every writer first finishes what an earlier one left.
void Dream::with_history(const std::function<void(History&)>& work) {
    History history{setting_.workspace, setting_.clock};
    finish_batch(setting_, history, report_.outcomes);
    work(history);
}

void Dream::apply(const std::vector<Change>& changes) {
    if (setting_.dry_run) {
        if (!rehearsal_) rehearsal_.emplace(setting_);
        for (auto& outcome : rehearse_changes(changes, *rehearsal_)) report_.outcomes.push_back(std::move(outcome));
    } else {
        with_history([&](History& history) { apply_changes(changes, setting_, history, run_id_, report_.outcomes); });
    }
}

void Dream::tag() {
    try {
        report_.tagged = propose_tags(setting_.workspace, engine_);
    } catch (const Error& error) {
        note_failure(error, "tagging");
    }
    if (!report_.tagged.empty() && !setting_.dry_run)
        with_history([&](History& history) {
            write_tags(report_.tagged, setting_.workspace, history, engine_.name(), run_id_);
        });
}

// Returns whether the day has more to give.
bool Dream::dream_batch(Date day, Checkpoint& checkpoint) {
    const std::size_t troubles = report_.failures.size() + report_.count(Outcome::Status::refused);
    std::optional<Draft> draft = rehearsal_;
    auto units = extract_day(day, checkpoint, draft);
    if (units.empty()) return false;
    const bool one_batch = request_.date && request_.max_units;
    if (one_batch || (request_.max_units && !setting_.dry_run))
        report_.deferred_units = defer_beyond(units, *request_.max_units - (one_batch ? report_.units : 0));
    apply(propose(units, *draft));
    if (setting_.dry_run) return false;

    const Lock lock = State{setting_.workspace}.lock_notes();
    refresh_day_index(setting_.workspace, day);
    checkpoint = Checkpoint{setting_.workspace};
    return report_.deferred_units > 0 && !one_batch &&
           troubles == report_.failures.size() + report_.count(Outcome::Status::refused);
}

void Dream::run() {
    std::optional<Lock> lock;
    if (!setting_.dry_run) {
        lock = State{setting_.workspace}.lock("dream");
        with_history([](History& history) { history.commit_hand_edits(); });
    }
    Checkpoint checkpoint{setting_.workspace};
    for (const Date day : window()) {
        while (dream_batch(day, checkpoint)) {
        }
        const bool batch_is_full =
            request_.date && request_.max_units && (report_.units >= *request_.max_units || report_.deferred_units > 0);
        if (model_is_down_ || batch_is_full) break;
    }
    if (!model_is_down_) tag();
    if (!setting_.dry_run && report_.count(Outcome::Status::applied) > 0) pack_repository(setting_.workspace);
}

}  // namespace reme
