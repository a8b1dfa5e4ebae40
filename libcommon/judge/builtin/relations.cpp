#include "judge/builtin/relations.hpp"

#include <algorithm>
#include <cmath>

#include <ranges>
#include "dialog/dialog.hpp"
#include "grammar/cues.hpp"
#include "grammar/framing.hpp"
#include "judge/builtin/headings.hpp"
#include "remarks/classifier.hpp"
#include "statements/statement.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"
#include "text/wording.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

constexpr std::size_t notes_asked = 6;
constexpr std::size_t statements_compared = 16;
constexpr std::size_t holders_asked = 200;  // the latest; a word that more statements have tells little

// "I moved to Ghent" shares no word with "I live in Lyon".
constexpr std::string_view words_for_what_moves = " live based work 住 工作";

// Two sentences of one message that differ only in a value are a list.
bool are_in_one_block(const Source& source, std::string_view one, std::string_view other) {
    return std::ranges::any_of(source.blocks, [&](const SourceBlock& block) {
        return contains(block.text, one) && contains(comparable(block.text), comparable(other));
    });
}

// A daily note keeps only some sentences, so the whole message is read from the dialog. In a note with none, it is the
// quote's paragraph or list with what stands above it.
std::string message_with(const std::string& quote, const Source& source, const DreamContext& context,
                         std::pair<std::string, std::vector<Message>>& read) {
    const Strings words = words_of(quote);
    if (is_file_name(source.session)) {
        if (std::exchange(read.first, source.session) != source.session)
            read.second = read_dialog(context.workspace, source.session, context.clock).messages;
        for (const auto& message : read.second | std::views::reverse)
            if (message.speaker != Speaker{Role::assistant, {}} && has_words(message.text, words)) return message.text;
    }
    std::string above;
    for (const auto& block : source.blocks) {
        if (!has_words(block.text, words)) {
            if (!block.in_list) above = block.text;
        } else if (!source.session.empty() || source.remembered) {
            return block.text;
        } else {
            return fmt::format("# {}\n{}\n{}", block.heading, above, block.text);
        }
    }
    return quote;
}

}  // namespace

std::string statement_for(const std::string& quote, const Source& source) {
    const Parsed sentence = parse_sentence(quote);
    const bool tells_of_event =
        sentence.is_past() && sentence.subject_opener() == "i" && Odds{sentence, Setting::chat}.favour(Label::life);
    return source.day && (has_cue(quote, Cue::relative) || tells_of_event) ? with_day_said(quote, *source.day) : quote;
}

bool DigestMatch::concerns_pending() const {
    return (same && same->is_pending) || std::ranges::any_of(replaced, &NearStatement::is_pending);
}

const Claim& Relations::claim_of(const std::string& text, const std::string& topic) {
    return claims_.try_emplace({text, topic}, spoken_form(text), is_stock_name(topic) ? "" : topic).first->second;
}

void Relations::add(const std::string& path, const std::string& text) {
    const auto id = statement_id(text);
    if (!known_.emplace(path, id).second) return;
    for (const auto& term : content_terms_of(spoken_form(text))) by_term_[term].push_back(statements_.size());
    statements_.push_back({path, id, text});
}

NearestNotes& Relations::index(const Draft& draft) {
    if (!index_)
        index_.emplace(draft.workspace(), draft.context().dry_run ? Freshness::in_memory : Freshness::refresh,
                       draft.context().meanings.get());
    return *index_;
}

// The very same words may be those of a timer or a template.
std::size_t Relations::days_said_before(const std::string& sentence, const Source& source, Draft& draft) {
    constexpr double alike = 0.5;
    std::set<Date> days;
    for (const auto& hit : index(draft).find(sentence, notes_asked, NoteKind::daily)) {
        const auto day = draft.workspace().day_of(hit.path);
        const auto other = day && day < source.day ? read_source(draft.workspace(), hit.path) : std::nullopt;
        if (!other || other->project != source.project || other->from_document) continue;
        for (const auto& block : other->blocks)
            for (const auto said :
                 block.speaker.role == Role::user ? sentences_of_line(block.text) : std::vector<std::string_view>{})
                if (const double share = likeness(said, sentence); share >= alike && share < 1) days.insert(*day);
    }
    return days.size();
}

void Relations::load(const std::string& path, Draft& draft) {
    const auto note = draft.find(path);
    if (!note || std::exchange(loaded_[path], note) == note) return;
    for (const auto& statement : note->statements())
        if (!known_.contains({path, statement.id})) add(path, statement.text);
}

