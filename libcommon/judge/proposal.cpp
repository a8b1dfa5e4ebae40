#include "judge/proposal.hpp"

#include <tuple>

#include "changes/placement.hpp"
#include "changes/redo.hpp"
#include "judge/builtin/integrate.hpp"
#include "judge/model/dreaming.hpp"
#include "judge/reshape.hpp"

namespace reme {
namespace {

using Blocks = std::set<std::string>;

void propose_extractively(const std::vector<Unit>& units, Draft& draft, const Attempt& attempt,
                          std::vector<Change>& changes, Blocks& unfinished) {
    ExtractiveIntegrator integrator{units, draft};
    for (const auto& unit : units)
        if (!attempt(unit, [&] { integrator.integrate(unit, changes); }))
            unfinished.insert(unit.blocks.begin(), unit.blocks.end());
    integrator.link_older_notes(changes);
}

void propose_by_model(const std::vector<Unit>& units, const std::vector<PendingNote>& notes, const std::string& hint,
                      Model& model, Draft& draft, const Attempt& attempt, std::vector<Change>& changes,
                      Blocks& unfinished) {
    Redone redone;
    std::vector<std::tuple<std::string, std::string, const Unit*>> merges;
    for (const auto& unit : units) {
        const auto integrate = [&] {
            Integration result = integrate_by_model(unit, hint, model, draft);
            const auto& path = result.change.path;
            if (result.is_held) redone.held.insert(unit.blocks.begin(), unit.blocks.end());
            for (const auto& id : result.restated) redone.kept.emplace(id, path);
            for (const auto& id : result.not_asked) redone.kept.emplace(id, "");
            for (const auto& other : path.empty() ? Strings{} : result.same_as) merges.emplace_back(other, path, &unit);
            if (const auto own = path_for(unit, draft); !draft.find(own) && own != path) draft.planned.erase(own);
            changes.push_back(std::move(result.change));
        };
        if (!attempt(unit, integrate)) unfinished.insert(unit.blocks.begin(), unit.blocks.end());
    }
    for (auto& change : changes) {
        change.model = model.name();
        for (const auto& block : change.blocks)
            if (!unfinished.contains(block)) redone.finished.insert(block);
    }
    if (draft.context().redo)
        for (auto& change : withdrawals(notes, redone, model.name(), draft)) changes.push_back(std::move(change));
    for (const auto& [from, into, unit] : merges)
        if (auto merge = merge_notes(from, into, model.name(), draft, unit->evidence))
            changes.push_back(std::move(*merge));
}

}  // namespace

std::vector<Change> propose_changes(const std::vector<Unit>& units, const std::vector<PendingNote>& notes,
                                    const std::string& hint, Engine& engine, Draft& draft, const Attempt& attempt) {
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
    if (named.empty() && notes.empty()) return changes;

    Blocks unfinished;
    if (Model* model = engine.model())
        propose_by_model(named, notes, hint, *model, draft, attempt, changes, unfinished);
    else
        propose_extractively(named, draft, attempt, changes, unfinished);
    for (auto& change : changes)
        std::erase_if(change.blocks, [&](const std::string& block) { return unfinished.contains(block); });
    return changes;
}

}  // namespace reme
