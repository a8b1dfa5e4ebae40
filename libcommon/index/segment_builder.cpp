#include "index/segment_builder.hpp"

#include <numeric>

#include "base/unicode.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

constexpr std::size_t full_text_bytes = 25 << 20;
constexpr std::size_t full_term_count = 300'000;
constexpr std::size_t opening_bytes = 200;

}  // namespace

void SegmentBuilder::add(const AnalysedNote& note, std::uint64_t stamp) {
    NoteRow row = note.row;
    // A title is too short to show its language.
    const auto opening =
        note.passages.empty() ? "" : std::string_view{note.passages.front().text}.substr(0, opening_bytes);
    languages_ = read_tokens(opening).likely();
    row.length = add_text(note.head, 0);
    add_term(term_number(name_term(note.details.path)), 0);
    for (const auto& alias : note.details.aliases) add_term(term_number(alias_term(alias)), 0);
    for (const auto& link : note.details.links) {
        add_term(term_number(link_term(link_key(link.target))), 0);
        if (link.is_relative) add_term(term_number(link_term(link_key(link.beside(note.details.path)))), 0);
    }

    for (const auto& id : note.statements) add_term(term_number(statement_term(id)), 0);
    std::vector<PassageRow> rows;
    std::vector<std::uint64_t> keys;
    for (const auto& passage : note.passages) {
        const std::uint32_t length = add_text(passage.text, static_cast<std::uint32_t>(rows.size() + 1));
        keys.push_back(passage.key);
        rows.push_back(passage.row);
        rows.back().length = std::min(length, PassageRow::max_length) & PassageRow::max_length;
        row.length += length;
    }
    writer_.add_note(row, rows, keys, stamp, encode_details(note.details));
}

bool SegmentBuilder::full() const { return text_bytes_ > full_text_bytes || terms_.size() > full_term_count; }

LanguageGuess SegmentBuilder::read_tokens(std::string_view text) {
    scratch_.clear();
    split_tokens(text, scratch_);
    numbers_.clear();
    ++texts_;
    LanguageGuess guess;
    for (const auto token : scratch_) {
        const std::uint32_t number = numbers_.emplace_back(token_number(token));
        Token& row = token_rows_[number];
        if (std::exchange(row.last_text, texts_) == texts_) continue;
        for (auto i = token_rows_[number - 1].signs_end; i < row.signs_end; ++i) guess.add(signs_[i]);
    }
    return guess;
}

std::uint32_t SegmentBuilder::add_text(std::string_view text, std::uint32_t slot) {
    std::string composed;
    if (needs_composing(text)) text = composed = compose(text);
    text_bytes_ += text.size();
    const LanguageGuess guess = read_tokens(text);
    std::uint32_t length = 0;
    for (const std::uint32_t number : numbers_)
        for (auto i = token_rows_[number - 1].terms_end; i < token_rows_[number].terms_end; ++i)
            length += add_term(expansions_[i], slot);
    // A heading or a list of nouns is in the language of what stands before it.
    if (const Languages likely = guess.likely(); slot == 0)
        languages_ |= likely;
    else if (!likely.empty() || guess.is_english())
        languages_ = likely;
    if (!languages_.empty()) add_stems_of_text(languages_, slot);
    return length;
}

void SegmentBuilder::add_stems_of_text(Languages languages, std::uint32_t slot) {
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
        const auto [known, is_new] = stems_.try_emplace(std::uint64_t{numbers_[i]} << 32 | languages.bits());
        Strings stems;
        if (is_new) add_stems(scratch_[i], languages, stems);
        for (const auto& stem : stems) known->second.push_back(term_number(stem));
        for (const std::uint32_t term : known->second) add_term(term, slot);
    }
}

std::uint32_t SegmentBuilder::token_number(std::string_view token) {
    const std::uint32_t number = tokens_.number_of(token) + 1;
    if (number < token_rows_.size()) return number;
    Strings terms;
    expand_token(token, terms);
    for (const auto& term : terms) expansions_.push_back(term_number(term));
    std::ranges::copy(signs_in(token), std::back_inserter(signs_));
    token_rows_.push_back(
        {0, static_cast<std::uint32_t>(signs_.size()), static_cast<std::uint32_t>(expansions_.size())});
    return number;
}

std::uint32_t SegmentBuilder::add_term(std::uint32_t term, std::uint32_t slot) {
    Posting& pending = terms_[term].pending;
    const std::uint32_t note = writer_.note_count();
    if (pending.note != note || pending.slot != slot) {
        if (pending.count > 0) postings_[term].add(pending);
        pending = {note, slot, 0};
    }
    ++pending.count;
    return terms_[term].is_stop ? 0 : 1;
}

std::uint32_t SegmentBuilder::term_number(std::string_view term) {
    const std::uint32_t number = term_texts_.number_of(term);
    if (number == terms_.size()) {
        terms_.push_back({{}, is_stop_term(term)});
        postings_.emplace_back();
    }
    return number;
}

std::string SegmentBuilder::finish() && {
    std::vector<std::uint32_t> order(terms_.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return term_texts_[a] < term_texts_[b]; });
    for (const auto term : order) {
        PostingList postings = std::move(postings_[term]);
        postings.add(terms_[term].pending);
        writer_.add_term(term_texts_[term], postings);
    }
    return std::move(writer_).finish();
}

}  // namespace reme
