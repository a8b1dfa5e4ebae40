#include "changes/editing.hpp"

#include "base/pattern.hpp"
#include "statements/statement.hpp"
#include "text/wording.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

using Statement = DigestNote::Statement;

constexpr double revival_likeness = 0.4;

// Where an edit's old text lies.
struct Place {
    std::vector<Statement> lines;
    std::string before;  // on the first line
    std::string after;   // on the last
};

std::vector<Place> places_of(const DigestNote& note, std::string_view old) {
    const auto statements = note.statements();
    const auto text = note.text();
    std::vector<Place> places;
    // A whole statement is meant, though another may begin with the same words.
    for (const auto& statement : statements)
        if (statement.text == old || without_marker(statement.text) == old)
            places.push_back({{statement}, statement.text.substr(0, statement.text.size() - old.size()), {}});
    if (places.size() == 1) return places;
    places.clear();
    for (auto at = text.find(old); at != std::string::npos && places.size() < 2; at = text.find(old, at + 1)) {
        const auto head = std::string_view{text}.substr(0, at);
        const auto first = static_cast<std::size_t>(std::count(head.begin(), head.end(), '\n'));
        const auto last = first + static_cast<std::size_t>(std::count(old.begin(), old.end(), '\n'));
        const std::size_t end = at + old.size();
        Place place{{}, std::string{head.substr(head.rfind('\n') + 1)}, text.substr(end, text.find('\n', end) - end)};
        std::copy_if(statements.begin(), statements.end(), std::back_inserter(place.lines),
                     [&](const Statement& statement) { return statement.line >= first && statement.line <= last; });
        if (place.lines.size() == last + 1 - first) places.push_back(std::move(place));
    }
    if (!places.empty()) return places;
    // A whole statement may be given without its links or emphasis.
    const auto id = statement_id(old);
    for (const auto& statement : statements)
        if (statement.id == id)
            places.push_back(
                {{statement}, statement.text.substr(0, begin_in(statement.text, without_marker(statement.text))), {}});
    return places;
}

[[noreturn]] void throw_not_once(std::string_view old, const std::vector<Place>& places) {
    throw Error{"the old text \"{}\" occurs {} among the note's current statements; it must occur exactly once",
                shorten(old, 60), places.empty() ? "nowhere" : "more than once"};
}

class Editor {
public:
    Editor(DigestNote& note, const Edit& edit, const Change& change, const CheckedEvidence& evidence, Draft& draft)
        : note_{note}, edit_{edit}, change_{change}, evidence_{evidence}, draft_{draft} {}

    EditEffect run() {
        if (edit_.op == Edit::Op::add) {
            add();
        } else if (const auto place = find_old()) {
            if (edit_.op == Edit::Op::replace) replace(*place);
            if (edit_.op == Edit::Op::remove) remove(*place);
            if (edit_.op == Edit::Op::confirm)
                for (const auto& statement : place->lines) confirm(statement.id);
        }
        return effect_;
    }

private:
    bool is_stated(const std::string& id) const { return note_.states(id); }

    std::size_t times_quoted(const std::string& id, const std::string& source) const {
        if (draft_.context().redo && change_.model == extractive_name && draft_.table().was_redone(id)) return 0;
        return draft_.table().quotes_for(id, change_.path, source).size();
    }
    bool is_backed(const std::string& id) const { return has(note_.sources_of(id), edit_.source); }

    // Nothing if the edit was made before.
    std::optional<Place> find_old() const {
        auto places = places_of(note_, trim(edit_.old));
        if (places.size() == 1) return std::move(places[0]);
        if (places.empty() && edit_.op == Edit::Op::remove && note_.superseded_on(statement_id(edit_.old)))
            return std::nullopt;
        if (places.empty() && is_backed(statement_id(edit_.op == Edit::Op::replace ? edit_.text : edit_.old)))
            return std::nullopt;
        throw_not_once(edit_.old, places);
    }

