#include "changes/redo.hpp"

#include "grammar/claim.hpp"
#include "statements/statement.hpp"

namespace reme {

namespace {

// Whether the built-in judge wrote the statement, and nothing else has vouched for it.
bool is_built_in(const std::string& id, const std::string& path, const Draft& draft) {
    const auto entries = draft.table().quotes_for(id, path, {});
    return !entries.empty() && std::ranges::all_of(entries, &StatementEntry::by_built_in_judge);
}

bool is_from_built_in(const std::string& id, const std::string& path, const std::string& source, Draft& draft) {
    const auto note = draft.find(path);
    return note && has(note->sources_of(id), source) && is_built_in(id, path, draft) &&
           draft.workspace().has_file(source) && !draft.source(source).note.remembered;
}

// Whether the built-in judge struck the line out for a statement that does not replace it, or that is judged anew too.
bool may_come_back(const DigestNote::Statement& old, const std::string& path, Draft& draft) {
    const auto claim_in = [](std::string_view text) { return Claim{spoken_form(DigestNote::as_it_held(text))}; };
    for (const auto& entry : draft.table().entries_of(old.id)) {
        if (entry.effect != StatementEntry::Effect::replaces || !entry.by_built_in_judge ||
            entry.source != DigestNote::superseding_source(old.text))
            continue;
        for (const auto& next : draft.table().quotes_for(entry.next, {}, entry.source))
            if (is_from_built_in(next.id, path, entry.source, draft) ||
                !claim_in(next.quote).replaces(claim_in(old.text)))
                return true;
    }
    return false;
}

std::optional<DigestNote::Statement> line_to_clear(const std::string& id, const std::string& path,
                                                   const std::string& source, Draft& draft) {
    if (!is_from_built_in(id, path, source, draft)) return std::nullopt;
    const auto note = draft.find(path);
    if (auto current = note->statement(id)) return current;
    for (const auto& old : note->superseded())
        if (old.id == id && may_come_back(old, path, draft)) return old;
    return std::nullopt;
}

}  // namespace

bool is_redoable(const std::string& id, const std::string& path, const std::string& source, Draft& draft) {
    return is_from_built_in(id, path, source, draft) && draft.find(path)->states(id);
}

std::vector<Change> withdrawals(const std::vector<PendingNote>& notes, const Redone& redone, const std::string& model,
                                Draft& draft) {
    std::map<std::pair<std::string, bool>, Change> by_note;  // and by whether it is held
    std::set<Strings> seen;
    for (const auto& pending : notes) {
        const Source& source = pending.note;
        for (const auto& entry : draft.table().entries_from(source.path)) {
            if (entry.quote.empty() || entry.commit.empty()) continue;
            const auto block =
                std::find_if(source.blocks.begin(), source.blocks.end(), [&](const SourceBlock& candidate) {
                    return redone.finished.contains(candidate.id) &&
                           contains(comparable(candidate.text), comparable(entry.quote));
                });
            const auto& id = entry.id;
            for (const auto& path : block == source.blocks.end() ? Strings{} : draft.table().heirs_of(entry.path)) {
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
    std::vector<Change> changes;
    for (auto& [key, change] : by_note) {
        change.action = Action::redo;
        change.path = key.first;
        change.model = model;
        change.summary = "withdraw " + counted(change.edits.size(), "extractive statement");
        if (key.second) change.doubt = "what takes its place is held too";
        draft.assume(change, check_change(change, draft));
        changes.push_back(std::move(change));
    }
    return changes;
}

std::vector<Change> clearances(const std::vector<PendingNote>& notes, Draft& draft) {
    std::map<std::string, std::vector<Edit>> by_note;
    std::set<Strings> seen;
    for (const auto& pending : notes) {
        std::string words;
        for (std::size_t i = 0; i < pending.is_new.size(); ++i)
            if (pending.is_new[i]) words += comparable(pending.note.blocks[i].text);
        for (const auto& entry : draft.table().entries_from(pending.note.path)) {
            if (entry.quote.empty() || !contains(words, quoted_words(entry.quote))) continue;
            for (const auto& path : draft.table().heirs_of(entry.path))
                if (const auto line = line_to_clear(entry.id, path, pending.note.path, draft);
                    line && seen.insert({entry.id, path, pending.note.path}).second)
                    by_note[path].push_back({.op = Edit::Op::remove,
                                             .old = std::string{DigestNote::as_it_held(line->text)},
                                             .source = pending.note.path});
        }
    }
    std::vector<Change> changes;
    for (auto& [path, edits] : by_note) {
        const auto summary = "withdraw " + counted(edits.size(), "statement") + " to judge again";
        Change& change = changes.emplace_back(Change{.action = Action::redo,
                                                     .path = path,
                                                     .edits = std::move(edits),
                                                     .summary = summary,
                                                     .model = std::string{extractive_name}});
        draft.assume(change, check_change(change, draft));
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
        if (!note.records(id) || !line_to_clear(id, change.path, edit.source, draft)) continue;
        note.unback(id, edit.source);
        while (note.sources_of(id).empty() && note.records(id)) {
            const auto lines = note.recorded();
            note.remove_line(std::ranges::find(lines, id, &DigestNote::Statement::id)->line);
        }
        checked.citations.push_back({edit.source, {}, {id}});
    }
    if (checked.citations.empty()) return checked;

    const auto left = note.statements();
    const auto is_extractive = [&](const auto& statement) { return is_built_in(statement.id, change.path, draft); };
    if (note.frontmatter().text("engine") == extractive_name && !change.model.empty() &&
        change.model != extractive_name && std::none_of(left.begin(), left.end(), is_extractive))
        note.set_field("engine", change.model);
    Digest digest = draft.scratch();
    digest.put(change.path, note);
    if (note.recorded().empty() && change.doubt.empty()) digest.remove(change.path, {});
    checked.notes = digest.take_edits();
    return checked;
}

}  // namespace reme
