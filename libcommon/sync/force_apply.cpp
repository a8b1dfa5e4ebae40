#include "sync/force_apply.hpp"

#include "base/pattern.hpp"
#include "statements/statement.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

constexpr double rival_likeness = 0.5;

// What the other machine put in the place of `old`.
std::optional<DigestNote::Statement> rival_of(const DigestNote::Statement& old, const DigestNote& before,
                                              const DigestNote& after, const DigestNote& note) {
    std::optional<DigestNote::Statement> best = note.statement(old.id);
    double closest = best ? 2 : rival_likeness;
    for (const auto& statement : note.statements()) {
        const double near =
            before.states(statement.id) || after.states(statement.id) ? 0 : likeness(statement.text, old.text);
        if (near < closest) continue;
        closest = near;
        best = statement;
    }
    return best;
}

}  // namespace

Strings lines_lost(const NoteRevision& revision, const std::vector<NotePointer>& notes) {
    if (!revision.after) return {};
    std::string known = revision.before ? revision.before->text() : "";
    for (const auto& note : notes) known += note ? note->text() : "";
    known = comparable(known);
    // Of a source's line, only what a person has added counts.
    static const Pattern generated{R"((?m)^(?:## (?:Sources|Superseded)$|- \[\[[^\]]*\]\](?: <!-- backs[^>]*-->|$)))"};
    const auto text = generated.replace(revision.after->text().substr(revision.after->frontmatter().bytes), "");
    Strings lost;
    for (const auto line : split_lines(text))
        if (!contains(known, comparable(line)) && !DigestNote::day_superseded(line) &&
            (revision.before || !line.starts_with("# ")))
            lost.emplace_back(line);
    return lost;
}

DigestNote emptied(DigestNote note) {
    while (!note.recorded().empty()) note.remove_line(note.recorded().back().line);
    for (const auto& backing : note.backings()) note.unback(backing.id, backing.source);
    return note;
}

NotePointer force_apply(const NoteRevision& revision, const NotePointer& present) {
    if (!present && (!revision.before || !revision.after)) return revision.after;
    const DigestNote before = revision.before ? *revision.before : DigestNote{""};
    const DigestNote after = revision.after ? *revision.after : DigestNote{""};
    DigestNote note = present ? *present : emptied(after);
    for (const auto& added : after.statements()) {
        if (before.states(added.id) || note.states(added.id)) continue;
        note.add_lines(added.section, {added.text});
        for (const auto& source : after.sources_of(added.id)) note.back(added.id, source);
    }
    for (const auto& old : before.statements()) {
        const auto rival = after.states(old.id) ? std::nullopt : rival_of(old, before, after, note);
        if (!rival) continue;
        note.remove_line(rival->line);
        const auto superseded = after.superseded_on(old.id);
        Strings sources;
        for (const auto& backing : after.backings())
            if (!before.states(backing.id)) sources.push_back(backing.source);
        superseded && !sources.empty() ? note.supersede(rival->text, *superseded, sources.back())
                                       : note.unback(rival->id, {});
    }
    if (const Strings lost = lines_lost(revision, {std::make_shared<const DigestNote>(note)}); !lost.empty())
        note.add_lines({}, lost);
    return note.recorded().empty() && (!revision.after || !present)
               ? nullptr
               : std::make_shared<const DigestNote>(std::move(note));
}

}  // namespace reme
