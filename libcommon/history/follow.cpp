#include "history/follow.hpp"

#include <algorithm>
#include <ranges>

#include "base/files.hpp"
#include "dialog/forgotten.hpp"
#include "history/holds.hpp"
#include "history/moved_source.hpp"
#include "statements/statement.hpp"
#include "workspace/git_files.hpp"

namespace reme {
namespace {

using Effect = StatementEntry::Effect;
using Fate = StatementEntry::Fate;

constexpr int wait_milliseconds = 5000;

class Follower {
public:
    Follower(const Workspace& workspace, const Clock& clock, const Forgotten& forgotten)
        : workspace_{workspace}, forgotten_{forgotten}, repository_{workspace.root, clock} {}

    // In one transaction, so that a crash leaves the table as it was.
    StatementTable update(const std::string& file) const {
        const auto database = std::make_shared<Database>(file, wait_milliseconds);
        StatementTable table{workspace_, database};
        database->run("PRAGMA secure_delete = ON");  // forgotten words must leave the file
        database->run("PRAGMA cache_spill = OFF");   // searches read on until the commit
        database->run("PRAGMA synchronous = NORMAL");
        database->run("BEGIN IMMEDIATE");
        table.create();
        const auto old = table.progress();
        const StatementTable::Progress now{history_position(workspace_.root), log_.head(),
                                           std::to_string(forgotten_.size())};
        const bool goes_on = old.forgotten == now.forgotten && log_.find(old.commit) &&
                             log_.merge_base(old.commit, now.commit) == old.commit;
        const auto commits =
            now.commit.empty() ? std::vector<Commit>{} : log_.only_in(now.commit, goes_on ? old.commit : "");
        const bool has_forgotten = forgotten_.size() > 0 || std::ranges::any_of(commits, [](const Commit& commit) {
                                       return commit.subject().starts_with(forget_action);
                                   });
        const auto add = [&](const Record& record, Fate fate, const std::string& commit) {
            for (auto& entry : entries_in(record, fate, workspace_)) {
                if (has_forgotten) scrub(entry);
                entry.commit = commit;
                table.insert(entry);
            }
        };
        table.erase(goes_on);
        for (const auto& commit : commits | std::views::reverse) {
            const Record record = parse_record(commit.message);
            add(record, record.is_change() ? Fate::made : Fate::rejected, commit.id);
            for (const auto& undone : record.undoes) table.mark_undone(undone);
        }
        for (const auto& hold : list_holds(log_))
            if (!table.has_change(hold.id)) add(hold.record, hold.has_branch ? Fate::held : Fate::rejected, {});
        table.set_progress(now);
        database->run("COMMIT");
        return table;
    }

private:
    // Old commits may still hold what was forgotten, so from then on a quote is kept only if its source still has it.
    void scrub(StatementEntry& entry) const {
        if (const auto source = entry.quote.empty() ? "" : path_with_quote(workspace_, entry.source, entry.quote);
            !workspace_.has_file(source) ||
            !contains(comparable(workspace_.read_text(source).value_or("")), comparable(entry.quote)))
            entry.quote.clear();
        if (!workspace_.has_file(entry.source)) entry.source.clear();
        if (entry.effect != Effect::moves && entry.quote.empty() && !workspace_.has_file(entry.path))
            entry.path.clear();
        for (auto* path : {&entry.path, &entry.next})
            if (!workspace_.has_file(*path) && forgotten_.occurs_in(*path)) path->clear();
    }

    const Workspace& workspace_;
    const Forgotten& forgotten_;
    Repository repository_;
    Log log_{repository_};
};

StatementTable update_file(const Workspace& workspace, const Follower& follower) {
    const auto file = StatementTable::file(workspace);
    State{workspace}.prepare();
    // ReMe 0.1.0 kept hashes of the quotes there, which forgetting would no longer reach.
    if (!exists(file)) remove_folder(State{workspace}.local_file("quotes"));
    try {
        return follower.update(file);
    } catch (const DamagedDatabase&) {
        remove_file(file);
        return follower.update(file);
    }
}

}  // namespace

StatementEntries entries_in(const Record& record, Fate fate, const Workspace& workspace) {
    StatementEntries entries;
    if (record.change.empty()) return entries;
    for (const auto& citation : record.citations) {
        StatementEntry entry{.fate = fate,
                             .path = record.path,
                             .source = citation.source,
                             .day = workspace.day_of(citation.source),
                             .change = record.change,
                             .by_built_in_judge = record.model == extractive_name};
        const auto add = [&](const std::string& id, Effect effect, const std::string& next) {
            std::tie(entry.id, entry.effect, entry.next) = std::tie(id, effect, next);
            entries.push_back(entry);
        };
        if (!citation.to.empty()) {
            add({}, Effect::moves, citation.to);
            continue;
        }
        const bool takes_out = record.action == "RETRACT" || citation.replaced == citation.statements;
        for (const auto& id : takes_out || citation.statements.empty() ? Strings{} : citation.replaced)
            add(id, Effect::replaces, citation.statements.front());
        entry.quote = citation.quote;
        entry.traits = citation.traits;
        // A commit of ReMe 0.1.0 does not say when its rule lapses.
        if (!entry.traits.voice && bucket_of(workspace, entry.path) == Bucket::personal)
            entry.traits.last_day = last_day_of(entry.quote, kind_by_wording(entry.quote, Bucket::personal), entry.day);
        for (const auto& id : citation.statements)
            add(id, entry.quote.empty() ? Effect::redoes : takes_out ? Effect::takes_out : Effect::states, {});
    }
    return entries;
}

StatementTable follow_history(const Workspace& workspace, const Clock& clock, Access access) {
    const Forgotten forgotten{workspace};
    if (auto table = StatementTable::open(workspace))
        if (const auto progress = table->progress();
            progress.position.empty() || progress.forgotten == std::to_string(forgotten.size()))
            return *table;
    const Follower follower{workspace, clock, forgotten};
    try {
        return access == Access::write ? update_file(workspace, follower) : follower.update(Database::in_memory);
    } catch (const Error&) {
        return follower.update(Database::in_memory);
    }
}

}  // namespace reme
