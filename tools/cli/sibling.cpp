#include "cli/sibling.hpp"

#include "base/json.hpp"
#include "base/platform.hpp"
#include "base/process.hpp"
#include "config/models.hpp"

namespace reme {
namespace {

// reme-model keeps to the configured time-outs; this only ends one that is stuck.
constexpr double last_resort_seconds = 3600;

// With this tool's configuration. Finding nothing is no failure.
ProcessResult run_sibling(const Arguments& arguments, Strings command, std::string_view input) {
    const auto name = command[0];
    command[0] = sibling_program(name);
    if (!arguments.config.empty()) command.push_back("--config=" + arguments.config);
    for (const auto& assignment : arguments.overrides) command.push_back("--set=" + assignment);
    ProcessResult result = run_process(command, input, last_resort_seconds);
    if (result.timed_out) throw Error{"{} was stopped", name};
    if (result.status > 1) throw Error{"{}", replace_all(one_line(result.errors), name + ": ", "")};
    return result;
}

std::vector<Vector> run_embed(const Arguments& arguments, const Strings& texts, Urgency urgency) {
    Strings command{"reme-model", "embed"};
    if (urgency == Urgency::query) command.emplace_back("--hurry");
    const ProcessResult result = run_sibling(arguments, command, to_json(texts));

    std::vector<Vector> vectors;
    for (const auto line : split_lines(result.output)) {
        vectors.emplace_back();
        for (const auto text : split(line, ' '))
            if (const auto number = parse_number(text)) vectors.back().push_back(static_cast<float>(*number));
    }
    if (vectors.size() != texts.size())
        throw Error{"reme-model gave {} for {}", counted(vectors.size(), "vector"), counted(texts.size(), "text")};
    return vectors;
}

}  // namespace

std::optional<Embedder> sibling_embedder(const Tool& tool) {
    const auto settings = read_embedding_settings(tool.config);
    if (!settings) return std::nullopt;
    return Embedder{
        settings->space(),
        [&tool](const Strings& texts, Urgency urgency) { return run_embed(tool.arguments, texts, urgency); },
        settings->dimensions > 0};
}

StatementTable sibling_statements(const Tool& tool, const Workspace& workspace) {
    try {
        return StatementTable::open(workspace, [&] {
            run_sibling(tool.arguments, {"reme-review", "statements", "--quiet", "--workspace=" + workspace.root}, {});
        });
    } catch (const Error& error) {
        tool.observer.warn(fmt::format("outdated lines of daily notes and dialogs are not marked: {}", error.what()));
        return StatementTable{workspace};
    }
}

void copy_digest_as_of(const Tool& tool, const Workspace& from, Date day, const Workspace& to) {
    const auto result = run_sibling(
        tool.arguments, {"reme-review", "show", "--json", "--as-of=" + day.text(), "--workspace=" + from.root}, {});
    for (const auto& [note, place] : parse_json_records(result.output, "reme-review"))
        write_file(to.file(note["path"].text()), note["text"].text(), Sync::no);
    if (const auto rules = from.read_text(".remeignore")) write_file(to.file(".remeignore"), *rules, Sync::no);
}

}  // namespace reme
