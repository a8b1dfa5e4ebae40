#include "dream/split.hpp"

#include "base/hash.hpp"
#include "changes/placement.hpp"
#include "judge/merge.hpp"
#include "statements/rule_lists.hpp"

namespace reme {
namespace {

using Statements = std::vector<DigestNote::Statement>;

Statements dreamt_statements(const DigestNote& note) {
    std::set<std::string> backed;
    for (const auto& backing : note.backings()) backed.insert(backing.id);
    Statements statements = note.statements();
    std::erase_if(statements,
                  [&](const auto& statement) { return !statement.stands_alone || backed.erase(statement.id) == 0; });
    return statements;
}

}  // namespace

std::string split_mark(const std::string& path, Draft& draft) {
    const auto note = draft.find(path);
    std::size_t bytes = 0;
    for (const auto& statement : note && !is_rule_list(*note) ? dreamt_statements(*note) : Statements{})
        bytes += statement.text.size();
    if (bytes <= outgrown_bytes) return {};
    return hash_id(
        {"split", path, std::to_string(draft.family_of(path).size()), std::to_string(2 * bytes / outgrown_bytes)});
}

std::vector<Change> split_note(const std::string& path, Judge& judge, Draft& draft) {
    const auto note = draft.find(path);
    const auto parts = judge.split(path, dreamt_statements(*note), draft);
    std::vector<Change> changes;
    for (const auto& part : parts) {
        const auto to =
            path_for({part.name, *bucket_of(draft.workspace(), path), {}, note->frontmatter().text("project")}, draft);
        // A part that was proposed before and is not there has been turned down.
        if (draft.table().has_move(path, to) && !draft.find(to)) continue;
        const Change change{.path = path,
                            .name = part.name,
                            .description = part.description,
                            .summary = fmt::format("split off {}", to),
                            .model = judge.name()};
        if (auto move = checked_move(change, part.statements, to, draft)) changes.push_back(std::move(*move));
    }
    return changes;
}

}  // namespace reme
