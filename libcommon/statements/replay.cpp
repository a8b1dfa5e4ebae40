#include "statements/replay.hpp"

#include <functional>

#include "statements/statement.hpp"
#include "statements/status.hpp"
#include "text/wording.hpp"
#include "workspace/sections.hpp"

namespace reme {
namespace {

using Statement = DigestNote::Statement;

std::string quoted(const Statement& statement) { return "\"" + shorten(spoken_form(statement.text), 70) + "\""; }

// Statements that gave way to others at one place in a note. Either list may be empty.
struct Hunk {
    std::vector<Statement> removed;
    std::vector<Statement> added;
};

std::vector<Hunk> hunks_between(const DigestNote& before, const DigestNote& after) {
    std::map<std::pair<std::string, std::string>, std::size_t> places;  // by section and the last line that stayed
    std::vector<Hunk> hunks;
    const auto collect = [&](const DigestNote& own, const DigestNote& other, std::vector<Statement> Hunk::*list) {
        std::string anchor;
        for (const auto& statement : own.statements()) {
            if (other.states(statement.id)) {
                anchor = statement.id;
                continue;
            }
            const auto [place, is_new] = places.try_emplace({statement.section, anchor}, hunks.size());
            if (is_new) hunks.emplace_back();
            (hunks[place->second].*list).push_back(statement);
        }
    };
    collect(after, before, &Hunk::added);
    collect(before, after, &Hunk::removed);
    return hunks;
}

class Replayer {
public:
    Replayer(const Lineage& lineage, Digest& digest) : lineage_{lineage}, digest_{digest} {}

    // The notes that lose statements go first, so that one that moves takes its present sources along.
    void run(std::vector<NoteRevision> revisions) {
        const auto loss = [](const NoteRevision& revision) {
            const auto size = [](const NotePointer& note) { return note ? std::ssize(note->statements()) : 0; };
            return size(revision.before) - size(revision.after);
        };
        std::stable_sort(revisions.begin(), revisions.end(),
                         [&](const auto& a, const auto& b) { return loss(a) > loss(b); });
        for (const auto& revision : revisions) take(revision);
        for (const auto& revision : revisions) {
            const auto note = digest_.find(revision.path);
            if (!revision.after && (!note || !holds_later_text(*note, *revision.before)))
                digest_.remove(revision.path, heir_of(revision, revisions));
            if (!revision.before && note && note->recorded().empty() && !revision.after->recorded().empty())
                digest_.remove(revision.path, {});
        }
    }

private:
    // Of a note from which all that `then` had has been taken.
    static bool holds_later_text(const DigestNote& note, const DigestNote& then) {
        const Strings ours{"description", "memory_tags", "engine", std::string{split_from_field}};
        const Strings& keys = note.frontmatter().fields.keys();
        const auto is_later = [&](const Statement& remark) { return !contains(then.text(), remark.text); };
        return !note.recorded().empty() || std::ranges::any_of(note.remarks(), is_later) ||
               std::any_of(keys.begin(), keys.end(), [&](const std::string& key) {
                   return !has(ours, key) && !then.frontmatter().fields.has(key) &&
                          !note.frontmatter().fields[key].texts().empty();
               });
    }
    static std::string heir_of(const NoteRevision& gone, const std::vector<NoteRevision>& revisions) {
        for (const auto& statement : gone.before->statements())
            for (const auto& other : revisions)
                if (other.after && other.after->states(statement.id) &&
                    !(other.before && other.before->states(statement.id)))
                    return other.path;
        return {};
    }

    void take(const NoteRevision& revision) {
        path_ = revision.path;
        before_ = revision.before ? revision.before : empty_;
        after_ = revision.after ? revision.after : empty_;
        homes_.clear();
        const auto now = digest_.find(path_);
        if (now && !revision.before && now->frontmatter().text("project") != after_->frontmatter().text("project"))
            throw Error{"{} has since been made for another project", path_};
        const bool as_it_was = now ? revision.before && now->text() == before_->text() : !revision.before;
        if (as_it_was && revision.after) {
            digest_.put(path_, after_);
        } else {
            for (const auto& hunk : hunks_between(*before_, *after_)) take(hunk);
            take_rewordings();
            take_superseded();
            take_backings();
            if (revision.after) take_remarks();
            if (revision.before && revision.after) take_fields();
        }
        for (const auto& statement : after_->statements())
            if (!before_->states(statement.id)) finish_move(statement.id);
    }

