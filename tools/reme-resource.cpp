#include <unistd.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/stop.hpp"
#include "cli/tool.hpp"
#include "documents/content.hpp"
#include "resource/intake.hpp"
#include "resource/watch.hpp"

using namespace reme;

namespace {

struct Options {
    ScanRequest scan;
    std::optional<Date> date;
    std::string name;
    std::string encoding;
    double interval = 2;
    EngineChoice engine = EngineChoice::automatic;
};

void show(const Tool& tool, const ResourceResult& result) {
    const bool failed = result.action == ResourceResult::Action::failed;
    if (!failed || tool.arguments.json)
        tool.report(Value::map({{"resource", result.resource},
                                {"action", result.action_name()},
                                {"path", text_or_null(result.note)},
                                {"reason", text_or_null(result.reason)}}),
                    describe(result));
}

Exit scan(const Tool& tool, const Workspace& workspace, const Options& options, Strings failures = {}) {
    Engine engine{options.engine, tool.config, workspace, tool.clock};
    const auto results = scan_resources(workspace, options.scan, engine, tool.clock, tool.observer);
    for (const auto& result : results) show(tool, result);
    if (results.empty() && failures.empty()) tool.say("nothing new");
    for (auto& failure : failures_in(results)) failures.push_back(std::move(failure));
    return tool.conclude(failures);
}

// "v1.2 report" has none.
bool has_extension(std::string_view name) {
    const auto last = split(name, '.').back();
    return last.size() < name.size() && !last.empty() && std::all_of(last.begin(), last.end(), is_alpha);
}

Exit add(const Tool& tool, Options options) {
    const Strings& operands = tool.arguments.operands;
    if (operands.empty() && isatty(STDIN_FILENO) != 0) throw Error{"give a file, an address, or - for stdin"};
    if (operands.size() > 1 && !options.name.empty()) throw Error{"--name is for one document"};
    std::optional<Workspace> workspace;  // none is made until there is something to store
    Strings& paths = options.scan.paths.emplace();
    Strings failures;
    for (const auto& operand : operands.empty() ? Strings{"-"} : operands) {
        try {
            Incoming incoming = operand == "-"            ? from_bytes(read_all(STDIN_FILENO, "stdin"))
                                : is_web_address(operand) ? from_web(operand)
                                                          : from_file(operand);
            if (!options.name.empty())
                incoming.name =
                    options.name + (has_extension(options.name) ? "" : incoming.name.substr(incoming.name.rfind('.')));
            if (!options.encoding.empty() && !is_binary(format_of(incoming.name)))
                incoming.bytes = decode_text(std::move(incoming.bytes), options.encoding);
            if (!workspace) workspace.emplace(tool.workspace(Access::write));
            paths.push_back(
                store_resource(*workspace, std::move(incoming), options.date.value_or(tool.clock.today()), tool.clock));
        } catch (const Error& error) {
            failures.emplace_back(error.what());
        }
    }
    return workspace ? scan(tool, *workspace, options, failures) : tool.conclude(failures);
}

Exit watch(const Tool& tool, const Options& options) {
    tool.refuse_operands();
    const Workspace workspace = tool.workspace(Access::write);
    stop_at_signal();
    const auto watched = workspace.file(workspace.folders.resource);
    make_folders(watched);
    tool.report(Value::map({{"watching", watched}}), "watching " + watched);
    finish_output();
    const auto scan_now = [&] {
        const Clock clock{tool.settings.timezone};
        Engine engine{options.engine, tool.config, workspace, clock};
        return scan_resources(workspace, options.scan, engine, clock, {tool.observer.warn});
    };
    watch_resources(workspace, options.interval, scan_now, [&](const ResourceResult& result) {
        show(tool, result);
        for (const auto& failure : failures_in({result})) tool.observer.warn(failure);
        finish_output();
    });
    return Exit::ok;
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    bool no_images = false;
    Command command{"reme-resource", "[VERB] [PATH... | FILE|URL|- ...]",
                    "Turn documents and images into daily notes."};
    command.verb("scan", "Handle what has changed in the workspace, or at PATH");
    command.verb("add", "Copy files, web pages or stdin to resource/, and handle them");
    command.verb("watch", "Keep scanning");
    command.option("--date", "DATE", date_into(options.date), "The day that it belongs to", {"add"});
    command.option("--name", "NAME", text_into(options.name), "The name of the copy", {"add"});
    encoding_option(command, options.encoding, {"add"});
    command.flag("--retry", options.scan.retry, "Take the files that failed before", {"scan"});
    command.flag("--redo", options.scan.redo, "Have the model write unedited extractive notes again", {"scan"});
    command.flag("--no-images", no_images, "Leave images for later", {"scan", "watch"});
    const auto take_interval = [&](const std::string& text) {
        options.interval = parse_number(text).value_or(0);
        if (options.interval < 0.05 || options.interval > 3600)
            throw Error{"'{}' is not a number from 0.05 to 3600", text};
    };
    command.option("--interval", "SECONDS", take_interval, "How long files must be at rest (2)", {"watch"});
    engine_option(command, options.engine, "What writes the note");

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        options.scan.include_images = !no_images;
        if (tool.arguments.verb == "add") return add(tool, options);
        if (tool.arguments.verb == "watch") return watch(tool, options);
        const Workspace workspace = tool.workspace(Access::read);
        for (const auto& operand : tool.arguments.operands) {
            if (!options.scan.paths) options.scan.paths.emplace();
            const bool is_here = exists(operand) && is_under(resolve_path(operand), workspace.root);
            options.scan.paths->push_back(workspace.path_of(is_here ? resolve_path(operand) : operand));
        }
        if (tool.arguments.verb_hint && options.scan.paths->front() != workspace.folders.resource &&
            !exists(workspace.file(options.scan.paths->front())))
            tool.arguments.refuse_unknown_verb("a file");
        return scan(tool, workspace, options);
    });
}
