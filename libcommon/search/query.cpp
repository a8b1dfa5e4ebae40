#include "search/query.hpp"

#include <cmath>

#include "base/unicode.hpp"
#include "index/postings.hpp"
#include "text/stem.hpp"
#include "text/tokens.hpp"
#include "text/word_set.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

constexpr std::size_t max_typos = 3;         // with more absent words, the query is about something else
constexpr std::size_t min_typo_letters = 5;  // a shorter word has too many neighbours
constexpr std::size_t max_typo_letters = 24;
constexpr float typo_share = 0.6F;
constexpr int days_told_late = 3;  // people tell of a day on the days after it
constexpr float framing_share = 0.6F;

float rarity(std::size_t holders, std::size_t all) {
    const auto count = static_cast<double>(holders);
    return static_cast<float>(std::log(1 + (std::max(static_cast<double>(all) - count, 0.0) + 0.5) / (count + 0.5)));
}

// Takes the dead notes out of the entry's counts, so that weights are those of a fresh build.
void discount_dead(TermEntry& entry, const Part& part, std::string_view postings) {
    auto next = part.dead.begin();
    std::uint32_t last = ~0U;
    for_each_posting(postings, [&](const Posting& posting) {
        while (next != part.dead.end() && *next < posting.note) ++next;
        if (next == part.dead.end() || *next != posting.note) return;
        entry.notes -= std::exchange(last, posting.note) != posting.note;
        entry.passages -= posting.slot > 0;
    });
}

struct Weighed {
    QueryTerm term;
    std::size_t notes = 0;
};

// Each place once, with the highest of its counts.
PostingList merge_postings(const Segment& segment, const std::vector<TermEntry>& entries) {
    std::vector<Posting> all;
    for (const auto& entry : entries)
        for_each_posting(segment.postings(entry), [&](const Posting& posting) { all.push_back(posting); });
    std::ranges::sort(all, [](const Posting& a, const Posting& b) {
        return std::tie(a.note, a.slot, b.count) < std::tie(b.note, b.slot, a.count);
    });
    PostingList list;
    for (const auto& posting : all)
        if (list.notes == 0 || posting.note != list.last.note || posting.slot != list.last.slot) list.add(posting);
    return list;
}

Weighed weigh(const Snapshot& snapshot, const IndexTotals& totals, const WordForms& word) {
    Weighed weighed{look_up(snapshot, word)};
    std::size_t passages = 0;
    for (std::size_t i = 0; i < snapshot.parts.size(); ++i) {
        auto& entry = weighed.term.entries[i];
        if (!entry) continue;
        if (const Part& part = snapshot.parts[i]; !part.dead.empty())
            discount_dead(*entry, part, weighed.term.postings_in(snapshot, i));
        weighed.notes += entry->notes;
        passages += entry->passages;
    }
    const float share = is_framing_term(word.term) ? framing_share : 1;
    weighed.term.passage_weight = share * rarity(std::max(passages, std::size_t{1}), totals.passages);
    weighed.term.note_weight = share * rarity(weighed.notes, totals.notes);

    return weighed;
}

// The terms of the words one edit away. The first letter is seldom the wrong one.
Strings near_terms(const std::string& word) {
    Strings words;
    for (std::size_t at = 1; at <= word.size(); ++at) {
        const auto before = word.substr(0, at);
        const auto after = word.substr(std::min(at + 1, word.size()));
        words.push_back(before + after);
        if (at < word.size()) words.push_back(word.substr(0, at - 1) + word[at] + word[at - 1] + after);
        for (char letter = 'a'; letter <= 'z'; ++letter) {
            words.push_back(before + letter + word.substr(at));
            words.push_back(before + letter + after);
        }
    }
    for (auto& near : words) near = stem(std::move(near));
    std::sort(words.begin(), words.end());
    words.erase(std::unique(words.begin(), words.end()), words.end());
    return words;
}

void mend_typos(const Snapshot& snapshot, const IndexTotals& totals, std::string_view text, Strings absent,
                Query& query) {
    std::vector<std::string_view> tokens;
    split_tokens(text, tokens);
    for (const auto token : tokens) {
        const auto word = fold(token);
        if (word.size() < min_typo_letters || word.size() > max_typo_letters ||
            !std::all_of(word.begin(), word.end(), is_lower) || std::erase(absent, stem(word)) == 0)
            continue;
        Weighed best;
        for (const auto& near : near_terms(word))
            if (Weighed other = weigh(snapshot, totals, {near}); other.notes > best.notes && !is_stop_term(near))
                best = std::move(other);
        if (best.notes == 0 || std::any_of(query.terms.begin(), query.terms.end(), [&](const QueryTerm& term) {
                return term.word.term == best.term.word.term;
            }))
            continue;
        best.term.passage_weight *= typo_share;
        best.term.note_weight *= typo_share;
        query.terms.push_back(std::move(best.term));
    }
}

}  // namespace

std::string_view QueryTerm::postings_in(const Snapshot& snapshot, std::size_t part) const {
    const auto& entry = entries[part];
    if (!entry || !merged[part].empty()) return merged[part];
    return snapshot.parts[part].segment->postings(*entry);
}

QueryTerm look_up(const Snapshot& snapshot, WordForms word) {
    QueryTerm term{.word = std::move(word)};
    for (const auto& part : snapshot.parts) {
        std::vector<TermEntry> found;
        if (auto entry = part.segment->find_term(term.word.term)) found.push_back(std::move(*entry));
        for (const auto& stem : term.word.stems)
            if (auto entry = part.segment->find_term(stem)) found.push_back(std::move(*entry));
        PostingList list = found.size() > 1 ? merge_postings(*part.segment, found) : PostingList{};
        if (found.size() > 1) found.front() = {{}, list.notes, list.passages, {0, list.bytes.size()}};
        term.entries.push_back(found.empty() ? std::nullopt : std::optional{found.front()});
        term.merged.push_back(std::move(list.bytes));
    }
    return term;
}

Query prepare_query(const Snapshot& snapshot, std::string_view text, std::optional<Date> today, Typos typos) {
    // A few words seldom show their language, so they are tried in each one that the notes have.
    Query query{.languages = snapshot.languages()};
    const LanguageGuess guess = query.languages.empty() ? LanguageGuess{} : guess_language(text);
    if (guess.is_english()) query.languages = guess.likely();
    auto asked = content_words_in(text, query.languages, guess.sure());
    if (asked.empty()) asked = words_in(text, query.languages);

    const IndexTotals totals = snapshot.totals();
    Strings absent;
    for (const auto& word : asked) {
        Weighed weighed = weigh(snapshot, totals, word);
        query.total_weight += weighed.term.passage_weight;
        if (weighed.notes > 0)
            query.terms.push_back(std::move(weighed.term));
        else
            absent.push_back(word.term);
    }
    if (typos == Typos::mend && !absent.empty() && absent.size() <= max_typos)
        mend_typos(snapshot, totals, text, absent, query);

    static const WordSet past{"did was were ever ago earlier originally previously initially"};
    const Strings words = words_of(text);
    query.asks_about_past = std::ranges::any_of(words, [](const std::string& word) { return past.contains(word); });

    const auto name = one_line(text);
    for (const auto& spelling : contains(name, "/") ? Strings{} : Strings{name, replace_all(name, " ", "-")})
        for (const NoteId id : snapshot.notes_with(name_term(spelling))) query.namesakes.push_back(id);
    for (const auto& period : today&& may_name_period(text) ? periods_in(text, *today) : std::vector<Period>{})
        if (period.first <= *today) query.periods.push_back({period.first, period.last + days_told_late});
    return query;
}

}  // namespace reme
