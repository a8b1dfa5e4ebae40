#include "statements/table.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/pattern.hpp"
#include "statements/paraphrase.hpp"
#include "statements/statement.hpp"
#include "text/tokens.hpp"
#include "workspace/git_files.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

using Effect = StatementEntry::Effect;
using Fate = StatementEntry::Fate;

// A writer holds its lock only while it flushes one transaction.
constexpr int wait_milliseconds = 2000;

constexpr std::array<std::string_view, 5> effect_names{"states", "takes-out", "replaces", "redoes", "moves"};
constexpr std::array<std::string_view, 4> fate_names{"made", "held", "rejected", "undone"};

// To change them, raise the number in the file's name.
constexpr std::string_view columns =
    "id, effect, fate, path, next, source, quote, day, kind, voice, last_day, change, made_in, built_in, words, anchor, "
    "moved_from";

Strings row_of(const StatementEntry& entry) {
    return {entry.id,
            name_in(effect_names, std::optional{entry.effect}),
            name_in(fate_names, std::optional{entry.fate}),
            entry.path,
            entry.next,
            entry.source,
            entry.quote,
            text_of(entry.day),
            name_in(kind_names, entry.traits.kind),
            name_in(voice_names, entry.traits.voice),
            text_of(entry.traits.last_day),
            entry.change,
            entry.commit,
            entry.by_built_in_judge ? "yes" : "",
            quoted_words(entry.quote),
            KeyTerms{entry.quote}.anchor(),
            entry.effect == Effect::moves ? entry.path : ""};
}

StatementEntry entry_of(const Strings& row) {
    return {
        row[0],
        enum_named<Effect>(effect_names, row[1]).value_or(Effect::states),
        enum_named<Fate>(fate_names, row[2]).value_or(Fate::made),
        row[3],
        row[4],
        row[5],
        row[6],
        Date::parse(row[7]),
        {enum_named<StatementKind>(kind_names, row[8]), enum_named<Voice>(voice_names, row[9]), Date::parse(row[10])},
        row[11],
        row[12],
        !row[13].empty()};
}

// What a daily note was called if a sync has since given it a number.
std::string former_name(const std::string& source) {
    static const Pattern number{R"((?:-\d\d?)+\.md$)"};
    return number.replace(source, ".md");
}

}  // namespace

std::string quoted_words(std::string_view text) {
    auto words = comparable(one_line(text));
    if (words.ends_with("。")) words.resize(words.size() - 3);
    return std::string{trim(words, ".!")};
}

std::string StatementTable::file(const Workspace& workspace) {
    return State{workspace}.local_file("statements-1.sqlite");
}

