#include "review/listing.hpp"

#include <algorithm>

#include "base/path.hpp"
#include "base/unicode.hpp"
#include "history/follow.hpp"
#include "statements/statement.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

std::size_t line_with(const Workspace& workspace, const std::string& path, const std::string& quote) {
    const auto text = workspace.has_file(path) ? *workspace.read_text(path) : "";
    const auto lines = split_lines(text);
    for (std::size_t i = parse_frontmatter(text, path).lines; i < lines.size(); ++i)
        if (!lines[i].starts_with('#') && contains(comparable(lines[i]), quoted_words(quote))) return i + 1;
    return 0;
}

}  // namespace

std::vector<ListedStatement> list_statements(const Workspace& workspace, const Clock& clock, const Strings& under) {
    const StatementTable table = follow_history(workspace, clock);
    Digest digest{workspace};
    const StatusLookup lookup{
        workspace, table, {[&](const std::string& path) { return digest.find(path); }}, clock.today()};
    const auto is_wanted = [&](const std::string& path) {
        return under.empty() ||
               std::ranges::any_of(under, [&](const auto& folder) { return folder.empty() || is_under(path, folder); });
    };
    std::vector<ListedStatement> listed;
    std::set<std::string> in_notes;
    for (const auto& path : digest.paths()) {
        const auto note = digest.find(path);
        for (const auto& statement : note->recorded()) {
            in_notes.insert(statement.id);
            if (!is_wanted(path)) continue;
            const auto text =
                spoken_form(statement.is_superseded ? DigestNote::as_it_held(statement.text) : statement.text);
            listed.push_back({statement.id, path, statement.line + 1, text, note->frontmatter().text("project"),
                              day_of_statement(*note, statement.id, workspace), lookup.traits_of(statement, path),
                              lookup.of(statement, path)});
            for (const auto& source : note->sources_of(statement.id)) {
                const auto entries = table.quotes_for(statement.id, {}, source);
                listed.back().sources.emplace_back(
                    source, line_with(workspace, source, entries.empty() ? text : entries[0].quote));
            }
        }
    }
    for (const auto& entry : table.all()) {
        if (entry.quote.empty() || !is_wanted(entry.path) || !in_notes.insert(entry.id).second) continue;
        if (const Standing standing = lookup.of(entry); standing.status >= Status::held)
            listed.push_back({entry.id,
                              entry.path,
                              0,
                              entry.quote,
                              frontmatter_at(workspace, entry.source).text("project"),
                              entry.day,
                              entry.traits,
                              standing,
                              {{entry.source, line_with(workspace, entry.source, entry.quote)}}});
    }
    std::ranges::stable_sort(listed, {}, &ListedStatement::path);
    return listed;
}

std::string format_statement(const ListedStatement& statement) {
    return printable(fmt::format(
        "{}{}  {}  {}  {}{}", statement.path, statement.line > 0 ? fmt::format(":{}", statement.line) : "",
        statement.day ? statement.day->text() : "undated", name_in(kind_names, statement.traits.kind), statement.text,
        statement.standing.status == Status::current ? "" : " [" + describe(statement.standing) + "]"));
}

Value statement_record(const ListedStatement& statement) {
    const auto known = [](const std::string& text) { return text.empty() ? Value{} : Value{text}; };
    const auto line = [](std::size_t number) { return number == 0 ? Value{} : Value{number}; };
    Value record = Value::map({{"id", statement.id},
                               {"path", statement.path},
                               {"line", line(statement.line)},
                               {"text", statement.text},
                               {"kind", known(name_in(kind_names, statement.traits.kind))},
                               {"voice", known(name_in(voice_names, statement.traits.voice))},
                               {"project", known(statement.project)},
                               {"date", known(text_of(statement.day))},
                               {"last_day", known(text_of(statement.traits.last_day))},
                               {"sources", Value::list_of(statement.sources, [&](const auto& source) {
                                    return Value::map({{"path", source.first}, {"line", line(source.second)}});
                                })}});
    record.merge(standing_record(statement.standing));
    return record;
}

}  // namespace reme
