#include "sync/sync.hpp"

#include <algorithm>
#include "base/json.hpp"
#include "base/path.hpp"
#include "changes/apply.hpp"
#include "dialog/capture.hpp"
#include "dialog/forgotten.hpp"
#include "history/holds.hpp"
#include "history/shared.hpp"
#include "secrets/redaction.hpp"
#include "study/inputs.hpp"
#include "sync/forgetting.hpp"
#include "sync/notes.hpp"
#include "sync/outgoing.hpp"
#include "sync/remote.hpp"
#include "workspace/day_index.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

constexpr int max_rounds = 4;  // when others keep pushing first
constexpr std::string_view heads = "refs/heads/";

using Branches = std::map<std::string, std::string>;

// Their branch of our name, else the one that they plainly work on.
std::string branch_among(const Branches& branches, const std::string& ours) {
    Strings names;
    for (const auto& [name, commit] : branches)
        if (!name.starts_with(review_branch_prefix)) names.push_back(name);
    const Strings usual{"main", "master"};
    if (has(names, ours) || !has(usual, ours)) return ours;
    const auto found = std::find_first_of(usual.begin(), usual.end(), names.begin(), names.end());
    return found != usual.end() ? *found : names.size() == 1 ? names[0] : ours;
}

// A commit that is set aside stays in the history, and counts as undone.
std::string merge_message(const CombinedNotes& notes) {
    auto message = fmt::format("Sync: replay {} on another machine's\n{}", counted(notes.replayed, "change"),
                               notes.set_aside.empty() ? "" : "\n");
    for (const auto& commit : notes.set_aside) message += fmt::format("Reme-Undoes: {}\n", commit);
    return message;
}

// Only a person's own edit can have put one there.
void require_no_secret(const Workspace& workspace, const Strings& notes) {
    for (const auto& path : notes)
        if (const auto text = workspace.read_text(path).value_or(""); redact(text) != text)
            throw Error{"{} seems to hold a secret, so nothing was sent; take it out", path};
}

class Exchange {
public:
    Exchange(const DreamContext& context, const SyncRequest& request, const Observer& observer)
        : context_{context}, request_{request}, observer_{observer} {}

    SyncReport run() {
        locked([&](History& history) { branch_ = history.repository()->branch().substr(heads.size()); },
               Gathering::later);
        const Remote remote{workspace_, request_.remote, branch_};
        report_.remote = remote.shown();
        Branches branches = fetch(remote);
        require_meant(branches);
        for (int round = 1;; ++round) {
            const auto name = branch_among(branches, branch_);
            const auto theirs = branches.contains(name) ? branches[name] : "";
            locked([&](History& history) { take_forgotten(theirs, *history.repository()); }, Gathering::later);
            report_.forgotten += follow_forgetting(context_, observer_);
            locked([&](History& history) { take_in(theirs, history); });
            std::string head;
            locked([&](History& history) {
                if (request_.review) reject_closed(branches, history);
                head = prepare_push(theirs, branches, history);
            });
            try {
                if (head != theirs && request_.pushes) remote.push({fmt::format("{}:{}{}", head, heads, name)});
            } catch (const Error& error) {
                branches = fetch(remote);
                sent().offered.clear();
                sent_.save();
                if (round < max_rounds && branches.contains(name) && branches[name] != theirs) continue;
                throw Error{"{}; all is committed here, and the next sync will send it", error.what()};
            }
            sent() = {request_.pushes ? head : theirs, {}, sent().held};
            sent_.save();
            if (!head.empty()) remote.track(branch_, name);
            break;
        }
        if (request_.review) share_holds(remote, branches);
        pack_repository(workspace_);
        return std::move(report_);
    }

private:
    // Daily notes are committed only once we know what the others have had forgotten.
    enum class Gathering : std::uint8_t { now, later };

