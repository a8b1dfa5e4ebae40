#include "search/hit.hpp"

#include <algorithm>

#include <span>
#include "base/pattern.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

// The first of the texts that hold the most of the words. A heading counts for none.
std::size_t fullest_of(const std::vector<std::string_view>& texts, const std::vector<WordForms>& words) {
    std::vector<std::ptrdiff_t> counts;
    for (const auto text : texts) {
        const auto own = text.starts_with('#') ? Strings{} : terms_of(text, languages_of(words));
        counts.push_back(std::ranges::count_if(words, [&](const WordForms& word) { return word.is_among(own); }));
    }
    return static_cast<std::size_t>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

}  // namespace

std::vector<HitSentence> sentences_of(const Hit& hit) {
    std::vector<HitSentence> sentences;
    Speaker speaker{hit.kind == PassageKind::assistant ? Role::assistant : Role::user, {}};
    const bool has_speakers = hit.note_kind == NoteKind::daily || hit.note_kind == NoteKind::dialog;
    const auto rows = split_lines(hit.text);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        auto text = trim(without_marker(rows[row]));
        if (text.empty() || (text.starts_with('#') && trim(text, "#").starts_with(' '))) continue;
        if (const auto speech = has_speakers ? leading_speaker(text) : std::nullopt)
            std::tie(speaker, text) = std::tie(speech->speaker, speech->text);
        for (const auto sentence : hit.note_kind == NoteKind::digest ? std::vector{text} : sentences_of_line(text))
            sentences.push_back({row, trim(sentence), speaker});
    }
    return sentences;
}

Hit part_of(const Hit& hit, std::size_t first_row, std::size_t end_row) {
    const auto rows = split_lines(hit.text);
    end_row = std::min(end_row, rows.size());
    while (first_row < end_row && trim(rows[first_row]).empty()) ++first_row;
    while (first_row < end_row && trim(rows[end_row - 1]).empty()) --end_row;
    Hit part = hit;
    part.text = first_row < end_row ? line_range(hit.text, first_row + 1, end_row) : "";
    part.lines = {hit.line_of(first_row), hit.line_of(std::max(end_row, first_row + 1) - 1)};
    std::erase_if(part.outdated, [&](const Outdated& one) { return one.row < first_row || one.row >= end_row; });
    for (auto& one : part.outdated) one.row -= first_row;
    if (hit.row_days.empty() || part.text.empty()) return part;
    const auto days = std::span{hit.row_days}.subspan(first_row, end_row - first_row);
    part.row_days.assign(days.begin(), days.end());
    if (const auto newest = std::ranges::max(days)) part.date = newest;
    return part;
}

bool cut_to_fit(Hit& hit, std::size_t bytes, const std::vector<WordForms>& words, bool insist) {
    const auto rows = split_lines(hit.text);
    const std::size_t first = fullest_of(rows, words);
    std::size_t end = first;
    while (end < rows.size() && end_in(hit.text, rows[end]) - begin_in(hit.text, rows[first]) <= bytes) ++end;
    if (bytes < 4 || (end == first && !insist)) return false;
    hit = part_of(hit, first, std::max(end, first + 1));
    if (end == first) {
        const auto pieces = split_by_size(hit.text, bytes);
        hit.text = std::string{pieces[fullest_of(pieces, words)]};
    }
    return !hit.text.empty();
}

bool keep_only_current(Hit& hit) {
    const auto rows = split_lines(hit.text);
    Strings kept(rows.begin(), rows.end());
    for (const auto& [row, words, standing] : std::exchange(hit.outdated, {})) {
        kept[row] = replace_all(kept[row], words, "");
        const auto speech = leading_speaker(kept[row]);
        if (trim(speech ? speech->text : without_marker(kept[row]), " -*…").empty()) kept[row].clear();
    }
    hit.text = join(kept, "\n");
    return hit.kind != PassageKind::prompt && hit.kind != PassageKind::withdrawn && !sentences_of(hit).empty();
}

}  // namespace reme
