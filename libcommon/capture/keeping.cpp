#include "capture/keeping.hpp"

#include "base/hash.hpp"
#include "changes/placement.hpp"
#include "grammar/backing.hpp"
#include "grammar/claim.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

// The edit that the text comes to in its note.
void relate(Edit& edit, const DigestNote& note) {
    const Claim claim{edit.text};
    for (const auto& statement : note.statements()) {
        const auto old = spoken_form(statement.text);
        if (claim.repeats(Claim{old}) || (is_backed_by(edit.text, old) && is_backed_by(old, edit.text))) {
            edit = {Edit::Op::confirm, {}, statement.text, {}, edit.source, edit.quote, {}, edit.kind};
            return;
        }
        if (is_rule_list(note) && (claim.replaces(Claim{old}) == Strings{} || overturns(edit.text, old))) {
            edit.op = Edit::Op::replace;
            edit.old = statement.text;
        }
    }
}

std::string description_of(const Unit& home) {
    if (home.name != rule_list_name(home.project)) return "Notes on " + home.name;
    return home.project.empty() ? "Standing instructions for agents, in every project"
                                : "Standing instructions for agents in " + project_name(home.project);
}

Change change_for(const Keeping& keeping, Draft& draft) {
    constexpr Action actions[] = {Action::refine, Action::corroborate, Action::correct, Action::retract};
    Change change{.path = keeping.old ? keeping.old->path : path_for(keeping.home, draft),
                  .project = keeping.home.project,
                  .doubt = keeping.doubt};
    Edit edit{Edit::Op::add, {}, {}, keeping.text, keeping.source, keeping.text, {}, keeping.kind};
    const auto note = draft.find(change.path);
    if (keeping.old) {
        edit.op = keeping.only_retracts ? Edit::Op::remove : Edit::Op::replace;
        edit.old = keeping.old->text;
        if (keeping.only_retracts) edit.text.clear();
    } else if (note) {
        relate(edit, *note);
    }
    change.action = note || keeping.old ? actions[static_cast<std::size_t>(edit.op)] : Action::create;
    if (change.action == Action::create) {
        change.name = keeping.home.name;
        change.description = description_of(keeping.home);
        change.tags.emplace();
    }
    change.edits = {edit};
    // A dream has nothing more to do with a line that says only this.
    for (const auto& block : draft.source(keeping.source).note.blocks)
        if (quoted_words(block.text) == quoted_words(keeping.text)) change.blocks.push_back(block.id);
    return change;
}

}  // namespace

Unit rule_list_of(const std::string& project) { return {rule_list_name(project), Bucket::personal, {}, project}; }

std::vector<StatementAt> rules_in(const Workspace& workspace, const std::string& project) {
    std::vector<StatementAt> rules;
    for (const auto& path : rule_lists_for(workspace, project))
        for (const auto& statement : DigestNote{workspace.read_text(path).value_or("")}.statements())
            rules.push_back({path, statement.text});
    return rules;
}

Outcome keep_now(const Keeping& keeping, const std::string& judge, const DreamContext& context) {
    std::vector<Outcome> outcomes;
    with_history(context, outcomes, [&](History& history) {
        Draft draft{context};
        Change change = change_for(keeping, draft);
        change.model = judge;
        apply_changes({change}, context, history, context.clock.today().text() + "-" + random_id().substr(0, 6),
                      outcomes);
    });
    return outcomes.back();
}

}  // namespace reme
