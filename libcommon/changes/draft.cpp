#include "changes/draft.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "changes/unit.hpp"
#include "history/follow.hpp"
#include "statements/statement.hpp"
#include "workspace/git_files.hpp"
#include "workspace/names.hpp"
#include "workspace/sections.hpp"
#include "workspace/vault.hpp"

namespace reme {

Attribution attribution_of(const CitableSource& source, const QuoteFinder::Match& match) {
    if (source.note.from_document || match.speaker.role == Role::pasted) return {Voice::brought_in};
    if (match.only_by_assistant) return {Voice::assistant};
    return {match.speaker.name.empty() ? Voice::typed : Voice::person, match.speaker.name};
}

Draft::Draft(const DreamContext& context, BucketNotes notes)
    : context_{&context},
      notes_{std::move(notes)},
      table_{follow_history(context.workspace, context.clock, context.dry_run ? Access::read : Access::write)},
      position_{table_.progress().position} {}

StatusLookup Draft::statuses() {
    return {workspace(), table_, {[this](const std::string& path) { return find(path); }}, context_->clock.today()};
}

void Draft::assume(const Change& change, const CheckedChange& checked) {
    if (change.action != Action::skip) checked_changes.push_back(checked);
    if (checked.notes.empty()) return;
    const bool is_held = !checked.held_because.empty();
    if (!is_held) notes_.put(checked.notes);
    table_.assume(entries_in(record_of(change, checked.citations, {}, checked.held_because),
                             is_held ? StatementEntry::Fate::held : StatementEntry::Fate::made, workspace()));
}

bool Draft::is_up_to_date() const {
    return history_position(workspace().root) == position_ && Forgotten{workspace()}.size() == forgotten_->size() &&
           std::ranges::all_of(sources_, [&](const auto& source) {
               return hash_bytes(workspace().read_text(source.first).value_or("")) == source.second->note.file_hash;
           });
}

Strings Draft::family_of(const std::string& path) {
    Strings family{path};
    for (const auto& heir : table_.heirs_of(path))
        if (const auto note = find(heir); note && has(family, note->frontmatter().link(split_from_field)))
            add_once(family, heir);
    return family;
}

Strings Draft::statements_if_spent(const std::string& source, std::string_view words) {
    const auto text = comparable(words);
    Strings statements;
    bool is_spent = false;
    for (const auto& entry : table_.entries_from(source)) {
        if (entry.quote.empty() || entry.fate == StatementEntry::Fate::held || !contains(text, comparable(entry.quote)))
            continue;
        const Standing standing = statuses().of(entry);
        const bool has_ended = standing.status == Status::superseded || standing.status == Status::retracted;
        is_spent = is_spent || standing.is_turned_down() || (context_->redo && has_ended);
        statements.push_back(entry.id);
    }
    return is_spent ? statements : Strings{};
}

std::vector<Attribution> Draft::attributions_of(const std::string& id, const DigestNote& note) {
    std::vector<Attribution> found;
    for (const auto& path : note.sources_of(id)) {
        const auto entries = table_.quotes_for(id, {}, path);
        const auto voice = entries.empty() ? std::nullopt : entries.front().traits.voice;
        if (voice && voice != Voice::person) {
            found.push_back({*voice});
        } else if (!workspace().day_of(path)) {
            found.push_back({Voice::brought_in});
        } else if (workspace().has_file(path)) {
            const auto statement = note.statement(id);
            const auto quote = !entries.empty() ? entries.front().quote : statement ? statement->text : "";
            found.push_back(
                attribution_of(source(path), source(path).quotes.find(quote).value_or(QuoteFinder::Match{})));
        }
    }
    return found;
}

bool Draft::is_users_own(const std::string& id, const DigestNote& note) {
    return std::ranges::any_of(attributions_of(id, note),
                               [](const Attribution& one) { return one.voice <= Voice::person; });
}

const CitableSource& Draft::source(const std::string& path) {
    if (const auto known = sources_.find(path); known != sources_.end()) return *known->second;
    const auto& further = context_->further_sources;
    const bool allowed =
        workspace().day_of(path) || (is_in_vault(workspace(), path) && read_vault_choices(workspace()).dream) ||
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
