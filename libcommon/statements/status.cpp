#include "statements/status.hpp"

#include <algorithm>
#include <ranges>

#include "statements/paraphrase.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "text/tokens.hpp"
#include "text/wording.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

using Effect = StatementEntry::Effect;
using Fate = StatementEntry::Fate;
using Statement = DigestNote::Statement;

// The line that has the statement now; of several under Superseded, the last.
std::optional<Statement> recorded_in(const DigestNote& note, const std::string& id) {
    auto found = note.statement(id);
    for (const auto& statement : found ? std::vector<Statement>{} : note.superseded())
        if (statement.id == id) found = statement;
    return found;
}

std::optional<Statement> most_like(std::string_view text, const std::vector<Statement>& statements) {
    const auto best = std::ranges::max_element(statements, {}, [&](const Statement& statement) {
        return likeness(text, spoken_form(DigestNote::as_it_held(statement.text)));
    });
    return best == statements.end() ? std::nullopt : std::optional{*best};
}

}  // namespace

std::string describe(const Standing& standing) {
    constexpr std::string_view wordings[] = {"current",
                                             "superseded",
                                             "retracted",
                                             "lapsed",
                                             "held for review",
                                             "rejected in review",
                                             "undone",
                                             "superseded by an edit",
                                             "withdrawn from the digest"};
    return fmt::format("{}{}{}", wordings[static_cast<std::size_t>(standing.status)],
                       standing.since ? " " + standing.since->text() : "",
                       standing.successor ? "; now: " + shorten(standing.successor->text, 300) : "");
}

Value standing_record(const Standing& standing) {
    const auto day = [](std::optional<Date> date) { return date ? Value{date->text()} : Value{}; };
    const auto& next = standing.successor;
    return Value::map({{"status", status_names[static_cast<std::size_t>(standing.status)]},
                       {"since", day(standing.since)},
                       {"replaced_by", next ? Value::map({{"path", next->path},
                                                          {"line", next->line > 0 ? Value{next->line} : Value{}},
                                                          {"text", next->text},
                                                          {"date", day(next->day)}})
                                            : Value{}}});
}

std::optional<Date> day_of_statement(const DigestNote& note, const std::string& id, const Workspace& workspace) {
    Strings sources = note.sources_of(id);
    if (sources.empty()) sources = note.sources_of({});
    std::optional<Date> newest;
    for (const auto& source : sources) {
        const bool is_document = !workspace.day_of(source) && workspace.has_file(source);
        newest =
            std::max(newest, is_document ? Date::parse(frontmatter_at(workspace, source).text("date").substr(0, 10))
                                         : workspace.day_of(source));
    }
    return newest;
}

StatementTraits StatusLookup::traits_of(const Statement& statement, const std::string& path) const {
    const auto entries = table_.quotes_for(statement.id, {}, {});
    for (const auto& entry : entries | std::views::reverse)
        if (entry.traits.kind && entry.fate == Fate::made) return entry.traits;
    const auto text = spoken_form(statement.text);
    const auto note = may_be_rule_list(workspace_, path) ? notes_.find(path) : nullptr;
    const StatementKind kind =
        note && is_rule_list(*note) ? StatementKind::rule : kind_by_wording(text, bucket_of(workspace_, path));
    if (entries.empty()) return {kind, Voice::typed};
    return {kind, std::nullopt, entries.back().traits.last_day};
}

Successor StatusLookup::as_successor(const Statement& statement, const std::string& path) const {
    return {path, statement.line + 1, spoken_form(statement.text),
            day_of_statement(*notes_.find(path), statement.id, workspace_)};
}

// Where no commit names it, it is one that the superseding source backs.
std::optional<Statement> StatusLookup::heir_of(const Statement& old, const std::string& path) const {
    const auto note = notes_.find(path);
    const auto source = DigestNote::superseding_source(old.text);
    const auto entries = table_.entries_of(old.id);
    for (const auto& entry : entries | std::views::reverse) {
        if (entry.fate != Fate::made || entry.source != source) continue;
        if (entry.effect == Effect::takes_out) return std::nullopt;
        if (auto next = entry.effect == Effect::replaces ? recorded_in(*note, entry.next) : std::nullopt) return next;
    }
    auto backed = note->recorded();
    std::erase_if(
        backed, [&](const Statement& other) { return other.id == old.id || !has(note->sources_of(other.id), source); });
    const auto heir = most_like(spoken_form(DigestNote::as_it_held(old.text)), backed);
    return heir ? recorded_in(*note, heir->id) : std::nullopt;
}