    void edit(const std::string& path, const std::function<void(DigestNote&)>& change) {
        const auto old = digest_.find(path);
        if (!old) throw Error{"{} no longer exists", path};
        DigestNote note = *old;
        change(note);
        if (note.text() != old->text()) digest_.put(path, std::move(note));
    }

    // The note that has the statement now: its own, or another in which the same source backs it.
    const std::string& home_of(const std::string& id) {
        const auto [place, is_new] = homes_.try_emplace(id, path_);
        const auto own = digest_.find(path_);
        if (!is_new || (own && own->records(id))) return place->second;
        for (const auto& path :
             own ? lineage_.heirs_of(path_) : Strings(digest_.paths().begin(), digest_.paths().end())) {
            const auto note = digest_.find(path);
            if (!note || !note->records(id)) continue;
            for (const auto& source : before_->sources_of(id))
                if (has(note->sources_of(id), source)) return place->second = path;
        }
        return place->second;
    }

    bool has_taken_over(const Statement& present, const Statement& old, const DigestNote& note) const {
        const Strings sources = before_->sources_of(old.id);
        return !before_->states(present.id) && (likeness(present.text, old.text) >= edited_likeness ||
                                                std::any_of(sources.begin(), sources.end(), [&](const auto& source) {
                                                    return has(note.sources_of(present.id), source) &&
                                                           !lineage_.is_cited(present.id, source);
                                                }));
    }

    void require_no_newer_source(const Statement& old, const DigestNote& note) const {
        const auto superseded = after_->superseded_on(old.id);
        for (const auto& source : superseded > before_->superseded_on(old.id) ? note.sources_of(old.id) : Strings{})
            if (!may_supersede(superseded, digest_.workspace().day_of(source)))
                throw Error{"{} has been confirmed by {} since", quoted(old), source};
    }

    NotePointer note_with(const std::string& id) {
        const auto note = digest_.find(home_of(id));
        return note ? note : empty_;
    }

    // Whether it is still there. One that somebody deleted is no conflict unless something was to take its place.
    bool require_unchanged(const Statement& old, const Hunk& hunk) {
        const auto note = note_with(old.id);
        if (note->states(old.id)) {
            require_no_newer_source(old, *note);
            return true;
        }
        if (!hunk.added.empty() && note->states(hunk.added.front().id)) return false;
        if (note->superseded_on(old.id) && (!after_->superseded_on(old.id) || !hunk.added.empty()))
            throw Error{"{} has been superseded in {} since", quoted(old), home_of(old.id)};
        for (const auto& present : note->statements())
            if (has_taken_over(present, old, *note))
                throw Error{"{} has been changed to {} in {} since", quoted(old), quoted(present), home_of(old.id)};
        if (!hunk.added.empty()) throw Error{"{} is no longer in {}", quoted(old), path_};
        gone_.insert(old.id);
        return false;
    }

    void take(const Hunk& hunk) {
        std::vector<Statement> present;
        for (const auto& old : hunk.removed)
            if (require_unchanged(old, hunk)) present.push_back(old);
        for (const auto& added : hunk.added) {
            const auto home = homes_[added.id] = hunk.removed.empty() ? path_ : home_of(hunk.removed.front().id);
            edit(home, [&](DigestNote& note) { insert(added, present, note); });
        }
        for (const auto& old : present) {
            edit(home_of(old.id), [&](DigestNote& note) {
                note.remove_line(note.statement(old.id)->line);
                carried_[old.id] = note.sources_of(old.id);
                if (after_->sources_of(old.id).empty()) note.unback(old.id, {});
            });
        }
    }

    // In the place of what it replaces, else beside its old neighbours, else at the end of its section.
    void insert(const Statement& added, const std::vector<Statement>& replaced, DigestNote& note) const {
        if (note.states(added.id)) return;
        if (note.superseded_on(added.id) > before_->superseded_on(added.id))
            throw Error{"{} has been superseded in {} since", quoted(added), path_};
        if (!replaced.empty() && note.states(replaced.front().id))
            return note.replace_lines(note.statement(replaced.front().id)->line, 0, {added.text});
        for (const auto& neighbour : after_->statements()) {
            if (neighbour.line + 1 != added.line && neighbour.line != added.line + 1) continue;
            if (const auto present = note.statement(neighbour.id);
                present && is_list_item(present->text) == is_list_item(neighbour.text))
                return note.replace_lines(present->line + (neighbour.line < added.line ? 1 : 0), 0, {added.text});
        }
        note.add_lines(added.section, {added.text});
    }

