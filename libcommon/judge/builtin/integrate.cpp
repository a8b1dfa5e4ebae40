#include "judge/builtin/integrate.hpp"

#include "base/unicode.hpp"
#include "changes/check.hpp"
#include "changes/editing.hpp"
#include "changes/placement.hpp"
#include "grammar/topics.hpp"
#include "judge/builtin/extract.hpp"
#include "judge/builtin/headings.hpp"
#include "judge/engine.hpp"
#include "judge/tagging.hpp"
#include "statements/statement.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

constexpr std::size_t topics_in_description = 4;

// In full, or by its first word.
bool names_subject(std::string_view text, std::string_view subject) {
    const auto name = fold(subject);
    return contains(fold(without_links(text)), split(name, ' ').front());
}

// It names topics and no facts, so that a correction cannot make it false.
std::string description_of(const Unit& unit, const Strings& quotes) {
    Strings topics;
    const auto own = subject_key(unit.name);
    for (const auto& [phrase, weight] : rank_topics(quotes))
        if (topics.size() < topics_in_description && !phrase.is_name && phrase.specific && !contains(own, phrase.key) &&
            figures_in(phrase.text).empty())
            topics.push_back(phrase.text);
    return describe_subject(unit.name, topics, is_chinese(unit.evidence.front().quote));
}

}  // namespace

ExtractiveIntegrator::ExtractiveIntegrator(const std::vector<Unit>& units, Draft& draft)
    : units_{units}, draft_{draft} {}

const Claim& ExtractiveIntegrator::claim_of(const std::string& statement) {
    return claims_.try_emplace(statement, statement).first->second;
}

const Mentions& ExtractiveIntegrator::mentions_for(const std::string& project) {
    const auto [place, is_new] = mentions_.try_emplace(project);
    if (!is_new) return place->second;
    const auto add = [&](const std::string& name, const std::string& path) {
        if (bucket_of(draft_.workspace(), path) != Bucket::procedure && !is_stock_name(name))
            place->second.add(name, path);
    };
    for (const auto& path : draft_.paths())
        if (const auto note = draft_.find(path); note && is_open_to(*note, project) && !is_split_off(*note))
            add(name_of(*note, path), path);
    for (const auto& unit : units_)
        if (unit.project.empty() || project.empty() || unit.project == project) add(unit.name, path_for(unit, draft_));
    return place->second;
}

// A note links to another once.
std::string ExtractiveIntegrator::with_links(std::string_view text, const std::string& path, const std::string& project,
                                             std::string_view linked_already, Targets targets) {
    std::string linked;
    std::size_t done = 0;
    for (const auto& [begin, end, target] : mentions_for(project).find_in(text)) {
        const auto opening = "[[" + target;
        if (targets == Targets::new_notes && !has(created_, target)) continue;
        if (target == path || contains(linked_already, opening) || contains(linked, opening)) continue;
        linked += fmt::format("{}{}|{}]]", text.substr(done, begin - done), opening, text.substr(begin, end - begin));
        done = end;
    }
    return linked.append(text.substr(done));
}

std::optional<ExtractiveIntegrator::Replaced> ExtractiveIntegrator::find_repeated(const std::string& text,
                                                                                  const Claim& claim,
                                                                                  const std::string& path) {
    const auto id = statement_id(text);
    for (const auto& place : draft_.family_of(path))
        for (const auto& statement :
             draft_.find(place) ? draft_.find(place)->statements() : std::vector<DigestNote::Statement>{})
            if (statement.id == id || claim.repeats(claim_of(statement.text))) return Replaced{place, statement};
    return std::nullopt;
}

