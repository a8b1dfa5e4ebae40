#include "proactive/refresh.hpp"

#include <map>
#include <set>

#include "agenda/interests_file.hpp"
#include "base/json.hpp"
#include "proactive/findings.hpp"
#include "secrets/redaction.hpp"
#include "statements/digest_note.hpp"
#include "workspace/strikes.hpp"

namespace reme {
namespace {

constexpr std::string_view seen_file = "proactive.json";
constexpr int longest_absence_days = 90;
constexpr std::size_t profile_bytes = 1500;

// The jottings that have been read, by day. It is saved after the topics, and reading one twice does no harm.
class Seen {
public:
    explicit Seen(const Workspace& workspace) : file_{State{workspace}.local_file(seen_file)} {
        const Value stored = read_record_file(file_);
        for (const auto& day : stored.keys())
            for (const auto& id : stored[day].texts()) days_[day].insert(id);
    }

    void mark_old(DayNote& note) const {
        // An undated note moves to each day on which it is saved.
        const auto [first, last] =
            note.is_elsewhere ? std::pair{days_.begin(), days_.end()} : days_.equal_range(note.day.text());
        for (auto& jotting : note.jottings)
            jotting.is_new =
                std::none_of(first, last, [&](const auto& day) { return day.second.contains(jotting.id); });
    }

    void add(const std::vector<DayNote>& notes, Date today) {
        if (notes.empty()) return;
        for (const auto& note : notes)
            for (const auto& jotting : note.jottings) days_[note.day.text()].insert(jotting.id);
        days_.erase(days_.begin(), days_.lower_bound((today - 2 * longest_absence_days).text()));
        Value stored = Value::map();
        for (const auto& [day, ids] : days_) stored.set(day, Strings(ids.begin(), ids.end()));
        write_file(file_, to_json(stored));
    }

private:
    std::string file_;
    std::map<std::string, std::set<std::string>> days_;
};

std::string profile_of(const Workspace& workspace) {
    std::string profile;
    for (const auto& path : workspace.notes_under(workspace.folders.digest + "/personal")) {
        for (const auto& statement : DigestNote{workspace.read_text(path).value_or("")}.statements())
            profile += statement.text + " ";
        if (profile.size() > profile_bytes) break;
    }
    return shorten(redact(profile), profile_bytes);
}

class Refresh {
public:
    Refresh(const Workspace& workspace, Date day, const Clock& clock, const Observer& observer)
        : workspace_{workspace}, day_{day}, clock_{clock}, observer_{observer} {}

    RefreshReport run(Engine& engine) {
        const Topics before = load_topics(workspace_, day_);
        read_notes(before);
        update([&](Topics& topics) { follow_boxes(notes_, topics, day_); });
        try {
            if (report_.notes_read > 0) engine.model() != nullptr ? ask(*engine.model()) : extract();
        } catch (const Error& error) {
            report_.failures.emplace_back(error.what());
        }
        update([&](Topics& topics) {
            if (report_.failures.empty()) topics.refreshed = std::max(topics.refreshed.value_or(day_), day_);
            topics.expire(day_);
            write_interests(workspace_, report_.agenda = make_agenda(topics.open, day_), clock_, observer_.warn);
            for (const auto& topic : topics.open)
                if (std::none_of(before.open.begin(), before.open.end(),
                                 [&](const auto& old) { return old.id == topic.id; }))
                    report_.opened.push_back(topic);
            for (const auto& topic : before.open)
                if (topics.is_closed(topic.id)) report_.settled.push_back(topic);
        });
        return std::move(report_);
    }

private:
    // Older days are read too where a task's box is.
    void read_notes(const Topics& topics) {
        std::set<Date> days;
        const Date first =
            std::clamp(topics.refreshed.value_or(day_), day_ - longest_absence_days, day_ - carry_forward_days + 1);
        for (Date day = first; day <= day_; day = day + 1) days.insert(day);
        std::set<std::string> with_tasks;
        for (const auto& topic : topics.open) {
            if (topic.shape != Interest::Shape::task) continue;
            with_tasks.insert(topic.evidence);
            if (const auto day = workspace_.day_of(topic.evidence)) days.insert(*day);
        }
        for (const Date day : days) std::ranges::move(read_day(workspace_, day), std::back_inserter(notes_));
        std::ranges::move(read_tasks_elsewhere(workspace_, {first, day_}, with_tasks, clock_),
                          std::back_inserter(notes_));
        std::ranges::stable_sort(notes_, {}, &DayNote::day);
        for (auto& note : notes_) {
            seen_.mark_old(note);
            if (std::ranges::any_of(note.jottings, &Jotting::is_new)) ++report_.notes_read;
        }
    }

