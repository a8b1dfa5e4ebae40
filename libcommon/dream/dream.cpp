#include "dream/dream.hpp"

#include <span>

#include "base/hash.hpp"
#include "changes/placement.hpp"
#include "changes/redo.hpp"
#include "dream/catalog.hpp"
#include "dream/split.hpp"
#include "history/holds.hpp"
#include "judge/merge.hpp"
#include "secrets/redaction.hpp"
#include "vectors/embedding.hpp"
#include "vectors/local_embedder.hpp"
#include "vectors/meanings.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

// What the run has read may hold text that has been forgotten since. No Error, so that it passes the handlers for
// those.
struct Outdated : std::exception {};

// A model skims more than this from several days.
constexpr std::size_t span_bytes = 12000;

// Accounts for the new blocks of the day that no unit took.
void add_leftovers(Date day, const std::vector<PendingNote>& notes, std::vector<Unit>& units) {
    std::set<std::string> taken;
    for (const auto& unit : units) taken.insert(unit.blocks.begin(), unit.blocks.end());
    Unit rest{.day = day};
    for (const auto& pending : notes)
        for (const auto& block : pending.day == day ? pending.new_blocks() : Strings{})
            if (taken.insert(block).second) rest.blocks.push_back(block);
    if (!rest.blocks.empty()) units.push_back(std::move(rest));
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

Dream::Dream(DreamContext context, DreamRequest request, Engine& engine, const Observer& observer)
    : context_{std::move(context)},
      request_{std::move(request)},
      engine_{engine},
      observer_{observer},
      run_id_{context_.clock.today().text() + "-" + random_id().substr(0, 6)} {
    request_.hint = redact(request_.hint);
    if (auto embedder = local_embedder(context_.workspace)) {
        context_.meanings = std::make_shared<Meanings>(*embedder, observer.warn);
        embedder_ = std::move(embedder);
    }
}

// So that the judge finds its notes by meaning. The built-in one does not wait for those of the same run.
void Dream::embed_digest_for_judge() {
    if (!embedder_ || context_.dry_run || context_.meanings->has_failed()) return;
    try {
        embed_digest(context_.workspace, *embedder_, observer_);
    } catch (const Error& error) {
        context_.meanings->give_up(error);
    }
    if (!engine_.judge().input_bytes()) embedder_.reset();
}

void Dream::open_backlog() {
    Checkpoint checkpoint{context_.workspace};
    const Strings adopted = blocks_in_catalog(context_.workspace, checkpoint, observer_);
    if (context_.dry_run)
        checkpoint.assume_done(adopted);
    else if (!adopted.empty())
        with_history(context_, report_.outcomes, [&](History&) { checkpoint.mark_done(adopted); });
    strikes_.emplace(context_.workspace, "dream");
    backlog_.emplace(context_, std::move(checkpoint), request_.retry ? nullptr : &*strikes_);
}

std::vector<Date> Dream::window() const {
    auto days = backlog_->days();
    const Date last = request_.date.value_or(context_.clock.today());
    std::erase_if(days, [&](Date day) {
        return day > last || (request_.date && static_cast<std::size_t>(last.days - day.days) >= request_.days);
    });
    return days;
}

void Dream::note_failure(const Error& error, const std::string& about, const Strings& blocks) {
    model_is_down_ = model_is_down_ || is_outage(error);
    if (!is_outage(error) && !context_.dry_run && strikes_) strikes_->add(blocks);
    const bool parked = !is_outage(error) && !blocks.empty() && strikes_ && strikes_->is_parked(blocks.front());
    report_.failures.push_back(
        fmt::format("{} ({} {})", error.what(), about,
                    parked ? "has failed three times, and is parked until --retry" : "stays pending"));
}

// A run with nothing to do changes no byte.
bool Dream::may_write_caches() const { return !context_.dry_run && !report_.notes_read.empty(); }

// Until `work` returns false.
void Dream::for_each_span(const std::function<bool(const Span&)>& work) {
    Span span;
    std::size_t bytes = 0;
    bool going = true;
    for (const Date day : window()) {
        auto notes = backlog_->notes_of(day);
        if (notes.empty()) continue;
        std::size_t more = 0;
        for (const auto& pending : notes) more += pending.new_bytes();
        try {
            const std::size_t room = std::min(engine_.judge().input_bytes().value_or(0), span_bytes);
            if (!span.days.empty() && bytes + more > room) {
                going = work(std::exchange(span, {})) && !model_is_down_;
                bytes = 0;
            }
        } catch (const ModelUnavailable& error) {
            note_failure(error, context_.redo ? "the redo" : day.text(), {});
            going = false;
        }
        if (!going) break;
        bytes += more;
        span.days.push_back(day);
        std::move(notes.begin(), notes.end(), std::back_inserter(span.notes));
    }
    if (going && !span.days.empty()) work(span);
    if (going && !request_.date && !context_.redo && may_write_caches()) backlog_->remember_settled();
    report_.failures.insert(report_.failures.end(), backlog_->failures.begin(), backlog_->failures.end());
    for (const auto& [path, count] : backlog_->parked)
        observer_.warn(
            fmt::format("{}: {} parked after three failures; try again with --retry", path, counted(count, "line")));
}

// Without a model the days of a backlog follow within moments, so the digest is not read anew for each. A change is
// checked against the files when it is applied in any case.
Draft Dream::next_draft() {
    if (rehearsal_) return *rehearsal_;
    auto notes = std::exchange(kept_, std::nullopt);
    if (!notes) return Draft{context_};
    notes->reread_edited();
    return Draft{context_, std::move(*notes)};
}

void Dream::with_draft(const std::function<void(Draft&)>& work) {
    Draft draft = next_draft();
    work(draft);
    if (!rehearsal_ && !engine_.judge().input_bytes()) kept_ = draft.take_notes();
}

// If the notes fail together, each gets a try of its own.
std::vector<Unit> Dream::extract_from(const std::vector<PendingNote>& notes) {
    std::vector<Unit> units;
    if (model_is_down_) return units;
    require_nothing_forgotten();
    try {
        with_draft([&](Draft& draft) {
            units = engine_.judge().extract(notes, request_.hint, draft);
            if (draft.has_foreign_text) tell_of_foreign_text();
        });
        for (const auto& pending : notes) add_leftovers(pending.day, notes, units);
    } catch (const Error& error) {
        if (is_outage(error) || notes.size() == 1) {
            note_failure(error, is_outage(error) ? notes.front().day.text() : notes.front().note.path,
                         notes.front().new_blocks());
            return {};
        }
        for (const auto& pending : notes)
            for (auto& unit : extract_from(std::vector{pending})) units.push_back(std::move(unit));
    }
    return units;
}

std::vector<Unit> Dream::extract_from(const Span& span) {
    observer_.progress("reading the notes of " + span.days.front().text());
    for (const auto& pending : span.notes) add_once(report_.notes_read, pending.note.path);
    std::vector<Unit> units = extract_from(span.notes);
    std::stable_sort(units.begin(), units.end(), [](const Unit& a, const Unit& b) { return a.day < b.day; });
    return units;
}

std::vector<Unit> Dream::extract() {
    open_backlog();
    const std::size_t limit = request_.max_units.value_or(default_max_units);
    std::vector<Unit> units;
    for_each_span([&](const Span& span) {
        for (auto& unit : extract_from(span)) units.push_back(std::move(unit));
        return count_named(units) < limit;
    });
    report_.deferred_units = defer_beyond(units, limit).size();
    return units;
}

bool Dream::attempt(const Unit& unit, const std::function<void()>& work) {
    if (model_is_down_) return false;
    require_nothing_forgotten();
    try {
        observer_.progress("working on " + unit.name);
        work();
        return true;
    } catch (const Error& error) {
        note_failure(error, fmt::format("\"{}\"", unit.name), unit.blocks);
        return false;
    }
}

std::vector<Change> Dream::propose(const std::vector<Unit>& units, const std::vector<PendingNote>& notes,
                                   Draft& draft) {
    std::vector<Unit> named;
    Proposals proposals{named, notes, request_.hint,
                        [&](const Unit& unit, const auto& work) { return attempt(unit, work); }};
    auto& changes = proposals.changes;
    for (const auto& unit : units) {
        if (unit.name.empty()) {
            changes.push_back(skip_change("nothing that lasts", unit.blocks));
        } else {
            named.push_back(unit);
            draft.planned.insert(path_for(unit, draft));
        }
    }
    report_.units += named.size();
    if (!named.empty()) embed_digest_for_judge();
    if (!named.empty() || !notes.empty()) engine_.judge().relate(proposals, draft);
    for (auto& change : changes)
        std::erase_if(change.blocks, [&](const std::string& block) { return proposals.unfinished.contains(block); });

    Strings paths;
    for (const auto& change : changes)
        if (change.action != Action::skip) add_once(paths, change.path);
    for (const auto& path : paths) {
        require_nothing_forgotten();
        if (auto merge = merge_namesake(path, engine_.name(), draft)) changes.push_back(std::move(*merge));
        split_if_due(path, changes, draft);
    }
    return changes;
}

void Dream::split_if_due(const std::string& path, std::vector<Change>& changes, Draft& draft) {
    const auto mark = split_mark(path, draft);
    if (mark.empty() || model_is_down_ || !backlog_->is_due(mark)) return;
    backlog_->assume_done(mark);
    try {
        for (auto& move : split_note(path, engine_.judge(), draft)) changes.push_back(std::move(move));
        changes.push_back(skip_change("a long note was looked over", {mark}));
    } catch (const Error& error) {
        note_failure(error, "splitting " + path, {mark});
    }
}

// Those that an earlier run could not split.
void Dream::split_long_notes() {
    std::optional<Draft> draft;
    std::vector<Change> changes;
    for (const auto& path : context_.workspace.notes_under(context_.workspace.folders.digest)) {
        if (file_size(context_.workspace.root + "/" + path) <= outgrown_bytes || !bucket_of(context_.workspace, path))
            continue;
        if (!draft) draft = rehearsal_ ? *rehearsal_ : Draft{context_};
        split_if_due(path, changes, *draft);
    }
    if (!changes.empty()) apply_batch(changes, draft ? &*draft : nullptr);
}

void Dream::require_nothing_forgotten() const {
    if (forgotten_size_ && Forgotten{context_.workspace}.size() != forgotten_size_) throw Outdated{};
}

std::vector<Change> Dream::integrate(const std::vector<Unit>& units) {
    open_backlog();
    Draft draft{context_};
    return propose(units, {}, draft);
}

void Dream::take_stock() {
    if (context_.dry_run || !Repository::exists_at(context_.workspace.root)) return;
    const Repository repository{context_.workspace.root, context_.clock};
    report_.waiting = pending_holds(Log{repository}, context_.workspace).size();
}

void Dream::apply(const std::vector<Change>& changes) {
    apply_batch(changes, nullptr);
    take_stock();
}

void Dream::apply_batch(const std::vector<Change>& changes, const Draft* proposed) {
    if (context_.dry_run) {
        if (!rehearsal_) rehearsal_ = next_draft();
        for (auto& outcome : rehearse_changes(changes, *rehearsal_, proposed))
            report_.outcomes.push_back(std::move(outcome));
        return;
    }
    with_history(context_, report_.outcomes, [&](History& history) {
        apply_changes(changes, context_, history, run_id_, report_.outcomes, proposed);
    });
}

void Dream::tag() {
    try {
        report_.tagged = propose_tags(context_.workspace, may_write_caches() ? Access::write : Access::read, engine_);
    } catch (const Error& error) {
        note_failure(error, "tagging", {});
    }
    if (!report_.tagged.empty() && !context_.dry_run)
        with_history(context_, report_.outcomes, [&](History& history) {
            write_tags(report_.tagged, context_.workspace, history, engine_.name(), run_id_);
        });
}

// Returns whether the run goes on.
bool Dream::dream_day(Date day, const Span& span, std::vector<Unit> units) {
    const bool one_batch = request_.date && request_.max_units;
    if (!context_.dry_run && !units.empty()) {
        const Lock lock = State{context_.workspace}.lock_notes();
        refresh_day_index(context_.workspace, day);
    }
    while (!units.empty() && !model_is_down_) {
        auto later = request_.max_units ? defer_beyond(units, *request_.max_units - (one_batch ? report_.units : 0))
                                        : std::vector<Unit>{};
        const std::size_t before = report_.outcomes.size();
        with_draft([&](Draft& draft) { apply_batch(propose(units, span.notes, draft), &draft); });
        for (const auto& outcome : std::span{report_.outcomes}.subspan(before)) {
            if (outcome.status != Outcome::Status::refused || context_.dry_run) continue;
            strikes_->add(outcome.change.blocks);
            kept_.reset();  // somebody may have edited a note
        }
        report_.deferred_units = later.size();
        if (one_batch) return later.empty() && report_.units < *request_.max_units && !model_is_down_;
        units = std::move(later);
    }
    return !model_is_down_;
}

// A model's redo withdraws statements once their successors are in. The built-in judge makes the same ones again, so
// they go first. False if the run cannot go on.
bool Dream::clear_for_redo() {
    try {
        if (engine_.model() != nullptr) return true;
    } catch (const ModelUnavailable& error) {
        note_failure(error, "the redo", {});
        return false;
    }
    backlog_->redo_without_model();
    std::vector<PendingNote> notes;
    for (const Date day : window()) std::ranges::move(backlog_->notes_of(day), std::back_inserter(notes));
    Draft draft = next_draft();
    if (const auto changes = clearances(notes, draft); !changes.empty()) apply_batch(changes, &draft);
    return true;
}

void Dream::tell_of_foreign_text() const {
    const auto mark = State{context_.workspace}.local_file(foreign_text_mark);
    if (context_.dry_run || exists(mark)) return;
    observer_.warn(std::string{foreign_text_notice});
    write_file(mark, "");
}

void Dream::dream_backlog() {
    forgotten_size_ = Forgotten{context_.workspace}.size();
    kept_.reset();
    open_backlog();
    if (context_.redo && !clear_for_redo()) return;
    for_each_span([&](const Span& span) {
        auto units = extract_from(span);
        for (const Date day : span.days) {
            const auto end = std::find_if(units.begin(), units.end(), [&](const Unit& unit) { return unit.day > day; });
            const bool going = dream_day(day, span, {units.begin(), end});
            units.erase(units.begin(), end);
            if (going) continue;
            report_.deferred_units += count_named(units);
            return false;
        }
        return true;
    });
}

void Dream::run() {
    std::optional<Lock> lock;
    if (!context_.dry_run) {
        lock = State{context_.workspace}.lock("dream");
        with_history(context_, report_.outcomes, [](History& history) { history.commit_hand_edits(); });
    }
    for (bool done = false; !done;) {
        try {
            dream_backlog();
            done = true;
        } catch (const Outdated&) {
            observer_.progress("something has been forgotten, so the notes are read again");
        }
    }
    split_long_notes();
    if (!model_is_down_) tag();
    take_stock();
    if (!context_.dry_run && report_.count(Outcome::Status::applied) > 0) pack_repository(context_.workspace);
    if (!context_.dry_run) embed_in_background(context_.workspace);
}

}  // namespace reme