    // Inert but for its list marker and its links to notes that exist.
    std::string tidy(std::string_view line) const {
        std::string linked;
        std::size_t done = 0;
        for (const auto& link : find_wikilinks(line)) {
            const std::string target{link.target};
            linked += line.substr(done, begin_in(line, link.whole) - done);
            linked += target != change_.path && draft_.is_link_target(target) ? link.whole : link.shown();
            done = end_in(line, link.whole);
        }
        linked += line.substr(done);
        static const Pattern marker{R"(^ {0,6}(?:[-*+]|\d{1,3}[.)]) +)"};
        const auto found = marker.find(linked);
        const std::size_t size = found.empty() ? 0 : found[0].size();
        return linked.substr(0, size) + as_plain_line(std::string_view{linked}.substr(size), Wikilinks::keep);
    }

    Strings new_lines() const {
        Strings lines;
        for (const auto line : split_lines(trim(edit_.text)))
            if (!comparable(line).empty()) lines.push_back(tidy(line));
        if (lines.empty()) throw Error{"the text says nothing"};
        return lines;
    }

    static std::string as_item(const std::string& line) { return is_list_item(line) ? line : "- " + line; }

    void back(const std::string& id) {
        note_.back(id, edit_.source);
        add_once(effect_.statements, id);
    }

    // An assistant that repeats a statement may only have recalled it.
    void confirm(const std::string& id) {
        if (evidence_.voice != Voice::assistant && !is_backed(id) && times_quoted(id, edit_.source) == 0) back(id);
    }

    // Whether a line that the note does not state may enter it.
    bool admit(const std::string& id) {
        if (std::max<std::size_t>(is_backed(id) ? 1 : 0, times_quoted(id, edit_.source)) >= evidence_.times_said)
            return false;
        const auto superseded = note_.superseded_on(id);
        if (!may_supersede(evidence_.day, superseded)) return false;
        if (!superseded && !draft_.table().was_redone(id) && times_quoted(id, {}) > 0)
            effect_.doubt = "it brings back a statement that was taken out";
        return true;
    }

    // A line that gives the date of its evidence does not claim to hold today.
    bool resembles_what_ended_later(const std::string& line) const {
        if (contains(line, evidence_.day.text())) return false;
        const auto old = note_.superseded();
        return std::any_of(old.begin(), old.end(), [&](const Statement& statement) {
            // A correction may keep a part of the line that it replaces.
            const bool is_kept_part =
                change_.action == Action::correct && contains(comparable(statement.text), comparable(line));
            return !is_kept_part && !may_supersede(evidence_.day, DigestNote::day_superseded(statement.text)) &&
                   likeness(spoken_form(DigestNote::as_it_held(statement.text)), spoken_form(line)) >= revival_likeness;
        });
    }

    void add() {
        Strings lines;
        Strings ids;
        for (const auto& line : new_lines()) {
            const auto id = statement_id(line);
            if (is_stated(id)) {
                confirm(id);
            } else if (!has(ids, id) && admit(id)) {
                lines.push_back(as_item(line));
                ids.push_back(id);
                if (resembles_what_ended_later(line))
                    effect_.doubt = "newer evidence has superseded a statement much like it";
            }
        }
        if (!lines.empty()) note_.add_lines(as_plain_line(trim(edit_.section, "# \t\n")), lines);
        for (const auto& id : ids) back(id);
    }

    void require_no_loss() const {
        for (const auto& link : find_wikilinks(edit_.old))
            if (!contains(edit_.text, link.target)) throw Error{"REFINE must keep the link to {}", link.target};
        const auto kept = figures_in(without_links(edit_.text));
        for (const auto& figure : figures_in(without_links(edit_.old)))
            if (!has(kept, figure))
                throw Error{"REFINE must keep the figure {}; use CORRECT if it has changed", figure};
    }