    // No lock but the run's own is held while the network is waited for.
    void locked(const std::function<void(History&)>& work, Gathering gathering = Gathering::now) {
        const Lock study = state_.lock("study");
        const Lock dialogs = lock_all_dialogs(workspace_);
        std::vector<Outcome> finished;
        with_history(context_, finished, [&](History& history) {
            history.require_committable({});
            const auto& digest = workspace_.folders.digest;
            require_no_secret(workspace_, history.repository() != nullptr ? history.repository()->changed_notes(digest)
                                                                          : workspace_.notes_under(digest));
            history.begin();
            Forgotten{workspace_}.mend_copies();
            const Lock notes = state_.lock_notes();
            const Lock study_input = lock_study_input(workspace_);
            if (gathering == Gathering::now)
                report_.committed +=
                    gather(workspace_, history, request_.sharing, fetched_, [&](const std::string& warning) {
                        if (warned_.insert(warning).second) observer_.warn(warning);
                    });
            work(history);
        });
    }

    Branches fetch(const Remote& remote) {
        observer_.progress("fetching from " + remote.shown());
        try {
            return remote.fetch();
        } catch (const Error& error) {
            locked([](History&) {});
            throw Error{"{}; all is committed here, and the next sync will go on from there", error.what()};
        }
    }

    Sent::Remote& sent() { return sent_.remotes[report_.remote]; }

    // A repository that ReMe did not make may have a remote for other ends, even a public one.
    void require_meant(const Branches& branches) {
        if (!request_.remote.empty() || !sent().commit.empty()) return;
        const Repository repository{workspace_.root, context_.clock};
        const auto is_memory = [&](const auto& branch) {
            return Log{repository}.read(branch.second, ".state/format").has_value();
        };
        if (!is_made_by_reme(repository) && std::ranges::none_of(branches, is_memory))
            throw Error{
                "{0} holds no memory yet, and ReMe did not set it up; if your notes should go there, run 'reme sync {0}' once",
                report_.remote};
    }

    // Combining would bring back what a purge took out, on either side.
    void require_same_past(const Log& log, const std::string& head, const std::string& theirs) {
        const auto& last = sent().commit;
        const auto has_last = [&](const std::string& tip) {
            return log.find(last) && log.merge_base(tip, last) == last;
        };
        const auto purged = state_.local_file("purged");
        if (last.empty() || theirs.empty() || (!has_last(head) && !has_last(theirs))) return remove_file(purged);
        if (exists(purged) && !has_last(head))
            throw Error{
                "the history was purged here, and {} still has the old one; replace it yourself with git push --force, or empty it",
                report_.remote};
        if (!has_last(theirs) && log.merge_base(head, theirs) != theirs)
            throw Error{
                "the history on {} has been rewritten, as by a purge; move this workspace away, and start again with reme init --from",
                report_.remote};
    }

    // Ahead of the rest, so that what is forgotten there can still be told by the notes that we have.
    void take_forgotten(const std::string& theirs, const Repository& repository) {
        const Log log{repository};
        const auto head = log.head();
        require_same_past(log, head, theirs);
        if (theirs.empty()) return;
        require_known_format(log.read(theirs, ".state/format").value_or("1"), report_.remote);
        for (const auto& [path, blob] : head.empty() ? Blobs{} : changed_blobs(repository, head, theirs)) {
            if (parent_of(path) != ".state/forgotten" || file_name(path) == state_.machine()) continue;
            const auto lines = read_bytes(repository, blob);
            if (lines.size() <= file_size(workspace_.file(path))) continue;
            write_file(workspace_.file(path), lines);
            fetched_.push_back(path);
        }
    }