// The line that the claim most surely replaces, in each note that has it.
std::vector<ExtractiveIntegrator::Replaced> ExtractiveIntegrator::find_replaced(const std::string& quote,
                                                                                const Unit& unit,
                                                                                const std::string& path) {
    const Claim& claim = claim_of(quote);
    std::vector<Replaced> candidates;
    int best = 0;
    std::string best_id;
    const Strings family = draft_.family_of(path);
    for (const auto& other : claim.announces_change() ? draft_.paths() : std::set(family.begin(), family.end())) {
        const auto note = draft_.find(other);
        if (!note || !is_open_to(*note, unit.project) || bucket_of(draft_.workspace(), other) == Bucket::procedure)
            continue;
        const auto& project = note->frontmatter().text("project");
        if (other != path && project != unit.project) continue;
        const auto name = name_of(*note, other);
        // Preferences are one subject, whichever note they are in.
        const bool akin = is_stock_name(name) && is_stock_name(unit.name);
        for (const auto& statement : note->statements()) {
            candidates.push_back({other, statement});
            const bool on_subject =
                has(family, other) || akin || (!is_stock_name(unit.name) && names_subject(statement.text, unit.name));
            const bool of_thing = bucket_of(draft_.workspace(), other) == Bucket::wiki &&
                                  !has(note->frontmatter().tags(), replace_all(name, " ", "_"));
            if (!on_subject && !names_subject(quote, name) &&
                !(of_thing && claim.shares_lead(spoken_form(statement.text))))
                continue;
            const auto& subject = on_subject && !akin ? unit.name : name;
            const int sureness = claim.replaces(claim_of(statement.text), subject, on_subject ? subject : unit.name);
            if (sureness == 0 || sureness < best) continue;
            best = sureness;
            best_id = statement.id;
        }
    }
    std::erase_if(candidates, [&](const Replaced& candidate) { return candidate.statement.id != best_id; });
    return candidates;
}

void ExtractiveIntegrator::correct(const Replaced& replaced, const Unit& unit, const Evidence& evidence,
                                   std::vector<Change>& changes) {
    const auto note = draft_.find(replaced.path);
    const auto others = replace_all(note->current_text(), replaced.statement.text, "");
    const auto text = with_links(statement_for(evidence.quote, draft_.source(evidence.source).note), replaced.path,
                                 unit.project, others);
    Change change{.action = Action::correct,
                  .path = replaced.path,
                  .project = unit.project,
                  .edits = {{Edit::Op::replace, {}, replaced.statement.text, text, evidence.source, evidence.quote}},
                  .blocks = unit.blocks};
    const auto rest = claim_of(evidence.quote).left_standing(claim_of(replaced.statement.text));
    for (const auto& source : rest.empty() ? Strings{} : note->sources_of(replaced.statement.id)) {
        const auto match = draft_.is_link_target(source) ? draft_.source(source).quotes.find(rest) : std::nullopt;
        if (match && !is_too_short(rest, *match))
            change.edits.push_back({Edit::Op::add, replaced.statement.section, {}, rest, source, rest});
    }
    submit(std::move(change), changes);
}

void ExtractiveIntegrator::integrate(const Unit& unit, std::vector<Change>& changes) {
    const auto path = path_for(unit, draft_);
    mentions_for(unit.project);
    // Within a day, what says that something changed comes after what it changes.
    auto all = unit.evidence;
    if (unit.bucket != Bucket::procedure)
        std::stable_sort(all.begin(), all.end(), [&](const Evidence& a, const Evidence& b) {
            return std::pair{draft_.source(a.source).note.day, claim_of(a.quote).announces_change()} <
                   std::pair{draft_.source(b.source).note.day, claim_of(b.quote).announces_change()};
        });

    const std::size_t before = changes.size();
    std::vector<Edit> edits;
    for (const auto& evidence : all) {
        const Source& source = draft_.source(evidence.source).note;
        const auto text = statement_for(evidence.quote, source);
        const Claim& claim = claim_of(evidence.quote);
        const auto affects = [&](const Edit& edit) {
            return edit.op == Edit::Op::add && (claim.replaces(claim_of(edit.text), unit.name, unit.name) > 0 ||
                                                claim.repeats(claim_of(edit.text)));
        };
        if (unit.bucket != Bucket::procedure && std::any_of(edits.begin(), edits.end(), affects))
            submit(unit, path, std::exchange(edits, {}), changes);

        const auto note = draft_.find(path);
        const auto statements = note ? note->statements() : std::vector<DigestNote::Statement>{};
        if (const auto same = find_repeated(text, claim, path)) {
            const Edit confirm{Edit::Op::confirm, {}, same->statement.text, {}, evidence.source, evidence.quote};
            same->path == path ? edits.push_back(confirm) : submit(unit, same->path, {confirm}, changes);
            continue;
        }
        const auto replaced =
            unit.bucket == Bucket::procedure ? std::vector<Replaced>{} : find_replaced(evidence.quote, unit, path);
        const auto is_newer = [&](const Replaced& old) {
            return day_of_statement(*draft_.find(old.path), old.statement.id, draft_.workspace()) > source.day;
        };
        const auto overtakes = [&](const DigestNote::Statement& later) {
            return is_newer({path, later}) && claim_of(later.text).replaces(claim, unit.name, unit.name) > 0;
        };
        if (std::any_of(replaced.begin(), replaced.end(), is_newer) ||
            (unit.bucket != Bucket::procedure && note && day_of_note(*note, draft_.workspace()) > source.day &&
             std::any_of(statements.begin(), statements.end(), overtakes)))
            continue;
        if (!replaced.empty()) submit(unit, path, std::exchange(edits, {}), changes);
        for (const auto& old : replaced) correct(old, unit, evidence, changes);
        if (!replaced.empty()) continue;

        std::string linked = note ? note->current_text() : "";
        for (const auto& edit : edits) linked += edit.text;
        edits.push_back({Edit::Op::add,
                         evidence.section,
                         {},
                         with_links(text, path, unit.project, linked),
                         evidence.source,
                         evidence.quote});
    }
    submit(unit, path, std::move(edits), changes);
    if (changes.size() == before) changes.push_back(skip_change("the digest has it, or something newer", unit.blocks));
}