    void require_newer(const Place& place) {
        // In a project, the work that an agent does is what changes the facts.
        const auto is_of_work = [&](const Statement& statement) {
            const auto kind = draft_.statuses().traits_of(statement, change_.path).kind;
            return !note_.frontmatter().text("project").empty() && edit_.op == Edit::Op::replace &&
                   (kind == StatementKind::fact || kind == StatementKind::step);
        };
        for (const auto& statement : place.lines)
            if (evidence_.voice == Voice::assistant && !is_of_work(statement) &&
                draft_.is_users_own(statement.id, note_))
                effect_.doubt = "only the assistant contradicts what the user said";
        for (const auto& statement : place.lines)
            if (const auto day = day_of_statement(note_, statement.id, draft_.workspace());
                !may_supersede(evidence_.day, day))
                throw Error{"evidence of {} cannot supersede a statement of {}", evidence_.day.text(), text_of(day)};
    }

    void supersede(const Statement& statement) {
        note_.supersede(statement.text, evidence_.day, edit_.source);
        effect_.replaced.push_back(statement);
    }

    void remove(const Place& place) {
        if (!comparable(place.before).empty() || !trim(comparable(place.after), ".!").empty())
            throw Error{"remove takes a whole statement; use replace to take out a part of one"};
        require_newer(place);
        for (const auto& statement : place.lines) {
            // It was retracted on this evidence before, and somebody has put it back.
            if (!is_backed(statement.id) && times_quoted(statement.id, edit_.source) > 0) continue;
            note_.remove_line(note_.statement(statement.id)->line);
            supersede(statement);
            effect_.statements.push_back(statement.id);
        }
    }

    void replace(const Place& place) {
        const bool corrects = change_.action == Action::correct;
        corrects ? require_newer(place) : require_no_loss();
        Strings lines = new_lines();
        if (!place.before.empty())
            lines[0] = place.before + std::string{without_marker(lines[0])};
        else if (is_list_item(place.lines[0].text))
            lines[0] = as_item(lines[0]);
        std::transform(lines.begin() + 1, lines.end(), lines.begin() + 1, as_item);
        lines.back() += place.after;

        Strings old_ids;
        Strings old_texts;
        Strings old_sources;
        for (const auto& statement : place.lines) {
            old_ids.push_back(statement.id);
            old_texts.push_back(statement.text);
            for (const auto& source : note_.sources_of(statement.id)) add_once(old_sources, source);
        }
        const auto is_unwelcome = [&](const std::string& line) {
            return !is_stated(statement_id(line)) && !admit(statement_id(line));
        };
        if (lines == old_texts || std::any_of(lines.begin(), lines.end(), is_unwelcome)) return;
        // A line that the note already has elsewhere is confirmed there, not repeated.
        Strings new_ids;
        std::erase_if(lines, [&](const std::string& line) {
            new_ids.push_back(statement_id(line));
            return !has(old_ids, new_ids.back()) && is_stated(new_ids.back());
        });
        note_.replace_lines(place.lines[0].line, place.lines.size(), lines);
        for (const auto& statement : place.lines)
            if (corrects && !has(new_ids, statement.id)) supersede(statement);
        for (const auto& id : new_ids) {
            if (!corrects)
                for (const auto& source : old_sources) note_.back(id, source);
            back(id);
        }
    }

    DigestNote& note_;
    const Edit& edit_;
    const Change& change_;
    const CheckedEvidence& evidence_;
    Draft& draft_;
    EditEffect effect_;
};

}  // namespace

EditEffect make_edit(DigestNote& note, const Edit& edit, const Change& change, const CheckedEvidence& evidence,
                     Draft& draft) {
    return Editor{note, edit, change, evidence, draft}.run();
}

std::vector<Statement> statements_with(const DigestNote& note, std::string_view old) {
    auto places = places_of(note, trim(old));
    if (places.size() != 1) throw_not_once(old, places);
    return std::move(places[0].lines);
}

}  // namespace reme
