#include "history/holds.hpp"

#include <tuple>

namespace reme {
namespace {

// An answer comes after the commit on which its change was proposed.
std::set<std::string> answered_changes(const std::vector<Hold>& holds, const Log& log) {
    std::set<std::string> parents;
    for (const auto& hold : holds) parents.insert(hold.commit.parent);
    const auto head = log.head();
    auto before_all = head;
    for (const auto& parent : parents) before_all = log.merge_base(before_all, parent);
    std::set<std::string> ids;
    for (const auto& commit : before_all == head ? std::vector<Commit>{} : log.only_in(head, before_all))
        ids.insert(parse_record(commit.message).change);
    return ids;
}

// As after a squashed merge with a message of the user's own.
bool is_in_effect(const Hold& hold, const Log& log, const Workspace& workspace) {
    const auto files = log.changes(hold.commit.parent, hold.commit.id, workspace.folders.digest);
    return !files.empty() && std::all_of(files.begin(), files.end(), [&](const FileRevision& file) {
        const auto now = note_from(workspace.read_text(file.path));
        if (!now || !file.after) return !now && !file.after;
        const DigestNote before{file.before.value_or("")};
        const DigestNote after{*file.after};
        const auto old = before.backings();
        const auto present = now->backings();
        for (const auto& backing : after.backings())
            if (!has(old, backing) && !has(present, backing)) return false;
        for (const auto& [one, other, wanted] : {std::tuple{&after, &before, true}, {&before, &after, false}})
            for (const auto& statement : one->statements())
                if (!other->states(statement.id) && now->states(statement.id) != wanted) return false;
        return now->text() != before.text();
    });
}

}  // namespace

std::vector<Hold> list_holds(const Log& log) {
    std::map<std::string, Hold> by_id;
    for (const auto prefix : {held_references, review_references}) {
        for (const auto& [id, tip] : log.references(prefix)) {
            auto commit = log.find(tip);
            while (commit && parse_record(commit->message).change != id)
                commit = commit->parent.empty() ? std::nullopt : log.find(commit->parent);
            if (commit) by_id[id] = {id, *commit, parse_record(commit->message), tip, prefix == review_references};
        }
    }
    std::vector<Hold> holds;
    holds.reserve(by_id.size());
    for (auto& [id, hold] : by_id) holds.push_back(std::move(hold));
    // One run gives all its commits one time.
    const auto order = [](const Hold& hold) {
        const bool tidies = hold.record.citations.empty() || hold.record.citations.front().quote.empty();
        return std::tuple{hold.commit.time.seconds, tidies, tidies ? "" : hold.record.citations.front().source};
    };
    std::stable_sort(holds.begin(), holds.end(), [&](const Hold& a, const Hold& b) { return order(a) < order(b); });
    return holds;
}

std::vector<Hold> pending_holds(const Log& log, const Workspace& workspace) {
    auto holds = list_holds(log);
    if (holds.empty()) return holds;
    const auto answered = answered_changes(holds, log);
    std::erase_if(holds, [&](const Hold& hold) {
        return !hold.has_branch || answered.contains(hold.id) || is_in_effect(hold, log, workspace);
    });
    return holds;
}

void release(const Hold& hold, History& history) {
    for (const auto prefix : {review_references, held_references})
        history.set_reference(std::string{prefix} + hold.id, {});
}

std::string reject(const Hold& hold, History& history) {
    Record record = hold.record;
    record.action = reject_action;
    auto commit = history.record(record.message());
    release(hold, history);
    return commit;
}

void settle_holds(History& history, const Workspace& workspace) {
    if (history.repository() == nullptr) return;
    const Log log{*history.repository()};
    const auto holds = list_holds(log);
    const auto answered = answered_changes(holds, log);
    for (const auto& hold : holds) {
        const auto second = std::string{held_references} + hold.id;
        if (answered.contains(hold.id)) {
            release(hold, history);
        } else if (is_in_effect(hold, log, workspace)) {
            history.record(
                fmt::format("Merge {}{}, whose change is in the notes already\n", review_branch_prefix, hold.id),
                hold.commit.id);
            release(hold, history);
        } else if (!hold.has_branch) {
            reject(hold, history);
        } else if (!log.find(second)) {
            history.set_reference(second, hold.commit.id);
        }
    }
}

}  // namespace reme