// What became of a replacement that its note no longer has.
std::optional<Standing> StatusLookup::gone_heir_of(const Statement& old, const std::string& path) const {
    const auto source = DigestNote::superseding_source(old.text);
    for (const auto& entry : table_.entries_of(old.id))
        if (entry.effect == Effect::replaces && entry.fate == Fate::made && entry.source == source)
            for (const auto& next : table_.quotes_for(entry.next, {}, source))
                return of_rewritten(next, path).value_or(Standing{Status::deleted});
    return std::nullopt;
}

Standing StatusLookup::of(const Statement& statement, const std::string& path) const {
    if (!statement.is_superseded) {
        std::optional<Date> last_day;
        for (const auto& entry : table_.entries_of(statement.id))
            if (entry.effect == Effect::states && entry.was_applied()) last_day = entry.traits.last_day;
        return last_day && *last_day < today_ ? Standing{Status::lapsed, *last_day + 1} : Standing{};
    }
    Standing standing{Status::superseded, DigestNote::day_superseded(statement.text)};
    // Along the chain of replacements, to the one that holds.
    Statement last = statement;
    for (Strings seen; last.is_superseded && !has(seen, last.id);) {
        seen.push_back(last.id);
        const auto source = DigestNote::superseding_source(last.text);
        if (const auto heir = heir_of(last, path)) {
            last = *heir;
        } else if (const auto gone = gone_heir_of(last, path)) {
            standing.successor = gone->successor;
        } else if (!source.empty()) {
            if (seen.size() == 1) standing.status = Status::retracted;
            for (const auto& entry : table_.quotes_for(last.id, {}, source))
                if (!entry.quote.empty()) standing.successor = {source, 0, entry.quote, entry.day};
        }
    }
    if (!last.is_superseded) standing.successor = as_successor(last, path);
    return standing;
}

// A statement that a change has reworded passes its sources on. One that a person has reworded is in no commit.
std::optional<Standing> StatusLookup::of_rewritten(const StatementEntry& entry, const std::string& path) const {
    const auto note = notes_.find(path);
    std::vector<Statement> reworded;
    std::vector<Statement> by_hand;
    for (const auto& statement : note ? note->recorded() : std::vector<Statement>{}) {
        const auto text = spoken_form(DigestNote::as_it_held(statement.text));
        const double alike = likeness(entry.quote, text);
        if (has(note->sources_of(statement.id), entry.source)) {
            if (KeyTerms{entry.quote}.are_in(terms_of(text)) ||
                (alike >= edited_likeness / 2 && table_.quotes_for(statement.id, {}, entry.source).empty()))
                reworded.push_back(statement);
        } else if (!statement.is_superseded && alike >= edited_likeness && table_.entries_of(statement.id).empty()) {
            by_hand.push_back(statement);
        }
    }
    if (const auto heir = most_like(entry.quote, reworded)) return of(*heir, path);
    const auto edited = most_like(entry.quote, by_hand);
    return edited ? std::optional{Standing{Status::edited, {}, as_successor(*edited, path)}} : std::nullopt;
}

Standing StatusLookup::of(const StatementEntry& entry) const {
    if (entry.effect != Effect::states) return {};
    const Strings heirs = table_.heirs_of(entry.path);
    Strings paths = heirs;
    for (const auto& path : notes_.holding ? notes_.holding(entry.id) : Strings{}) add_once(paths, path);

    std::optional<Standing> ended;
    for (const auto& path : paths) {
        const auto note = notes_.find(path);
        const auto statement = note ? recorded_in(*note, entry.id) : std::nullopt;
        if (!statement) continue;
        const Strings sources = note->sources_of(entry.id);
        const bool is_backed = has(sources, entry.source);
        // The same words may be in a note on something else.
        if (!has(heirs, path) && !sources.empty() && !is_backed) continue;
        if (!statement->is_superseded) return of(*statement, path);
        // These are the words that ended it.
        if (!is_backed && DigestNote::superseding_source(statement->text) == entry.source) return {};
        if (is_backed || entry.fate == Fate::made) ended = of(*statement, path);
    }
    if (ended) return *ended;
    if (entry.fate != Fate::made)
        return {entry.fate == Fate::held     ? Status::held
                : entry.fate == Fate::undone ? Status::undone
                                             : Status::rejected};
    if (table_.was_redone(entry.id)) return {};
    for (const auto& path : heirs)
        if (const auto standing = of_rewritten(entry, path)) return *standing;
    return {Status::deleted};
}

}  // namespace reme
