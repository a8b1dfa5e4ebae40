#include "saving/save.hpp"

#include "capture/flush.hpp"
#include "changes/rule_guard.hpp"
#include "dialog/queue.hpp"
#include "dialog/wishes.hpp"
#include "grammar/backing.hpp"
#include "judge/builtin/headings.hpp"
#include "remarks/remarks.hpp"
#include "secrets/redaction.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "text/wording.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

constexpr std::size_t max_statement_bytes = 2000;
constexpr std::size_t prompts_that_withdraw = 2;

// The one current statement with these words, among those that hold in the project.
StatementAt statement_with(const std::string& text, const std::string& project, const Workspace& workspace) {
    const Strings words = words_of(spoken_form(text));
    if (words.empty()) throw Error{"give the words of the statement"};
    std::vector<StatementAt> found;
    std::vector<StatementAt> whole;
    Digest digest{workspace};
    for (const auto& path : digest.paths()) {
        const auto note = digest.find(path);
        if (!note || !bucket_of(workspace, path) || !has(Strings{"", project}, note->frontmatter().text("project")))
            continue;
        for (const auto& statement : note->statements()) {
            const auto spoken = spoken_form(statement.text);
            if (has_words(spoken, words)) found.push_back({path, statement.text});
            if (words_of(spoken) == words) whole.push_back({path, statement.text});
        }
    }
    if (!whole.empty()) return whole.front();
    if (found.empty()) throw Error{"no statement of the digest has the words \"{}\"", shorten(text, 80)};
    if (found.size() > 1)
        throw Error{"{} statements have those words, such as \"{}\" and \"{}\"; give more of one", found.size(),
                    shorten(spoken_form(found[0].text), 80), shorten(spoken_form(found[1].text), 80)};
    return found.front();
}

// Writes the line into the day's note of remembered things, and gives that note.
std::string note_down(Capture batch, Engine& engine, const DreamContext& context) {
    const Workspace& workspace = context.workspace;
    const auto session = batch.session;
    const Date day = batch.day.value_or(context.clock.today());
    capture(workspace, std::move(batch), context.clock,
            [](const std::string&) { throw Error{"it holds words that were forgotten"}; });
    const FlushReport report = flush_sessions(workspace, {session}, {}, engine, context.clock, {});
    if (!report.failures.empty()) throw Error{"{}", report.failures.front()};
    const auto path = find_session_note(workspace, session, day);
    if (!path) throw Error{"it was saved today already, and its daily note has since been deleted"};
    return *path;
}

// No change is made twice from one source. So a person who asks again for what was taken back gets a further note.
Outcome kept(Keeping keeping, Role role, Date day, const Asker& asker, Engine& engine, const DreamContext& context) {
    constexpr int most_notes = 20;
    for (int number = 1;; ++number) {
        Capture batch = statement_to_remember(keeping.text, day, asker.project, role);
        if (number > 1)
            for (auto* id : {&batch.session, &batch.messages.front().id}) *id += fmt::format("-{}", number);
        keeping.source = note_down(std::move(batch), engine, context);
        Outcome outcome = keep_now(keeping, asker.is_agent ? "agent" : "user", context);
        if (outcome.status == Outcome::Status::refused) throw Error{"{}", outcome.reason};
        if (outcome.status != Outcome::Status::unchanged || outcome.change.action == Action::corroborate ||
            asker.is_agent || number == most_notes)
            return outcome;
    }
}

StatementKind kind_by_odds(const Odds& odds) {
    switch (odds.likeliest_lasting()) {
        case Label::rule: return StatementKind::rule;
        case Label::taste: return StatementKind::preference;
        case Label::decision: return StatementKind::decision;
        default: return StatementKind::fact;
    }
}

// "Force-push this" has the words of "Always force-push", and is plainly no rule.
bool may_hold_rule(const std::string& prompt) {
    constexpr double possible = 0.05;
    return contains(ascii_lower(prompt), "remember") ||
           std::ranges::any_of(read_turns({{prompt, Setting::work}}), [](const Remark& remark) {
               return remark.is_foreign || remark.odds.of_lasting() >= possible;
           });
}

