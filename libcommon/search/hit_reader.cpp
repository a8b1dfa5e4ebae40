#include "search/hit_reader.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "base/path.hpp"
#include "index/places.hpp"
#include "index/records.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"

namespace reme {
namespace {

double rounded(float figure) { return std::round(double{figure} * 1e4) / 1e4; }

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

HitReader::HitReader(const Workspace& workspace, const Snapshot& snapshot, const SearchRequest& request,
                     Accepts accepts)
    : workspace_{workspace},
      snapshot_{snapshot},
      request_{request},
      accepts_{std::move(accepts)},
      table_{request.statements.value_or(StatementTable{workspace})},
      status_{workspace, snapshot, table_, request.today.value_or(Date{})} {}

const HitReader::Note& HitReader::note_at(NoteId id) {
    if (const auto known = notes_.find(id); known != notes_.end()) return known->second;
    Note note{snapshot_.details(id)};
    const NoteDetails& details = note.details;
    note.text = workspace_.read_text(details.path).value_or("");
    if (hash_bytes(note.text) != details.content_hash) throw StaleIndex{details.path};
    note.hit = {.path = details.path,
                .name = details.name,
                .description = details.description,
                .project = details.project,
                .note_kind = snapshot_.row(id).kind};
    if (const Links links{snapshot_, workspace_.links}; request_.max_links > 0) {
        note.hit.outlinks = links.outlinks(details, request_.max_links);
        note.hit.inlinks = links.inlinks(details.path, request_.max_links);
        // The same links, whichever areas the search took in.
        for (auto* neighbours : {&note.hit.outlinks, &note.hit.inlinks})
            std::erase_if(*neighbours,
                          [&](const Neighbour& other) { return area_of(workspace_, other.path) != Area::notes; });
    }
    if (const auto day = snapshot_.row(id).day; day != undated) note.hit.date = Date{day};
    return notes_[id] = std::move(note);
}

bool HitReader::is_told(const Hit& hit) {
    if (hit.note_kind != NoteKind::dialog && hit.note_kind != NoteKind::daily) return false;
    const bool of_dialog = hit.note_kind == NoteKind::dialog;
    const auto& others = (of_dialog ? told_by_notes_ : told_by_dialogs_)[hit.date];
    const auto sayings = sayings_in(hit.text);
    if (!told_.insert(join(sayings, "\n")).second && of_dialog && hit.kind != PassageKind::text) return true;
    // A note may have trimmed the filler from the start of a sentence; a message must be there in full.
    const auto is_there = [&](const std::string& saying) {
        return contains(others, (of_dialog ? "\n" : "") + saying + "\n");
    };
    if (!others.empty() && std::all_of(sayings.begin(), sayings.end(), is_there)) return true;
    (of_dialog ? told_by_dialogs_ : told_by_notes_)[hit.date] += "\n" + join(sayings, "\n") + "\n";
    return false;
}

std::optional<Hit> HitReader::read(const RankedPassage& ranked) {
    if (!read_.emplace(ranked.note, ranked.passage).second) return std::nullopt;
    const Note& note = note_at(ranked.note);
    if (ranked.passage >= note.details.passages.size()) throw DamagedIndex{};
    const PassagePlace& place = note.details.passages[ranked.passage];
    Hit hit = note.hit;
    hit.score = rounded(ranked.score);
    hit.keyword = rounded(ranked.keyword);
    if (ranked.similarity) hit.vector = rounded(*ranked.similarity);
    if (ranked.similarity && request_.embedder) hit.likeness = request_.embedder->likeness(*ranked.similarity);
    hit.signals = ranked.signals;
    hit.kind = ranked.kind;
    hit.passage = ranked.passage;
    if (place.record == 0) {
        hit.lines = place.lines;
        hit.text = line_range(note.text, place.lines.first, place.lines.last);
        if (is_under(hit.path, rendition_folder(workspace_)))
            hit.place = place_at(note.text, line_range(note.text, 1, place.lines.first).size());
        if (area_of(workspace_, hit.path) == Area::resource) hit.text = redact(hit.text);  // it may not be scanned yet
    } else {
        const auto record = read_record(line_range(note.text, place.record, place.record));
        if (!record) throw DamagedIndex{};
        hit.lines = {place.record, place.record};
        hit.text = std::string{place.lines.first > 1 ? record->speaker.label() + ": … " : ""}.append(
            line_range(record->text, place.lines.first, place.lines.last));
        hit.date = record->day;
    }
    if (is_told(hit)) return std::nullopt;
    status_.mark(hit, note.text);
    // The title of a daily note is made of its words, so it goes with them.
    if (const auto sentences = hit.outdated.empty() ? std::vector<HitSentence>{} : sentences_of(hit);
        hit.note_kind == NoteKind::daily && !sentences.empty() && sentences.size() == hit.outdated.size())
        return part_of(hit, sentences.front().row, sentences.back().row + 1);
    return hit;
}

std::optional<RankedPassage> HitReader::passage_of(const Successor& successor) {
    const auto id = snapshot_.find(successor.path);
    if (!id || !request_.filter.accepts(snapshot_, *id)) return std::nullopt;
    const Note& note = note_at(*id);
    const auto& passages = note.details.passages;
    const auto has_it = [&](const PassagePlace& place) {
        return successor.line > 0 ? place.lines.first <= successor.line && successor.line <= place.lines.last
                                  : contains(comparable(line_range(note.text, place.lines.first, place.lines.last)),
                                             comparable(successor.text));
    };
    const auto found = std::ranges::find_if(passages, has_it);
    const auto number = static_cast<std::uint32_t>(found - passages.begin());
    if (found == passages.end() || !accepts_(*id, number)) return std::nullopt;
    return RankedPassage{*id, number};
}

}  // namespace reme
