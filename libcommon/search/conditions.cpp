#include "search/conditions.hpp"

#include "index/analysis.hpp"
#include "index/postings.hpp"
#include "search/query.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

template <typename Item>
void keep_common(std::optional<std::set<Item>>& common, std::set<Item> more) {
    if (common) std::erase_if(more, [&](const Item& item) { return !common->contains(item); });
    common = std::move(more);
}

}  // namespace

WordingCheck::WordingCheck(const Wording& wording, const Workspace& workspace, const Snapshot& snapshot)
    : workspace_{workspace}, snapshot_{snapshot} {
    for (const auto* texts : {&wording.phrases, &wording.excluded})
        for (const auto& text : *texts)
            if (words_of(text).empty()) throw Error{"'{}' has no word to look for", shorten(text, 40)};
    for (const auto& text : wording.excluded) exclude(text);
    for (const auto& phrase : wording.phrases) require(phrase);
}

void WordingCheck::exclude(const std::string& text) {
    std::optional<std::set<Place>> with_all;
    for (const auto& word : words_in(text, snapshot_.languages())) {
        const QueryTerm term = look_up(snapshot_, word);
        std::set<Place> places;
        for (std::uint32_t part = 0; part < snapshot_.parts.size(); ++part)
            for_each_posting(term.postings_in(snapshot_, part), [&](const Posting& posting) {
                places.emplace(NoteId{part, posting.note}, posting.slot);
            });
        keep_common(with_all, std::move(places));
    }
    for (const auto& [id, slot] : with_all.value_or(std::set<Place>{})) {
        if (snapshot_.row(id).kind == NoteKind::plain)
            excluded_notes_.insert(id);
        else
            excluded_places_.emplace(id, slot);
    }
}

// The parts of a compound may stand apart in a note, so only plain words narrow the notes down.
void WordingCheck::require(const std::string& phrase) {
    phrases_.push_back(words_of(phrase));
    const auto line = one_line(phrase);
    for (const auto word : split(line, ' ')) {
        const Strings terms = terms_of(word);
        if (terms.size() != 1 || words_of(word).size() != 1) continue;
        const auto notes = snapshot_.notes_with(terms.front());
        keep_common(candidates_, {notes.begin(), notes.end()});
    }
}

// A phrase may run on into the line after a passage.
std::vector<bool> WordingCheck::passages_with_phrases(NoteId id) const {
    const std::string path{snapshot_.path(id)};
    const AnalysedNote note = analyse_file(workspace_, path);
    const auto text = note.row.kind == NoteKind::dialog ? "" : workspace_.read_text(path).value_or("");
    const auto lines = split_lines(text);
    std::vector<bool> found;
    for (std::size_t i = 0; i < note.passages.size(); ++i) {
        Strings words = words_of(note.passages[i].text);
        const auto own = std::ssize(words);
        if (const std::size_t next = note.details.passages[i].lines.last; next < lines.size())
            std::ranges::move(words_of(lines[next]), std::back_inserter(words));
        found.push_back(std::ranges::all_of(phrases_, [&](const Strings& phrase) {
            return std::ranges::search(words, phrase).begin() - words.begin() < own;
        }));
    }
    return found;
}

bool WordingCheck::accepts(NoteId id) const {
    return !excluded_notes_.contains(id) && (!candidates_ || candidates_->contains(id));
}

bool WordingCheck::accepts(NoteId id, std::uint32_t passage) {
    if (!accepts(id) || excluded_places_.contains({id, passage + 1})) return false;
    if (phrases_.empty()) return true;
    const auto [known, is_new] = with_phrases_.try_emplace(id);
    if (is_new) known->second = passages_with_phrases(id);
    return passage < known->second.size() && known->second[passage];
}

}  // namespace reme
