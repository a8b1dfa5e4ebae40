#include "changes/redo.hpp"

#include "statements/statement.hpp"

namespace reme {

bool is_redoable(const std::string& id, const std::string& path, const std::string& source, Draft& draft) {
    const auto note = draft.find(path);
    return note && note->states(id) && has(note->sources_of(id), source) && draft.ledger().is_extractive(id, path) &&
           draft.workspace().has_file(source) && !draft.source(source).note.remembered;
}

std::vector<Change> withdrawals(const std::vector<PendingNote>& notes, const Redone& redone, const std::string& model,
                                Draft& draft) {
    std::map<std::pair<std::string, bool>, Change> by_note;  // and by whether it is held
    std::set<Strings> seen;
    for (const auto& pending : notes) {
        const Source& source = pending.note;
        for (const auto* entry : draft.ledger().settled_from(source.path)) {
            const auto block =
                std::find_if(source.blocks.begin(), source.blocks.end(), [&](const SourceBlock& candidate) {
                    return redone.finished.contains(candidate.id) && contains(comparable(candidate.text), entry->quote);
                });
            if (block == source.blocks.end()) continue;
            for (const auto& path : draft.ledger().heirs_of(entry->path)) {
                for (const auto& id : entry->statements) {
                    if (redone.kept.contains({id, path}) || redone.kept.contains({id, {}}) ||
                        !is_redoable(id, path, source.path, draft) || !seen.insert({id, path, source.path}).second)
                        continue;
                    Change& change = by_note[{path, redone.held.contains(block->id)}];
                    change.edits.push_back(
                        {.op = Edit::Op::remove, .old = draft.find(path)->statement(id)->text, .source = source.path});
                    add_once(change.blocks, block->id);
                }
            }
        }
    }
    std::vector<Change> changes;
    for (auto& [key, change] : by_note) {
        change.action = Action::redo;
        change.path = key.first;
        change.model = model;
        change.summary = "withdraw " + counted(change.edits.size(), "extractive statement");
        if (key.second) change.doubt = "what takes its place is held too";
        assume(change, check_change(change, draft), draft);
        changes.push_back(std::move(change));
    }
    return changes;
}

CheckedChange check_redo(const Change& change, Draft& draft) {
    CheckedChange checked;
    for (const auto& block : change.blocks)
        if (draft.refused_blocks.contains(block)) return checked;
    DigestNote note = *draft.find(change.path);
    for (const auto& edit : change.edits) {
        if (edit.op != Edit::Op::remove) throw Error{"REDO takes only remove edits"};
        const auto id = statement_id(edit.old);
        if (!note.states(id) || !is_redoable(id, change.path, edit.source, draft)) continue;
        note.unback(id, edit.source);
        if (note.sources_of(id).empty()) note.remove_line(note.statement(id)->line);
        checked.citations.push_back({edit.source, {}, {id}});
    }
    if (checked.citations.empty()) return checked;

    const auto left = note.statements();
    const auto is_extractive = [&](const auto& statement) {
        return draft.ledger().is_extractive(statement.id, change.path);
    };
    if (note.frontmatter().text("engine") == extractive_name && !change.model.empty() &&
        std::none_of(left.begin(), left.end(), is_extractive))
        note.set_field("engine", change.model);
    Digest digest = draft.scratch();
    digest.put(change.path, note);
    if (note.recorded().empty() && change.doubt.empty()) digest.remove(change.path, {});
    checked.notes = digest.take_edits();
    return checked;
}

}  // namespace reme
