#include "capture/rules.hpp"

#include <set>

#include "capture/daily_note.hpp"
#include "capture/keeping.hpp"
#include "dialog/dialog.hpp"
#include "dialog/queue.hpp"
#include "dialog/wishes.hpp"
#include "grammar/backing.hpp"
#include "statements/statement.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

// What was written up before the user took the conversation back is no longer searched or dreamt.
void ignore_notes_of(const std::string& session, const Workspace& workspace, const Clock& clock) {
    std::set<Date> days;
    for (const auto& message : read_dialog(workspace, session, clock).messages)
        if (message.day) days.insert(*message.day);
    const Lock lock = State{workspace}.lock_notes();
    for (const Date day : days)
        if (const auto path = find_session_note(workspace, session, day))
            workspace.edit_text(".remeignore", [line = "/" + *path + "\n"](const auto& old) {
                const auto text = old.value_or("");
                return contains(text, line) ? text : text + (text.empty() || text.ends_with('\n') ? "" : "\n") + line;
            });
}

}  // namespace

void keep_rules(const std::vector<NotedRule>& rules, const RuleOrigin& origin, const Workspace& workspace,
                const Clock& clock) {
    for (const auto& rule : rules) {
        const bool is_general = std::ranges::any_of(origin.messages, [&](const Message& piece) {
            return piece.speaker.role == Role::user && is_for_everywhere(piece.text) &&
                   is_backed_by(rule.text, piece.text);
        });
        Keeping keeping{origin.source, rule.text, StatementKind::rule, rule_list_of(is_general ? "" : origin.project)};
        for (const auto& old : rule.replaces.empty() ? std::vector<StatementAt>{} : rules_in(workspace, origin.project))
            if (statement_id(old.text) == statement_id(rule.replaces) &&
                frontmatter_at(workspace, old.path).text("project") == keeping.home.project)
                keeping.old = old;
        keep_now(keeping, origin.judge, {workspace, clock});
    }
}

void drop_taken_back(std::span<const Message> day, std::size_t first_new, const std::string& session,
                     const Workspace& workspace, const Clock& clock) {
    Strings prompts;
    for (std::size_t place = 0; place < day.size(); ++place) {
        if (day[place].speaker != Speaker{}) continue;
        const Message* prompt = &day[place];
        const TakenBack taken = place < first_new ? TakenBack::nothing : taken_back_by(prompt->text);
        prompts.push_back(prompt->text);
        if (taken == TakenBack::nothing) continue;
        const auto own = prompts.end() - 1;
        const Strings withdrawn(taken == TakenBack::last_turn && own != prompts.begin() ? own - 1 : prompts.begin(),
                                own);
        for (const auto& rule : rules_in(workspace, prompt->project)) {
            if (!is_backed_by_any(spoken_form(rule.text), withdrawn)) continue;
            const auto text = taken_back(spoken_form(rule.text));
            const NoteOrigin origin{session, prompt->day.value_or(clock.today()), day.front(), day.back(),
                                    std::string{extractive_name}};
            const auto note = [&] {
                const Lock lock = State{workspace}.lock_notes();
                return add_to_daily_note(workspace, origin, {.lines = {{{}, text}}}, clock);
            }();
            keep_now({.source = note->path, .text = text, .old = rule, .only_retracts = true}, origin.engine,
                     {workspace, clock});
        }
        if (taken == TakenBack::conversation) ignore_notes_of(session, workspace, clock);
    }
}

}  // namespace reme