    // The topics are read afresh, since the user may have answered one while a model was thinking.
    void update(const std::function<void(Topics&)>& change) const {
        const Lock lock = State{workspace_}.lock_notes();
        Topics topics = load_topics(workspace_, day_);
        change(topics);
        save_topics(workspace_, topics);
    }

    void extract() {
        update([&](Topics& topics) {
            follow_extractively(notes_, topics);
            follow_subjects(notes_, topics);
        });
        seen_.add(notes_, day_);
    }

    // The new jottings that are not boxes, in batches of about so many bytes.
    std::vector<std::vector<DayNote>> batches(std::size_t limit) const {
        std::vector<std::vector<DayNote>> all;
        std::size_t bytes = limit;
        for (auto note : notes_) {
            seen_.mark_old(note);
            for (auto& jotting : std::exchange(note.jottings, {})) {
                if (!jotting.is_new || jotting.box != Jotting::Box::none || strikes_.is_parked(jotting.id)) continue;
                const auto whole = jotting.text;
                for (const auto piece : split_by_size(whole, limit)) {
                    if ((bytes += piece.size()) > limit) {
                        all.emplace_back();
                        bytes = piece.size();
                    }
                    if (all.back().empty() || all.back().back().path != note.path) all.back().push_back(note);
                    jotting.text = piece;
                    all.back().back().jottings.push_back(jotting);
                }
            }
        }
        return all;
    }

    void ask(Model& model) {
        const auto profile = profile_of(workspace_);
        model.fit(model.input_bytes(), [&](std::size_t limit) {
            for (const auto& batch : batches(limit)) {
                observer_.progress("looking for loose ends in " + batch.front().path);
                const auto findings = findings_in(batch, profile, model);
                update([&](Topics& topics) {
                    for (const auto& finding : findings) take_finding(finding, topics);
                });
                seen_.add(batch, day_);
            }
        });
        seen_.add(notes_, day_);
    }

    std::vector<Sighting> findings_in(const std::vector<DayNote>& batch, const std::string& profile, Model& model) {
        try {
            return find_by_model(batch, load_topics(workspace_, day_), profile, day_, model);
        } catch (const Error& error) {
            Strings ids;
            for (const auto& note : batch)
                for (const auto& jotting : note.jottings) ids.push_back(jotting.id);
            if (is_outage(error) || dynamic_cast<const TooLong*>(&error) != nullptr) throw;
            strikes_.add(ids);
            if (!strikes_.is_parked(ids.front())) throw;
            throw Error{"{} (after three failures, the lines from {} on are passed over until they are edited)",
                        error.what(), batch.front().path};
        }
    }

    const Workspace& workspace_;
    Date day_;
    const Clock& clock_;
    const Observer& observer_;
    Lock lock_ = State{workspace_}.lock("proactive");
    Seen seen_{workspace_};
    Strikes strikes_{workspace_, "proactive"};
    std::vector<DayNote> notes_;
    RefreshReport report_;
};

}  // namespace

RefreshReport refresh_interests(const Workspace& workspace, Date day, Engine& engine, const Clock& clock,
                                const Observer& observer) {
    if (day > clock.today()) throw Error{"{} is still ahead; read --date shows what it will bring", day.text()};
    return Refresh{workspace, day, clock, observer}.run(engine);
}

void read_notes_again(const Workspace& workspace) { remove_file(State{workspace}.local_file(seen_file)); }

std::string format_report(const RefreshReport& report) {
    std::string text;
    for (const auto& topic : report.opened) text += fmt::format("opened   {}\n", topic.title);
    for (const auto& topic : report.settled) text += fmt::format("settled  {}\n", topic.title);
    const Agenda& agenda = report.agenda;
    return text + fmt::format("{} open, {} on the agenda for {}\n",
                              counted(agenda.items.size() + agenda.suppressed.size(), "topic"), agenda.items.size(),
                              agenda.day.text());
}

Value report_record(const RefreshReport& report) {
    return Value::map({{"date", report.agenda.day.text()},
                       {"files_changed", report.notes_read},
                       {"opened", Value::list_of(report.opened, interest_record)},
                       {"settled", Value::list_of(report.settled, interest_record)},
                       {"agenda", Value::list_of(report.agenda.items, agenda_record)},
                       {"push", report.agenda.push},
                       {"errors", report.failures}});
}

}  // namespace reme