std::optional<StatementTable> StatementTable::open(const Workspace& workspace) {
    const auto position = history_position(workspace.root);
    if (position.empty()) return StatementTable{workspace};
    try {
        if (!exists(file(workspace))) return std::nullopt;
        StatementTable table{workspace, std::make_shared<Database>(file(workspace), wait_milliseconds)};
        return table.progress().position == position ? std::optional{table} : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

StatementTable StatementTable::open(const Workspace& workspace, const std::function<void()>& catch_up) {
    if (auto table = open(workspace)) return *table;
    catch_up();
    // A dream may have made another commit meanwhile.
    if (!exists(file(workspace))) throw Error{"cannot write {}", file(workspace)};
    return StatementTable{workspace, std::make_shared<Database>(file(workspace), wait_milliseconds)};
}

StatementTable::Progress StatementTable::progress() const {
    const auto rows = database_ ? database_->run("SELECT * FROM progress") : std::vector<Strings>{};
    return rows.empty() ? Progress{} : Progress{rows[0][0], rows[0][1], rows[0][2]};
}

void StatementTable::create() const {
    database_->run("CREATE TABLE IF NOT EXISTS progress (position, last_commit, forgotten)");
    database_->run(fmt::format("CREATE TABLE IF NOT EXISTS entries ({})", columns));
    for (const char* column : {"id", "source", "day", "change", "made_in", "anchor", "moved_from"})
        database_->run(fmt::format("CREATE INDEX IF NOT EXISTS by_{0} ON entries ({0})", column));
}

void StatementTable::erase(bool only_uncommitted) const {
    database_->run(only_uncommitted ? "DELETE FROM entries WHERE made_in = ''" : "DELETE FROM entries");
}

void StatementTable::insert(const StatementEntry& entry) const {
    const Strings row = row_of(entry);
    database_->run(fmt::format("INSERT INTO entries VALUES ({})", join(Strings(row.size(), "?"), ",")), row);
}

void StatementTable::mark_undone(const std::string& commit) const {
    database_->run("UPDATE entries SET fate = 'undone' WHERE made_in = ? AND fate = 'made'", {commit});
}

void StatementTable::set_progress(const Progress& progress) const {
    database_->run("DELETE FROM progress");
    database_->run("INSERT INTO progress VALUES (?, ?, ?)", {progress.position, progress.commit, progress.forgotten});
}

void StatementTable::assume(const StatementEntries& entries) {
    for (const auto& entry : entries)
        for (const auto& key : {"id" + entry.id, "source" + entry.source, "change" + entry.change,
                                entry.effect == Effect::moves ? "moved_from" + entry.path : ""})
            if (!key.empty()) assumed_.emplace(key, entry);
}

StatementEntries StatementTable::select_where(const std::string& condition, const Strings& values) const {
    StatementEntries entries;
    if (!database_) return entries;
    for (const auto& row : database_->run("SELECT * FROM entries WHERE " + condition + " ORDER BY rowid", values))
        entries.push_back(entry_of(row));
    return entries;
}

StatementEntries StatementTable::select(const std::string& column, const std::string& value) const {
    if (value.empty()) return {};
    auto entries = select_where(column + " = ?", {value});
    for (auto [place, end] = assumed_.equal_range(column + value); place != end; ++place)
        entries.push_back(place->second);
    return entries;
}

StatementEntries StatementTable::bearing_on(const std::string& id, const std::string& source) const {
    return select_where(
        "rowid IN (SELECT rowid FROM entries WHERE id = ? UNION SELECT rowid FROM entries WHERE source = ? "
        "UNION SELECT rowid FROM entries WHERE moved_from > '')",
        {id.empty() ? "none" : id, source.empty() ? "none" : source});
}

StatementEntries StatementTable::quoted_in(std::string_view text, std::optional<Date> day,
                                           const std::string& source) const {
    if (!database_) return {};
    return select_where("(day = ? OR source = ?) AND words != '' AND instr(?, words)",
                        {day ? day->text() : "none", source, comparable(text)});
}

StatementEntries StatementTable::anchored_in(std::string_view text, Date day) const {
    if (!database_) return {};
    return select_where("anchor IN (SELECT value FROM json_each(?)) AND +day <= ?",
                        {to_json(content_terms_of(text)), day.text()});
}

bool StatementTable::is_in(const StatementEntry& entry, const std::string& path, const std::string& source) const {
    return entry.has_quote() && (path.empty() || entry.path == path || has(heirs_of(entry.path), path)) &&
           (source.empty() || entry.source == source ||
            (entry.source == former_name(source) &&
             !contains(comparable(workspace_->read_text(entry.source).value_or("")), comparable(entry.quote))));
}

StatementEntries StatementTable::quotes_for(const std::string& id, const std::string& path,
                                            const std::string& source) const {
    auto entries = entries_of(id);
    std::erase_if(entries, [&](const StatementEntry& entry) { return !is_in(entry, path, source); });
    return entries;
}

StatementEntries StatementTable::uses_of(std::string_view quote, const std::string& path,
                                         const std::string& source) const {
    auto entries = entries_from(source);
    if (const auto former = former_name(source); former != source)
        for (auto& entry : entries_from(former)) entries.push_back(std::move(entry));
    const auto words = quoted_words(quote);
    std::erase_if(entries,
                  [&](const auto& entry) { return quoted_words(entry.quote) != words || !is_in(entry, path, source); });
    return entries;
}

bool StatementTable::has_move(const std::string& from, const std::string& to) const {
    return std::ranges::any_of(select("moved_from", from), [&](const auto& entry) { return entry.next == to; });
}

bool StatementTable::was_redone(const std::string& id) const {
    return std::ranges::any_of(entries_of(id),
                               [](const auto& entry) { return entry.effect == Effect::redoes && entry.was_applied(); });
}

Strings StatementTable::heirs_of(const std::string& path) const {
    Strings heirs{path};
    for (std::size_t i = 0; i < heirs.size(); ++i)
        for (const auto& entry : select("moved_from", heirs[i]))
            if (entry.was_applied()) add_once(heirs, entry.next);
    return heirs;
}

}  // namespace reme