std::vector<NearStatement> Relations::nearest(const std::string& text,
                                              const std::function<bool(NearStatement&)>& locate) const {
    std::unordered_map<std::size_t, double> scores;
    for (const auto& term : content_terms_of(text))
        if (const auto holders = by_term_.find(term); holders != by_term_.end())
            for (const std::size_t number : holders->second | std::views::reverse | std::views::take(holders_asked))
                scores[number] += 1 / std::sqrt(holders->second.size());
    std::vector<std::pair<double, std::size_t>> heap;
    heap.reserve(scores.size());
    for (const auto& [number, score] : scores) heap.emplace_back(score, number);
    std::ranges::make_heap(heap);
    std::vector<NearStatement> found;
    for (; !heap.empty() && found.size() < statements_compared; heap.pop_back()) {
        std::ranges::pop_heap(heap);
        if (NearStatement statement = statements_[heap.back().second]; locate(statement))
            found.push_back(std::move(statement));
    }
    return found;
}

DigestMatch Relations::of(const Evidence& evidence, const Unit& unit, const std::string& own_path,
                          const std::set<std::string>& pending, Draft& draft) {
    const Workspace& workspace = draft.workspace();
    const CitableSource& source = draft.source(evidence.source);
    const Claim& claim = claim_of(evidence.quote, unit.name);
    const Attribution speaker =
        attribution_of(source, source.quotes.find(evidence.quote).value_or(QuoteFinder::Match{}));
    const bool may_replace = speaker.voice <= Voice::person && unit.bucket != Bucket::procedure &&
                             !last_day_of(evidence.quote, evidence.kind.value_or(StatementKind::fact), source.note.day);
    const auto query = evidence.quote + std::string{claim.announces_change() ? words_for_what_moves : ""};

    const Strings family = own_path.empty() ? Strings{} : draft.family_of(own_path);
    for (const auto& path : family) load(path, draft);

    if (may_replace && !draft.paths().empty())
        for (const auto& hit : index(draft).find(query, notes_asked, NoteKind::digest, evidence.quote))
            for (const auto& path : draft.table().heirs_of(hit.path)) load(path, draft);

    // What a project learns cannot overwrite what holds elsewhere.
    const auto locate = [&](NearStatement& statement) {
        statement.is_pending = statement.path == own_path && pending.contains(statement.id);
        const auto note = draft.find(statement.path);
        const auto bucket = bucket_of(workspace, statement.path);
        if (statement.is_pending) return true;
        if (!note || (!has(family, statement.path) && (!may_replace || !bucket || bucket == Bucket::procedure ||
                                                       note->frontmatter().text("project") != unit.project)))
            return false;
        const auto line = note->statement(statement.id);
        if (line) statement.text = line->text;
        return line.has_value();
    };
    DigestMatch relation;
    const auto id = statement_id(statement_for(evidence.quote, source.note));
    for (const auto& path : family)
        if (NearStatement same{path, id}; locate(same)) return {same};
    std::optional<std::string> message;  // read only if something would be replaced
    for (const auto& near : nearest(query, locate)) {
        const auto note = draft.find(near.path);
        const Claim& other = claim_of(near.text, near.is_pending ? unit.name : name_of(*note, near.path));
        const bool is_akin =
            has(family, near.path) || (is_stock_name(unit.name) && is_stock_name(name_of(*note, near.path)));
        if (!relation.same && is_akin && claim.repeats(other)) relation.same = near;
        if (!may_replace) continue;
        const bool replaces =
            claim.replaces(other) &&
            (claim.announces_change() || !are_in_one_block(source.note, evidence.quote, spoken_form(near.text)));
        if (replaces && !message) message = message_with(evidence.quote, source.note, draft.context(), last_dialog_);
        if (replaces && is_framed(*message, evidence.quote, near.text)) continue;
        if (near.is_pending) {
            if (replaces) relation.replaced.push_back(near);
            continue;
        }
        const auto day = day_of_statement(*note, near.id, workspace);
        const bool is_newer = !may_supersede(source.note.day, day);
        if (!replaces && !(is_newer && other.replaces(claim))) continue;
        // A line without a source is one that the user wrote.
        const auto speakers = draft.attributions_of(near.id, *note);
        if (note->sources_of(near.id).empty() ? speaker != Attribution{} : !has(speakers, speaker)) continue;
        if (is_newer)
            relation.is_overtaken = true;
        else
            relation.replaced.push_back(near);
    }
    return relation;
}

}  // namespace reme
