#include "search/hit_status.hpp"

#include <algorithm>

#include "statements/paraphrase.hpp"
#include "statements/statement.hpp"
#include "text/tokens.hpp"
#include "workspace/day_index.hpp"
#include "workspace/sections.hpp"

namespace reme {
namespace {

bool has_ended(const Standing& standing) {
    return standing.status == Status::superseded || standing.status == Status::retracted ||
           standing.status == Status::lapsed;
}

// A quote may be a part of a sentence, or several. "Port 80" is not in "port 8080".
bool overlaps(const std::string& sentence, const std::string& quote) {
    const auto at = sentence.find(quote);
    if (at == std::string::npos) return sentence.size() > 8 && contains(quote, sentence);
    return !is_digit(quote.back()) || !is_digit(sentence[at + quote.size()]);
}

}  // namespace

HitStatus::HitStatus(const Workspace& workspace, const Snapshot& snapshot, const StatementTable& table, Date today)
    : workspace_{workspace},
      table_{table},
      lookup_{workspace,
              table,
              {[this](const std::string& path) { return note_at(path); },
               [&snapshot](const std::string& id) {
                   Strings paths;
                   for (const NoteId note : snapshot.notes_with(statement_term(id)))
                       paths.emplace_back(snapshot.path(note));
                   std::ranges::sort(paths);
                   return paths;
               }},
              today} {}

NotePointer HitStatus::note_at(const std::string& path) {
    if (const auto known = notes_.find(path); known != notes_.end()) return known->second;
    return notes_[path] = workspace_.has_file(path) ? note_from(workspace_.read_text(path)) : nullptr;
}

void HitStatus::mark(Hit& hit, const std::string& note_text) {
    hit.note_kind == NoteKind::digest ? mark_statements(hit, note_text) : mark_sayings(hit);
}

void HitStatus::mark_statements(Hit& hit, const std::string& note_text) {
    if (!contains(note_text, sources_title) && !contains(note_text, superseded_title)) return;
    const NotePointer note = notes_[hit.path] = note_from(note_text);
    hit.row_days.resize(split_lines(hit.text).size());
    for (const auto& statement : note->recorded()) {
        const std::size_t row = statement.line + 1 - hit.lines.first;
        if (row >= hit.row_days.size()) continue;
        hit.row_days[row] = day_of_statement(*note, statement.id, workspace_);
        if (const Standing standing = lookup_.of(statement, hit.path); standing.status != Status::current)
            hit.outdated.push_back({row, std::string{trim(without_marker(statement.text))}, standing});
    }
    if (const auto newest = std::ranges::max_element(hit.row_days); newest != hit.row_days.end() && *newest)
        hit.date = *newest;
}

// The same words may be true of one project and no longer of another.
bool HitStatus::is_of_project(const StatementEntry& entry, const Hit& hit) {
    if (entry.source == hit.path) return true;
    const auto note = note_at(entry.path);
    const auto project = note                                ? note->frontmatter().text("project")
                         : workspace_.has_file(entry.source) ? frontmatter_at(workspace_, entry.source).text("project")
                                                             : "";
    return project.empty() || project == hit.project;
}

// A daily line is quoted word for word. So is its message, unless a model wrote the line. The assistant may repeat it
// in its own words on any later day.
void HitStatus::mark_sayings(Hit& hit) {
    const auto quoted = table_.quoted_in(hit.text, hit.date, hit.path);
    const bool may_paraphrase =
        hit.note_kind == NoteKind::dialog || hit.kind == PassageKind::assistant || contains(hit.text, "assistant: ");
    const auto anchored = may_paraphrase && hit.date ? table_.anchored_in(hit.text, *hit.date) : StatementEntries{};
    if (quoted.empty() && anchored.empty()) return;
    Strings quotes;
    quotes.reserve(quoted.size());
    for (const auto& entry : quoted) quotes.push_back(quoted_words(entry.quote));
    std::vector<KeyTerms> key_terms;
    key_terms.reserve(anchored.size());
    for (const auto& entry : anchored) key_terms.emplace_back(entry.quote);

    for (const auto& [row, text, speaker] : sentences_of(hit)) {
        if (text.ends_with('?') || text.ends_with("？")) continue;
        std::vector<Standing> found;
        const auto words = quoted_words(text);
        for (std::size_t i = 0; i < quoted.size(); ++i)
            if (overlaps(words, quotes[i]) && is_of_project(quoted[i], hit)) found.push_back(lookup_.of(quoted[i]));
        const bool is_quoted = !found.empty();
        const Strings terms = is_quoted || anchored.empty() ? Strings{} : terms_of(text);
        for (std::size_t i = 0; i < anchored.size() && !is_quoted; ++i) {
            const StatementEntry& entry = anchored[i];
            if ((speaker != Speaker{Role::assistant, {}} && entry.day != hit.date) || !key_terms[i].are_in(terms) ||
                !is_of_project(entry, hit))
                continue;
            // "It went from 8080 to 8443" has the old value too.
            const Standing standing = lookup_.of(entry);
            found.push_back(standing.successor && KeyTerms{standing.successor->text}.are_in(terms) ? Standing{}
                                                                                                   : standing);
        }
        // Words may have given several statements. That one of them was turned down says nothing against the others.
        const auto stands = [](const Standing& standing) { return standing.status == Status::current; };
        const bool any_stands = std::ranges::any_of(found, stands);
        const auto ended = std::ranges::find_if(found, has_ended);
        if (ended != found.end() && (is_quoted || !any_stands))
            hit.outdated.push_back({row, std::string{text}, *ended});
        else if (!found.empty() && !any_stands)
            hit.outdated.push_back({row, std::string{text}, found.back()});
    }
}

}  // namespace reme
