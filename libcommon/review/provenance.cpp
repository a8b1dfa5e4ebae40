#include "review/provenance.hpp"

#include "base/path.hpp"
#include "dialog/dialog.hpp"
#include "history/moved_source.hpp"
#include "statements/statement.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

// The line in which the quote begins; the user's, if the assistant said it too.
std::optional<PlacedLine> find_quote(const std::string& path, const std::string& text, const std::string& quote) {
    const auto lines = split_lines(text);
    const std::size_t first = parse_frontmatter(text, path).lines;
    std::string all;
    std::vector<std::size_t> ends;
    for (std::size_t i = first; i < lines.size(); ++i)
        ends.push_back(all.append(lines[i].starts_with("# ") ? "" : comparable(lines[i])).size());
    const auto wanted = comparable(quote);
    std::optional<PlacedLine> found;
    for (auto at = wanted.empty() ? std::string::npos : all.find(wanted); at != std::string::npos;
         at = all.find(wanted, at + 1)) {
        const std::size_t index =
            first + static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end(), at) - ends.begin());
        const bool by_assistant = leading_speaker(lines[index]).value_or(Speech{}).speaker.role == Role::assistant;
        if (!found || !by_assistant) found = PlacedLine{path, index + 1, std::string{without_marker(lines[index])}};
        if (!by_assistant) break;
    }
    return found;
}

class Tracer {
public:
    Tracer(const Workspace& workspace, const Clock& clock, const Past* past)
        : workspace_{workspace}, clock_{clock}, past_{past} {}

    std::vector<Origin> of_daily_line(const PlacedLine& line, const std::string& note) const {
        Origin origin{.source = {line.path, line.line, std::string{without_marker(line.text)}}};
        find_message(origin, note);
        return {origin};
    }

    std::vector<Origin> of_digest_line(const PlacedLine& line, const DigestNote& note) const {
        std::string id;
        for (const auto& statement : note.recorded())
            if (statement.line + 1 == line.line) id = statement.id;
        if (id.empty()) return {{last_to_write(line)}};

        auto origins = cited_origins(id, line.path, note);
        if (origins.empty()) {
            origins.push_back({last_to_write(line)});
        } else if (const auto ender = note.states(id) ? std::nullopt : last_to_write(line)) {
            const auto& citations = ender->record.citations;
            const auto cited = std::find_if(citations.begin(), citations.end(), [&](const Citation& citation) {
                return !citation.quote.empty() && contains(line.text, citation.source);
            });
            if (cited != citations.end() && ender->commit.id != origins.back().entry->commit.id)
                origins.push_back(origin_of(*ender, *cited));
        }
        // Sources that a refinement carried over, or that the note gives for all of it.
        for (const auto& source : note.sources_of(note.has_backed_statements() ? id : ""))
            if (std::none_of(origins.begin(), origins.end(),
                             [&](const Origin& origin) { return origin.source.path == source; }))
                origins.insert(origins.begin(), earlier_origin(source, line));
        return origins;
    }

private:
    std::vector<Entry> entries_about(const std::string& statement, const std::string& source) const {
        return past_ != nullptr ? past_->entries_about(statement, source) : std::vector<Entry>{};
    }

    std::vector<Origin> cited_origins(const std::string& id, const std::string& path, const DigestNote& note) const {
        std::vector<Origin> origins;
        Strings places{path};
        const Strings sources = note.sources_of(id);
        for (const auto& entry : entries_about(id, {})) {
            for (const auto& citation : entry.record.is_change() && entry.undone_by.empty() ? entry.record.citations
                                                                                            : std::vector<Citation>{}) {
                if (!has(citation.statements, id)) continue;
                if (has(places, citation.to)) {
                    add_once(places, entry.record.path);
                    origins.push_back({entry});
                } else if (has(places, entry.record.path) && !citation.quote.empty() &&
                           (has(sources, citation.source) || !note.states(id))) {
                    origins.push_back(origin_of(entry, citation));
                } else if (has(places, entry.record.path) && !citation.quote.empty()) {
                    // The daily note has been moved, and the link with it.
                    for (const auto& source : sources)
                        if (workspace_.has_file(source) &&
                            find_quote(source, *workspace_.read_text(source), citation.quote))
                            origins.push_back(origin_of(entry, {source, citation.quote}));
                }
            }
        }
        std::reverse(origins.begin(), origins.end());
        // A commit that only added a link quotes the same words again.
        for (auto origin = origins.begin(); origin != origins.end(); ++origin)
            if (std::any_of(origins.begin(), origin, [&](const Origin& first) {
                    return first.source.path == origin->source.path && first.quote == origin->quote;
                }))
                *origin = {origin->entry};
        return origins;
    }