Unit home_for(const SaveRequest& request, const Parsed& sentence, StatementKind kind, bool is_of_user,
              const std::string& project) {
    if (kind <= StatementKind::preference) return rule_list_of(project);
    const auto about = one_line(redact(request.about));
    if (is_of_user) return {about.empty() ? name_for_self(sentence) : about, Bucket::personal};
    if (!about.empty()) return {about, kind == StatementKind::step ? Bucket::procedure : Bucket::wiki, {}, project};
    return {project.empty() ? name_for_the_rest(sentence) : project_name(project), Bucket::wiki, {}, project};
}

}  // namespace

Outcome save_statement(const SaveRequest& request, const Asker& asker, Engine& engine, const DreamContext& context) {
    Message message{.text = request.text};
    clean(message);
    const auto text = one_line(message.text);
    if (text.empty()) throw Error{"there is nothing to remember; give the statement"};
    if (text.size() > max_statement_bytes)
        throw Error{"a statement has at most {} bytes; save one at a time", max_statement_bytes};
    Keeping keeping{.text = text};
    if (!request.replaces.empty()) keeping.old = statement_with(request.replaces, asker.project, context.workspace);
    const auto old_note = keeping.old ? Digest{context.workspace}.find(keeping.old->path) : nullptr;

    const Parsed sentence = parse_sentence(text);
    const Odds odds{sentence, asker.project.empty() ? Setting::chat : Setting::work};
    keeping.kind =
        old_note && is_rule_list(*old_note) ? StatementKind::rule : request.kind.value_or(kind_by_odds(odds));
    const bool is_of_user = odds.favour(Label::life) || ascii_lower(text).starts_with("the user");
    const auto typed = std::ranges::find_if(asker.typed, [&](const auto& words) {
        return is_backed_by(text, words) && (keeping.kind > StatementKind::preference || may_hold_rule(words));
    });
    const bool is_typed = !asker.is_agent || typed != asker.typed.end();
    // Only the user can make a rule general.
    const bool stays =
        asker.is_agent && is_typed && keeping.kind <= StatementKind::preference && !is_for_everywhere(*typed);
    const auto scope = request.everywhere && !stays ? "" : asker.project;
    keeping.home = home_for(request, sentence, keeping.kind, is_of_user, scope);
    if (old_note && old_note->frontmatter().text("project") != scope && (stays || !is_typed))
        keeping.doubt = "it changes what holds in every project";
    if (!is_typed && (is_of_user || scope != asker.project)) keeping.doubt = not_typed;
    return kept(keeping, is_typed ? Role::user : Role::assistant, request.day.value_or(context.clock.today()), asker,
                engine, context);
}

Outcome retract_statement(const std::string& words, const Asker& asker, Engine& engine, const DreamContext& context) {
    Keeping keeping{.old = statement_with(words, asker.project, context.workspace), .only_retracts = true};
    const auto last = std::span{asker.typed}.first(std::min(asker.typed.size(), prompts_that_withdraw));
    const bool is_wanted = !asker.is_agent || std::ranges::any_of(last, withdraws_something);
    keeping.text = taken_back(spoken_form(keeping.old->text));
    return kept(keeping, is_wanted ? Role::user : Role::assistant, context.clock.today(), asker, engine, context);
}

std::string describe_saved(const Outcome& outcome) {
    const Change& change = outcome.change;
    const Edit& edit = change.edits.front();
    const auto text = shorten(spoken_form(edit.text.empty() ? edit.old : edit.text), 200);
    if (outcome.status == Outcome::Status::held)
        return fmt::format("Held for review, since {}: \"{}\" (reme-review accept {})", outcome.reason, text,
                           change.id().substr(0, 8));
    if (outcome.status != Outcome::Status::applied)
        return fmt::format("Nothing changed in {}, which has had this before: \"{}\"", change.path, text);
    const auto* verb = change.action == Action::retract       ? "Taken back from"
                       : change.action == Action::correct     ? "Replaced in"
                       : change.action == Action::corroborate ? "Confirmed in"
                                                              : "Saved in";
    return fmt::format("{} {}: \"{}\" (reme-review undo {})", verb, change.path, text, outcome.commit.substr(0, 7));
}

}  // namespace reme