    void take_in(const std::string& theirs, History& history) {
        const Repository& repository = *history.repository();
        const Log log{repository};
        const auto head = log.head();
        const Fork fork{workspace_, repository, log.merge_base(head, theirs), head, theirs};
        if (theirs.empty() || fork.base == theirs) return;
        report_.received += log.only_in(theirs, head).size();

        std::string target = theirs;
        CombinedNotes notes;
        if (fork.base == head) {
            tree_with(repository, theirs, {});  // throws for a path that must not be checked out
        } else {
            CombinedFiles files = combine_files(fork);
            notes = combine_notes(fork, files.renamed, context_.clock);
            files.changes.merge(notes.changes);
            target = repository.commit_merge(tree_with(repository, theirs, files.changes), theirs, head,
                                             merge_message(notes));
            report_.replayed += notes.replayed;
            report_.renamed.merge(files.renamed);
            report_.study_is_stale = report_.study_is_stale || files.study_is_stale;
        }
        history.advance_to(target, notes.held);
        if (head.empty()) skip_forgetting(workspace_);
        for (const auto& hold : notes.held) report_.held.push_back(hold.id);
    }

    // The day indexes are made again for all that has come since the last whole sync, which a crash cannot skip.
    std::string prepare_push(const std::string& theirs, const Branches& branches, History& history) {
        const Repository& repository = *history.repository();
        const Log log{repository};
        const auto last = log.find(sent().commit).value_or(Commit{}).id;
        const auto head = [&] { return log.head(); };
        std::set<Date> days;
        for (const auto& path : log.changed_paths(last, head(), workspace_.folders.daily))
            if (const auto day = workspace_.day_of(path)) days.insert(*day);
        for (const Date day : days) refresh_day_index(workspace_, day);
        gather(workspace_, history, request_.sharing, fetched_, [](const std::string&) {});
        require_no_secret(workspace_, log.changed_paths(theirs, head(), workspace_.folders.digest));
        if (!request_.pushes || head().empty()) return head();
        Strings known;
        for (const auto& [name, commit] : branches) known.push_back(commit);
        clear_for_sending(workspace_, history, known, request_.review);
        report_.sent = log.only_in(head(), theirs).size();
        sent().offered = head();
        sent_.save();
        return head();
    }

    // A branch that was pushed and is gone without having been merged was turned down there.
    void reject_closed(const Branches& branches, History& history) {
        for (const auto& hold : pending_holds(Log{*history.repository()}, workspace_))
            if (has(sent().held, hold.id) && !branches.contains(std::string{review_branch_prefix} + hold.id))
                reject(hold, history);
    }

    void share_holds(const Remote& remote, const Branches& branches) {
        const Strings pushed = sent().held;
        Strings references;
        Strings pending;
        locked([&](History& history) {
            for (const auto& hold : pending_holds(Log{*history.repository()}, workspace_)) {
                const auto name = std::string{review_branch_prefix} + hold.id;
                pending.push_back(hold.id);
                if (branches.contains(name)) continue;
                references.push_back(fmt::format("{}:{}{}", hold.tip, heads, name));
                report_.branches.push_back(name);
            }
        });
        for (const auto& id : pushed)
            if (const auto name = std::string{review_branch_prefix} + id; !has(pending, id) && branches.contains(name))
                references.push_back(fmt::format(":{}{}", heads, name));
        remote.push(references);
        sent().held = pending;
        sent_.save();
    }

    const DreamContext& context_;
    const Workspace& workspace_ = context_.workspace;
    const SyncRequest& request_;
    const Observer& observer_;
    State state_{workspace_};
    Lock lock_ = state_.lock("sync");
    Sent sent_{workspace_};
    std::string branch_;
    Strings fetched_;
    std::set<std::string> warned_;

    SyncReport report_;
};

}  // namespace

SyncRequest sync_request(const Config& config) {
    for (const char* key : {"sync.remote", "sync.dialogs", "sync.resources"})
        if (config.at(key).text() != config.trusted_at(key).text())
            config.fail(key, "cannot be set by " + config.found_dotenv);
    return {config.text("sync.remote", ""),
            {config.flag("sync.dialogs").value_or(false), config.flag("sync.resources").value_or(false)}};
}

SyncReport sync_workspace(const DreamContext& context, const SyncRequest& request, const Observer& observer) {
    return Exchange{context, request, observer}.run();
}

}  // namespace reme
