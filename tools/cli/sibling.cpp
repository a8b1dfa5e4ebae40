#include "cli/sibling.hpp"

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/process.hpp"

namespace reme {
namespace {

// With this tool's configuration.
std::string run_sibling(const Tool& tool, Strings command) {
    std::ranges::move(configuration_flags(tool), std::back_inserter(command));
    return run_own_tool(std::move(command), {});
}

}  // namespace

Strings configuration_flags(const Tool& tool) {
    Strings flags;
    if (!tool.arguments.config.empty()) flags.push_back("--config=" + tool.arguments.config);
    for (const auto& assignment : tool.arguments.overrides) flags.push_back("--set=" + assignment);
    return flags;
}

StatementTable sibling_statements(const Tool& tool, const Workspace& workspace) {
    try {
        return StatementTable::open(workspace, [&] {
            run_sibling(tool, {"reme-review", "statements", "--quiet", "--workspace=" + workspace.root});
        });
    } catch (const Error& error) {
        tool.observer.warn(fmt::format("outdated lines of daily notes and dialogs are not marked: {}", error.what()));
        return StatementTable{workspace};
    }
}

void copy_digest_as_of(const Tool& tool, const Workspace& from, Date day, const Workspace& to) {
    const auto notes =
        run_sibling(tool, {"reme-review", "show", "--json", "--as-of=" + day.text(), "--workspace=" + from.root});
    for (const auto& [note, place] : parse_json_records(notes, "reme-review"))
        write_file(to.file(note["path"].text()), note["text"].text(), Sync::no);
    if (const auto rules = from.read_text(".remeignore")) write_file(to.file(".remeignore"), *rules, Sync::no);
}

}  // namespace reme
