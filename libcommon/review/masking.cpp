#include "review/masking.hpp"

#include <algorithm>
#include <set>

#include "base/path.hpp"
#include "statements/digest_note.hpp"
#include "statements/statement.hpp"

namespace reme {
namespace {

std::string present_text(const Workspace& workspace, const std::string& path) {
    return workspace.has_file(path) ? workspace.read_text(path).value_or("") : "";
}

}  // namespace

void mask_entry(Entry& entry, const Forgotten& forgotten, const Workspace& workspace) {
    Record& record = entry.record;
    const auto is_lost = [&](const Citation& citation) {
        return std::ranges::any_of(citation.statements, [&](const auto& id) { return forgotten.has_statement(id); });
    };
    if (!forgotten.has_commit(entry.commit.id) && !forgotten.occurs_in(entry.commit.message) &&
        std::ranges::none_of(record.citations, is_lost) &&
        std::ranges::none_of(entry.paths, [&](const auto& path) { return forgotten.occurs_in(file_stem(path)); }))
        return;
    // What its sources still say is not forgotten, or has been said anew.
    bool stands = !record.citations.empty();
    for (auto& citation : record.citations) {
        if (!citation.quote.empty() &&
            contains(comparable(present_text(workspace, citation.source)), comparable(citation.quote)))
            continue;
        stands = false;
        citation.quote.clear();
        if (!workspace.has_file(citation.source)) citation.source.clear();
    }
    if (stands) return;
    if (record.action != forget_action) record.summary = forgotten_mark;
    record.held_because.clear();
    const auto hide = [&](std::string& path) {
        if (is_under(path, workspace.folders.digest) && !workspace.has_file(path)) path = workspace.folders.digest;
    };
    hide(record.path);
    std::ranges::for_each(entry.paths, hide);
    for (auto& citation : record.citations) hide(citation.to);
}

std::string masked_note(const std::string& path, const std::string& text, const Forgotten& forgotten,
                        const Workspace& workspace) {
    if (forgotten.size() == 0) return text;
    if (!workspace.has_file(path) && forgotten.occurs_in(file_stem(path))) return {};
    const auto today = present_text(workspace, path);
    const auto present = split_lines(today);
    const auto lines = split_lines(text);
    const DigestNote note{text};
    std::set<std::size_t> gone;
    for (const auto& statement : note.recorded())
        if (forgotten.has_statement(statement.id) && !has(present, lines[statement.line])) gone.insert(statement.line);
    if (!gone.empty() && gone.size() == note.recorded().size()) return {};
    std::string kept;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const bool describes = !gone.empty() && (i < note.frontmatter().lines || lines[i].starts_with("- [["));
        const bool hides = gone.contains(i) || (!has(present, lines[i]) && lines[i] != "---" &&
                                                (describes || forgotten.occurs_in(lines[i])));
        kept.append(hides ? "" : lines[i]).push_back('\n');
    }
    return kept;
}

}  // namespace reme
