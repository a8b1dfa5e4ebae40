#include "changes/draft.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "changes/unit.hpp"
#include "statements/statement.hpp"
#include "workspace/names.hpp"
#include "workspace/sections.hpp"

namespace reme {

Strings Draft::family_of(const std::string& path) {
    Strings family{path};
    for (const auto& heir : ledger_.heirs_of(path))
        if (const auto note = find(heir); note && has(family, note->frontmatter().link(split_from_field)))
            add_once(family, heir);
    return family;
}

Strings Draft::statements_if_spent(const std::string& source, std::string_view words) {
    const auto text = comparable(words);
    Strings statements;
    bool is_spent = false;
    for (const Ledger::Entry* entry : ledger_.settled_from(source)) {
        if (!contains(text, entry->quote)) continue;
        bool stands = false;
        for (const auto& path : ledger_.heirs_of(entry->path))
            for (const auto& id : entry->statements)
                stands = stands || ledger_.was_withdrawn(id) ||
                         (find(path) && (context_->redo ? find(path)->states(id) : find(path)->records(id)));
        is_spent = is_spent || !stands;
        statements.insert(statements.end(), entry->statements.begin(), entry->statements.end());
    }
    return is_spent ? statements : Strings{};
}

bool Draft::is_users_own(const std::string& id, const DigestNote& note) {
    for (const auto& path : note.sources_of(id)) {
        if (!workspace().day_of(path) || !workspace().has_file(path) || source(path).note.from_document) continue;
        const auto entries = ledger_.settled_from(path);
        const auto entry =
            std::find_if(entries.begin(), entries.end(), [&](const auto* one) { return has(one->statements, id); });
        const auto statement = note.statement(id);
        const auto match = source(path).quotes.find(entry != entries.end() ? (*entry)->quote
                                                    : statement            ? statement->text
                                                                           : "");
        if (!match || !match->only_by_assistant) return true;
    }
    return false;
}

const CitableSource& Draft::source(const std::string& path) {
    if (const auto known = sources_.find(path); known != sources_.end()) return *known->second;
    const auto& further = context_->further_sources;
    const bool allowed =
        workspace().day_of(path) ||
        std::any_of(further.begin(), further.end(), [&](const auto& folder) { return is_under(path, folder); });
    if (!allowed || !is_markdown(path) || normal_path(path) != path || is_under(path, workspace().folders.digest))
        throw Error{"the source '{}' is not a daily note", shorten(path, 200)};
    if (is_conflict_copy(path)) throw Error{"the source {} is a conflict copy, and so no evidence", path};
    require_linkable(path);
    const auto note = read_source(workspace(), path);
    if (!note) throw Error{"the source {} does not exist", path};

    KnownFigures figures;
    figures.add(note->name, note->day);
    for (const auto& block : note->blocks) figures.add(block.heading + "\n" + block.text, note->day);
    return *(sources_[path] =
                 std::make_shared<const CitableSource>(CitableSource{*note, QuoteFinder{*note}, std::move(figures)}));
}

bool Draft::is_link_target(const std::string& path) {
    if (planned.contains(path) || paths().contains(path)) return true;
    const bool would_be_listed = is_markdown(path) && bucket_of(workspace(), path);
    return !would_be_listed && normal_path(path) == path && workspace().has_file(path);
}

bool is_split_off(const DigestNote& note) { return !note.frontmatter().link(split_from_field).empty(); }

bool is_open_to(const DigestNote& note, const std::string& project) {
    const auto& own = note.frontmatter().text("project");
    return own.empty() || project.empty() || own == project;
}

}  // namespace reme
