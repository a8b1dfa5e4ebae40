#include "search/hit_reader.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "index/records.hpp"
#include "secrets/redaction.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

double rounded(float figure) { return std::round(double{figure} * 1e4) / 1e4; }

// The first of the texts that hold the most of the terms. A heading counts for none.
std::size_t fullest_of(const std::vector<std::string_view>& texts, const Strings& terms) {
    std::vector<std::ptrdiff_t> counts;
    for (const auto text : texts) {
        const auto own = text.starts_with('#') ? Strings{} : terms_of(text);
        counts.push_back(
            std::count_if(terms.begin(), terms.end(), [&](const std::string& term) { return has(own, term); }));
    }
    return static_cast<std::size_t>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

// Its sentences, as bare letters and digits.
Strings sayings_in(std::string_view text) {
    Strings sayings(1);
    for (auto line : split_lines(text)) {
        if (const auto speech = leading_speaker(line)) line = speech->text;
        for (const char c : ascii_lower(without_links(line)) + "\n") {
            if (is_alnum(c) || !is_ascii(c)) sayings.back() += c;
            if (contains(".!?\n", {&c, 1}) || sayings.back().ends_with("。")) sayings.emplace_back();
        }
    }
    std::erase(sayings, "");
    return sayings;
}

}  // namespace

const HitReader::Note& HitReader::note_at(NoteId id) {
    if (const auto known = notes_.find(id); known != notes_.end()) return known->second;
    Note note{snapshot_.details(id)};
    const NoteDetails& details = note.details;
    note.text = workspace_.read_text(details.path).value_or("");
    if (hash_bytes(note.text) != details.content_hash) throw StaleIndex{details.path};
    note.hit = {
        .path = details.path, .name = details.name, .description = details.description, .project = details.project};
    if (const Links links{snapshot_, workspace_.links}; max_links_ > 0) {
        note.hit.outlinks = links.outlinks(details, max_links_);
        note.hit.inlinks = links.inlinks(details.path, max_links_);
        // The same links, whichever areas the search took in.
        for (auto* neighbours : {&note.hit.outlinks, &note.hit.inlinks})
            std::erase_if(*neighbours,
                          [&](const Neighbour& other) { return area_of(workspace_, other.path) != Area::notes; });
    }
    if (const auto day = snapshot_.row(id).day; day != undated) note.hit.date = Date{day};
    return notes_[id] = std::move(note);
}

bool HitReader::is_told(const Hit& hit, NoteKind kind) {
    if (kind != NoteKind::dialog && kind != NoteKind::daily) return false;
    const bool of_dialog = kind == NoteKind::dialog;
    const auto& others = (of_dialog ? told_by_notes_ : told_by_dialogs_)[hit.date];
    const auto sayings = sayings_in(hit.text);
    // A note may have trimmed the filler from the start of a sentence; a message must be there in full.
    const auto is_there = [&](const std::string& saying) {
        return contains(others, (of_dialog ? "\n" : "") + saying + "\n");
    };
    if (!others.empty() && std::all_of(sayings.begin(), sayings.end(), is_there)) return true;
    (of_dialog ? told_by_dialogs_ : told_by_notes_)[hit.date] += "\n" + join(sayings, "\n") + "\n";
    return false;
}

std::optional<Hit> HitReader::read(const RankedPassage& ranked) {
    const Note& note = note_at(ranked.note);
    if (ranked.passage >= note.details.passages.size()) throw DamagedIndex{};
    const PassagePlace& place = note.details.passages[ranked.passage];
    Hit hit = note.hit;
    hit.score = rounded(ranked.score);
    hit.keyword = rounded(ranked.keyword);
    if (ranked.similarity) hit.vector = rounded(*ranked.similarity);
    hit.signals = ranked.signals;
    if (place.record == 0) {
        hit.lines = place.lines;
        hit.text = line_range(note.text, place.lines.first, place.lines.last);
        if (area_of(workspace_, hit.path) == Area::resource) hit.text = redact(hit.text);  // it may not be scanned yet
    } else {
        const auto record = read_record(line_range(note.text, place.record, place.record));
        if (!record) throw DamagedIndex{};
        hit.lines = {place.record, place.record};
        hit.text = std::string{place.lines.first > 1 ? record->speaker.label() + ": … " : ""}.append(
            line_range(record->text, place.lines.first, place.lines.last));
        hit.date = record->day;
    }
    if (is_told(hit, snapshot_.row(ranked.note).kind)) return std::nullopt;
    return hit;
}

bool cut_to_fit(Hit& hit, std::size_t bytes, const Strings& terms, bool insist) {
    const auto lines = split_lines(hit.text);
    const auto skipped = static_cast<std::uint32_t>(fullest_of(lines, terms));
    const auto rest = line_range(hit.text, skipped + 1, lines.size());
    const std::size_t end = rest.size() <= bytes ? rest.size() : rest.rfind('\n', bytes);
    if (bytes < 4 || (end == std::string_view::npos && !insist)) return false;
    auto kept = rest.substr(0, end);
    if (end == std::string_view::npos) {
        const auto pieces = split_by_size(lines[skipped], bytes);
        kept = pieces[fullest_of(pieces, terms)];
    }
    kept = kept.substr(0, kept.find_last_not_of('\n') + 1);
    if (hit.lines.last > hit.lines.first) {
        hit.lines.first += skipped;
        hit.lines.last = hit.lines.first + static_cast<std::uint32_t>(std::count(kept.begin(), kept.end(), '\n'));
    }
    hit.text = std::string{kept};
    return !hit.text.empty();
}

}  // namespace reme