    Origin earlier_origin(const std::string& source, const PlacedLine& line) const {
        Origin best{.source = {source}};
        double nearest = 0;
        for (const auto& entry : entries_about({}, source)) {
            for (const auto& citation : entry.record.citations) {
                const double nearness = citation.source == source && entry.record.is_change()
                                            ? likeness(citation.quote, spoken_form(line.text))
                                            : 0;
                if (nearness <= nearest) continue;
                nearest = nearness;
                best = origin_of(entry, citation);
            }
        }
        return best;
    }

    std::optional<Entry> last_to_write(const PlacedLine& line) const {
        const auto holds_line = [&](const std::string& commit) {
            const auto text = past_->log().read(commit, line.path).value_or("");
            return has(split_lines(text), line.text);
        };
        if (past_ == nullptr) return std::nullopt;
        const auto last = past_->newest([&](const Entry& entry) {
            return has(entry.paths, line.path) && (!holds_line(entry.commit.id) || !holds_line(entry.commit.parent));
        });
        return last && holds_line(last->commit.id) ? last : std::nullopt;
    }

    Origin origin_of(const Entry& entry, const Citation& citation) const {
        Origin origin{entry, citation.quote, {citation.source}};
        auto note = workspace_.has_file(citation.source) ? *workspace_.read_text(citation.source) : "";
        auto found = find_quote(citation.source, note, citation.quote);
        if (!found && workspace_.has_file(citation.source)) {
            const auto moved = path_with_quote(workspace_, citation.source, citation.quote);
            note = workspace_.read_text(moved).value_or("");
            found = find_quote(moved, note, citation.quote);
        }
        if (!found) {
            note = past_->log().read(entry.commit.id, citation.source).value_or("");
            found = find_quote(citation.source, note, citation.quote);
            origin.source_has_changed = true;
        }
        if (found) origin.source = *found;
        find_message(origin, note);
        return origin;
    }

    void find_message(Origin& origin, const std::string& note) const {
        const Frontmatter frontmatter = parse_frontmatter(note, {});
        const auto path = origin.said.path = frontmatter.link("source_conversation");
        // Such a line is its message word for word, and every machine has a dialog of this name.
        const bool remembered = frontmatter.text("kind") == "remembered";
        origin.is_elsewhere = !path.empty() && !workspace_.has_file(path);
        if (!workspace_.has_file(path)) return;
        const auto speech = leading_speaker(origin.source.text);
        const std::string words{!origin.quote.empty() ? origin.quote : speech ? speech->text : origin.source.text};
        const Strings wanted = words_of(spoken_form(words));
        const auto day = workspace_.day_of(origin.source.path);
        const auto lines = read_dialog_lines(workspace_, path, clock_);
        double best = 0;
        for (std::size_t i = 0; i < lines.size() && !wanted.empty(); ++i) {
            const auto& message = lines[i].message;
            if (!message || (message->day && day && message->day != day)) continue;
            const Strings said = words_of(message->text);
            const bool verbatim = std::search(said.begin(), said.end(), wanted.begin(), wanted.end()) != said.end();
            const auto shared =
                std::count_if(wanted.begin(), wanted.end(), [&](const auto& word) { return has(said, word); });
            const double merit = (verbatim ? 2 : 0) + static_cast<double>(shared) / static_cast<double>(wanted.size()) +
                                 (speech && speech->speaker.role == message->speaker.role ? 0.5 : 0);
            if (shared == 0 || merit <= best || (remembered && !verbatim)) continue;
            best = merit;
            origin.said = {path, i + 1, message->text};
            origin.message = message;
            origin.is_verbatim = verbatim;
        }
    }

    const Workspace& workspace_;
    const Clock& clock_;
    const Past* past_;
};

}  // namespace

std::vector<Provenance> trace_lines(const Workspace& workspace, const Clock& clock, const Past* past,
                                    const std::string& path, std::size_t first, std::size_t last) {
    if (!workspace.has_file(path)) throw Error{"there is no note at '{}'", path};
    const bool in_digest = is_under(path, workspace.folders.digest);
    if (!in_digest && !workspace.day_of(path)) throw Error{"{} is neither a digest note nor a daily note", path};
    const auto text = *workspace.read_text(path);
    const auto lines = split_lines(text);
    if (first < 1 || first > lines.size())
        throw Error{"{} has {}, so there is no line {}", path, counted(lines.size(), "line"), first};

    const DigestNote note{text};
    std::set<std::size_t> stating;
    for (const auto& statement : note.recorded()) stating.insert(statement.line + 1);
    const Tracer tracer{workspace, clock, in_digest ? past : nullptr};
    std::vector<Provenance> found;
    for (std::size_t number = first; number <= std::min(last, lines.size()); ++number) {
        const PlacedLine line{path, number, std::string{lines[number - 1]}};
        if (first == last ? trim(line.text).empty() : !stating.contains(number)) continue;
        found.push_back({line, in_digest ? tracer.of_digest_line(line, note) : tracer.of_daily_line(line, text)});
    }
    if (found.empty())
        throw Error{"{}:{} states nothing", path,
                    first == last ? std::to_string(first) : fmt::format("{}-{}", first, last)};
    return found;
}

}  // namespace reme