    // A statement that came out of another note in this replay.
    void finish_move(const std::string& id) {
        if (!gone_.contains(id) && !carried_.contains(id)) return;
        edit(path_, [&](DigestNote& note) {
            const auto statement = note.statement(id);
            if (statement && gone_.contains(id)) note.remove_line(statement->line);
            for (const auto& source : statement&& carried_.contains(id) ? carried_[id] : Strings{})
                note.back(id, source);
        });
    }

    // Links that were added or led elsewhere.
    void take_rewordings() {
        for (const auto& statement : after_->statements()) {
            const auto old = before_->statement(statement.id);
            if (!old || old->text == statement.text) continue;
            if (const auto present = note_with(old->id)->statement(old->id); present && present->text == old->text)
                edit(home_of(old->id),
                     [&](DigestNote& note) { note.replace_lines(present->line, 1, {statement.text}); });
        }
    }

    void take_superseded() {
        const auto line_in = [](const DigestNote& note, const Statement& wanted) -> std::optional<std::size_t> {
            for (const auto& statement : note.superseded())
                if (statement.text == wanted.text) return statement.line;
            return std::nullopt;
        };
        for (const auto& old : before_->superseded())
            if (const auto line = line_in(*note_with(old.id), old); line && !line_in(*after_, old))
                edit(home_of(old.id), [&](DigestNote& note) { note.remove_line(*line); });
        for (const auto& added : after_->superseded())
            if (!line_in(*before_, added) && !line_in(*note_with(added.id), added))
                edit(home_of(added.id),
                     [&](DigestNote& note) { note.add_lines(std::string{superseded_title}, {added.text}); });
    }

    void take_backings() {
        const auto old = before_->backings();
        const auto fresh = after_->backings();
        for (const auto& backing : old)
            if (!has(fresh, backing) && digest_.find(home_of(backing.id)))
                edit(home_of(backing.id), [&](DigestNote& note) { note.unback(backing.id, backing.source); });
        for (const auto& backing : fresh)
            if (!has(old, backing) && (backing.id.empty() || note_with(backing.id)->records(backing.id)))
                edit(home_of(backing.id), [&](DigestNote& note) { note.back(backing.id, backing.source); });
    }

    void take_remarks() {
        const auto has_line = [](const DigestNote& note, const Statement& remark) {
            return std::ranges::any_of(note.remarks(), [&](const Statement& own) { return own.text == remark.text; });
        };
        for (const auto& remark : after_->remarks())
            if (!has_line(*before_, remark))
                edit(path_, [&](DigestNote& note) {
                    if (!has_line(note, remark)) note = DigestNote{note.text() + "\n" + remark.text + "\n"};
                });
    }

    // A field that somebody has set since stays as it is.
    void take_fields() {
        const auto present = digest_.find(path_);
        if (!present) return;
        const Value& old = before_->frontmatter().fields;
        const Value& fresh = after_->frontmatter().fields;
        Strings keys = old.keys();
        for (const auto& key : fresh.keys()) add_once(keys, key);
        for (const auto& key : keys)
            if (old[key].texts() != fresh[key].texts() &&
                present->frontmatter().fields[key].texts() == old[key].texts())
                edit(path_, [&](DigestNote& note) {
                    note = DigestNote{fresh.has(key) ? with_field(note.text(), key, fresh[key])
                                                     : without_field(note.text(), key)};
                });
    }

    const Lineage& lineage_;
    Digest& digest_;
    const NotePointer empty_ = std::make_shared<const DigestNote>("");
    std::string path_;
    NotePointer before_;
    NotePointer after_;
    std::map<std::string, std::string> homes_;
    std::map<std::string, Strings> carried_;  // the sources of the statements that were taken out
    std::set<std::string> gone_;              // statements that were to be taken out, and that somebody had deleted
};

}  // namespace

void replay(const std::vector<NoteRevision>& revisions, const Lineage& lineage, Digest& digest) {
    Replayer{lineage, digest}.run(revisions);
}

}  // namespace reme
