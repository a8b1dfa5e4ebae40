#include "jobs/pending.hpp"

#include "capture/flush.hpp"
#include "dialog/dialog.hpp"
#include "dialog/queue.hpp"
#include "dream/backlog.hpp"
#include "resource/inventory.hpp"

namespace reme {

bool has_early_digest(DreamContext setting) {
    setting.redo = true;
    const Checkpoint checkpoint{setting.workspace};
    Backlog backlog{setting, checkpoint, nullptr};
    backlog.redo_without_model();
    for (const Date day : backlog.days())
        for (const auto& pending : backlog.notes_of(day))
            for (const auto& block : pending.note.remembered ? Strings{} : pending.new_blocks())
                if (checkpoint.is_done(block)) return true;
    return false;
}

PendingWork pending_work(const DreamContext& setting) {
    const Workspace& workspace = setting.workspace;
    PendingWork work;
    for (const auto& session : sessions_to_look_at(workspace, Access::read)) {
        const SessionStatus status = session_status(workspace, session, setting.clock);
        work.messages += status.pending;
        work.parked_messages += status.parked;
        work.skipped_messages += status.skipped;
    }
    const Strikes strikes{workspace, "dream"};
    Backlog backlog{setting, Checkpoint{workspace}, &strikes};
    for (const Date day : backlog.days()) work.notes += backlog.notes_of(day).size();
    work.parked_notes = backlog.parked.size();
    work.failures = backlog.failures;
    Inventory inventory{workspace};
    for (const auto& [path, stamp] : list_resources(workspace))
        if (const auto& entry = inventory.entries[path]; entry.stamp.empty() || !entry.problem.empty())
            work.resources[path] = entry.problem;
    return work;
}

}  // namespace reme
