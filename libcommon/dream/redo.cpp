#include "dream/redo.hpp"

#include "digest/statement.hpp"
#include "model/engine.hpp"

namespace reme {

bool is_redoable(const std::string& id, const std::string& path, const std::string& source, Draft& draft) {
    const auto note = draft.find(path);
    return note && note->states(id) && has(note->sources_of(id), source) && draft.ledger().is_extractive(id, path);
}

std::vector<Change> withdrawals(const std::vector<PendingNote>& notes, const std::set<std::string>& finished,
                                const std::set<std::string>& kept, const std::string& model, Draft& draft) {
    std::map<std::string, std::vector<Edit>> edits;
    std::set<Strings> seen;
    for (const auto& pending : notes) {
        const Source& source = pending.note;
        for (const auto* entry : draft.ledger().settled_from(source.path)) {
            if (std::none_of(source.blocks.begin(), source.blocks.end(), [&](const SourceBlock& block) {
                    return finished.contains(block.id) && contains(comparable(block.text), entry->quote);
                }))
                continue;
            for (const auto& path : draft.ledger().heirs_of(entry->path))
                for (const auto& id : entry->statements)
                    if (!kept.contains(id) && is_redoable(id, path, source.path, draft) &&
                        seen.insert({id, path, source.path}).second)
                        edits[path].push_back({.op = Edit::Op::remove,
                                               .old = draft.find(path)->statement(id)->text,
                                               .source = source.path});
        }
    }
    std::vector<Change> changes;
    for (auto& [path, of_note] : edits) {
        Change change{.action = Action::redo, .path = path, .edits = std::move(of_note), .model = model};
        change.summary = "withdraw " + counted(change.edits.size(), "extractive statement");
        assume(change, check_change(change, draft), draft);
        changes.push_back(std::move(change));
    }
    return changes;
}

CheckedChange check_redo(const Change& change, Draft& draft) {
    CheckedChange checked;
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
    if (left.empty() && note.superseded().empty()) digest.remove(change.path, {});
    checked.notes = digest.take_edits();
    return checked;
}

}  // namespace reme