void ExtractiveIntegrator::submit(const Unit& unit, const std::string& path, std::vector<Edit> edits,
                                  std::vector<Change>& changes) {
    if (edits.empty()) return;
    const bool adds =
        std::any_of(edits.begin(), edits.end(), [](const Edit& edit) { return edit.op == Edit::Op::add; });
    Change change{.action = adds ? Action::refine : Action::corroborate,
                  .path = path,
                  .project = unit.project,
                  .edits = std::move(edits),
                  .blocks = unit.blocks};
    if (!draft_.find(path)) {
        Strings quotes;
        for (const auto& evidence : unit.evidence) quotes.push_back(evidence.quote);
        change.action = Action::create;
        change.name = unit.name;
        change.description = description_of(unit, quotes);
        change.tags = is_stock_name(unit.name)          ? Strings{}
                      : unit.bucket == Bucket::personal ? Strings{unit.name}
                                                        : choose_tags(unit.name, quotes);
        created_.push_back(path);
    }
    submit(std::move(change), changes);
}

void ExtractiveIntegrator::submit(Change change, std::vector<Change>& changes) {
    change.model = extractive_name;
    assume(change, check_change(change, draft_), draft_);
    changes.push_back(std::move(change));
}

void ExtractiveIntegrator::link_older_notes(std::vector<Change>& changes) {
    if (created_.empty()) return;
    // A mention of a new note holds one of these. A stem's last letter may not be in the word: "capabl", "sky".
    std::set<std::string> roots;
    for (const auto& path : created_)
        if (const auto note = draft_.find(path))
            roots.emplace(trim(split(keys_of(*note, path).front(), ' ').front(), "ely"));
    for (const auto& path : Strings(draft_.paths().begin(), draft_.paths().end())) {
        const auto note = draft_.find(path);
        if (!note || has(created_, path)) continue;
        const auto folded = fold(note->current_text());
        if (std::none_of(roots.begin(), roots.end(), [&](const auto& root) { return contains(folded, root); }))
            continue;
        Change change{.action = Action::refine, .path = path, .project = note->frontmatter().text("project")};

        // Only new notes are linked to, so a link that someone took out stays out.
        std::string linked = note->current_text();
        for (const auto& statement : note->statements()) {
            const auto sources = note->sources_of(statement.id);  // none for a line that someone wrote or edited
            const auto text = sources.empty()
                                  ? statement.text
                                  : with_links(statement.text, path, change.project, linked, Targets::new_notes);
            if (text == statement.text) continue;
            linked += text;
            change.edits.push_back({Edit::Op::replace,
                                    {},
                                    statement.text,
                                    text,
                                    sources.front(),
                                    without_day_said(spoken_form(statement.text))});
        }
        change.summary = "link to new notes that it mentions";
        try {
            if (!change.edits.empty()) submit(std::move(change), changes);
        } catch (const Error&) {
            continue;  // its source has changed or gone, so there is nothing to quote
        }
    }
}

}  // namespace reme
