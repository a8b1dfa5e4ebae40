#include "judge/builtin/built_in_judge.hpp"

#include "base/unicode.hpp"
#include "changes/check.hpp"
#include "changes/placement.hpp"
#include "grammar/topics.hpp"
#include "judge/builtin/headings.hpp"
#include "judge/builtin/mentions.hpp"
#include "statements/statement.hpp"
#include "workspace/project.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

constexpr std::size_t topics_in_description = 4;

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

std::string links_in(std::string_view text) {
    std::string links;
    for (const auto& link : find_wikilinks(text)) links += link.whole;
    return links;
}

// Turns units into changes: each quote is added to its subject's note, confirms a line that says the same, or replaces
// one that it outdates.
class Integrator {
public:
    // The units are all those of the batch, so that their notes can link to each other.
    Integrator(Proposals& proposals, Relations& relations, Draft& draft)
        : units_{proposals.units}, changes_{proposals.changes}, relations_{relations}, draft_{draft} {}

    void integrate(const Unit& unit);

    // Links the new notes from older ones that mention them.
    void link_older_notes();

private:
    enum class Targets : std::uint8_t { all, new_notes };

    const Mentions& mentions_for(const std::string& project);
    std::string with_links(std::string_view text, const std::string& path, const std::string& project,
                           std::string_view linked_already, Targets targets = Targets::all);
    std::vector<Evidence> in_order_said(const Unit& unit);
    bool correct(const NearStatement& old, const Unit& unit, const Evidence& evidence);
    void submit(const Unit& unit, const std::string& path, std::vector<Edit> edits);
    void submit(Change change);

    const std::vector<Unit>& units_;
    std::vector<Change>& changes_;
    Relations& relations_;
    Draft& draft_;
    std::map<std::string, Mentions> mentions_;  // by project
    Strings created_;
};

const Mentions& Integrator::mentions_for(const std::string& project) {
    const auto [place, is_new] = mentions_.try_emplace(project);
    if (!is_new) return place->second;
    const auto add = [&](const std::string& name, const std::string& path) {
        if (bucket_of(draft_.workspace(), path) != Bucket::procedure && !is_stock_name(name) &&
            name != project_name(project))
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
std::string Integrator::with_links(std::string_view text, const std::string& path, const std::string& project,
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

// False if a part of the old line would still hold and cannot be kept, since no source has its words.
bool Integrator::correct(const NearStatement& old, const Unit& unit, const Evidence& evidence) {
    const auto note = draft_.find(old.path);
    const auto line = note->statement(old.id);
    const auto rest = relations_.claim_of(evidence.quote, unit.name)
                          .replaces(relations_.claim_of(old.text, name_of(*note, old.path)));
    if (!line || !rest) return false;
    const auto text = with_links(statement_for(evidence.quote, draft_.source(evidence.source).note), old.path,
                                 unit.project, replace_all(note->current_text(), old.text, ""));
    Change change{
        .action = Action::correct,
        .path = old.path,
        .project = unit.project,
        .edits = {{Edit::Op::replace, {}, old.text, text, evidence.source, evidence.quote, {}, evidence.kind}},
        .blocks = unit.blocks};
    const Strings sources = note->sources_of(old.id);
    for (const auto& part : *rest) {
        const auto source = std::ranges::find_if(sources, [&](const std::string& path) {
            const auto match = draft_.is_link_target(path) ? draft_.source(path).quotes.find(part) : std::nullopt;
            return match && !is_too_short(part, *match);
        });
        if (source == sources.end()) return false;
        change.edits.push_back({Edit::Op::add, line->section, {}, part, *source, part});
    }
    submit(std::move(change));
    return true;
}

// Of two conversations that began at the same time, the one that tells of a change comes after the other.
std::vector<Evidence> Integrator::in_order_said(const Unit& unit) {
    std::set<std::string> changing;
    for (const auto& evidence : unit.evidence)
        if (relations_.claim_of(evidence.quote, unit.name).announces_change()) changing.insert(evidence.source);
    auto all = unit.evidence;
    if (unit.bucket != Bucket::procedure)
        std::ranges::stable_sort(all, {}, [&](const Evidence& evidence) {
            const Source& source = draft_.source(evidence.source).note;
            return std::tuple{source.day, source.started_at, changing.contains(evidence.source)};
        });
    return all;
}

void Integrator::integrate(const Unit& unit) {
    const auto path = path_for(unit, draft_);
    mentions_for(unit.project);
    const std::size_t before = changes_.size();
    // Additions and confirmations wait here, to go into one change.
    std::vector<Edit> edits;
    std::set<std::string> pending;
    std::optional<std::string> linked;  // the links that the note and the waiting additions have
    const auto submit_pending = [&] {
        submit(unit, path, std::exchange(edits, {}));
        pending.clear();
        linked.reset();
    };
    for (const auto& evidence : in_order_said(unit)) {
        DigestMatch relation = relations_.of(evidence, unit, path, pending, draft_);
        if (relation.concerns_pending() || (!relation.replaced.empty() && !edits.empty())) {
            submit_pending();
            relation = relations_.of(evidence, unit, path, pending, draft_);
        }
        if (const auto& same = relation.same) {
            const Edit confirm{Edit::Op::confirm, {}, same->text,   {}, evidence.source,
                               evidence.quote,    {}, evidence.kind};
            same->path == path ? edits.push_back(confirm) : submit(unit, same->path, {confirm});
            continue;
        }
        if (relation.is_overtaken) continue;
        if (std::ranges::count_if(relation.replaced, [&](const auto& old) { return correct(old, unit, evidence); }) >
            0) {
            linked.reset();
            continue;
        }

        if (!linked) linked = links_in(draft_.find(path) ? draft_.find(path)->current_text() : "");
        const auto text =
            with_links(statement_for(evidence.quote, draft_.source(evidence.source).note), path, unit.project, *linked);
        *linked += links_in(text);
        edits.push_back(
            {Edit::Op::add, evidence.section, {}, text, evidence.source, evidence.quote, {}, evidence.kind});
        pending.insert(statement_id(text));
        relations_.add(path, text);
    }
    submit_pending();
    if (changes_.size() == before)
        changes_.push_back(skip_change("the digest has it, or something newer", unit.blocks));
}

void Integrator::submit(const Unit& unit, const std::string& path, std::vector<Edit> edits) {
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
    submit(std::move(change));
}

void Integrator::submit(Change change) {
    change.model = extractive_name;
    draft_.assume(change, check_change(change, draft_));
    for (const auto& edit : change.edits)
        if (!edit.text.empty()) relations_.add(change.path, edit.text);
    changes_.push_back(std::move(change));
}

void Integrator::link_older_notes() {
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
            if (!change.edits.empty()) submit(std::move(change));
        } catch (const Error&) {
            continue;  // its source has changed or gone, so there is nothing to quote
        }
    }
}

}  // namespace

void BuiltInJudge::relate(Proposals& proposals, Draft& draft) {
    Strings quotes;
    for (const auto& unit : proposals.units)
        for (const auto& evidence : unit.evidence) quotes.push_back(evidence.quote);
    if (const auto& meanings = draft.context().meanings; meanings && !draft.paths().empty()) meanings->prepare(quotes);
    Integrator integrator{proposals, relations_, draft};
    for (const auto& unit : proposals.units) proposals.work_on(unit, [&] { integrator.integrate(unit); });
    integrator.link_older_notes();
}

}  // namespace reme
