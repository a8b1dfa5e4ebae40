#include "cli/tool.hpp"

#include <unistd.h>

#include <sys/stat.h>
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "config/assignment.hpp"
#include "config/keys.hpp"

namespace reme {
namespace {

std::string read_stdin() { return decode_text(read_all(STDIN_FILENO, "stdin")); }

// A file may hold keys for other programs, but one that is typed for this run is meant to have an effect.
bool is_mistake(const IdleKey& idle, const Strings& overrides) {
    if (idle.kind != IdleKey::Kind::unknown) return idle.kind == IdleKey::Kind::misspelt;
    return std::any_of(overrides.begin(), overrides.end(), [&](const std::string& text) {
        return (parse_assignment(text).key + ".").starts_with(idle.key + ".");
    });
}

}  // namespace

Tool::Tool(std::string name, Arguments given)
    : arguments{std::move(given)},
      config{load_config({arguments.config, arguments.overrides, arguments.look_for_dotenv})},
      settings{read_settings(config)},
      clock{settings.timezone},
      name_{std::move(name)} {
    if (!config.ignored_dotenv.empty())
        complain(name_, fmt::format("{} is not used; if it is yours, run 'reme trust' here", config.ignored_dotenv));
    if (arguments.quiet) return;
    observer.warn = [name = name_](const std::string& message) { complain(name, message); };
    observer.progress = arguments.verbose ? observer.warn : show_progress;
    for (const auto& idle : idle_keys(config))
        if (arguments.warn_of_misspelt_keys && is_mistake(idle, arguments.overrides)) observer.warn(idle.message);
}

Workspace Tool::workspace(Access access) const {
    // Even under -q, since a mistyped name would start a second memory.
    const auto tell = [this](const std::string& message) { complain(name_, message); };
    Workspace opened = open_workspace(arguments.workspace, settings, access, tell);
    if (arguments.verbose) observer.progress("the workspace is " + opened.root);
    return opened;
}

std::optional<Workspace> Tool::workspace_if_any() const {
    if (!exists(find_workspace(arguments.workspace, settings))) return std::nullopt;
    return workspace(Access::read);
}

void Tool::say(std::string_view line) const {
    if (!arguments.quiet && !arguments.json) print(fmt::format("{}\n", line));
}

void Tool::report(const Value& record, std::string_view line) const {
    if (arguments.json) print_record(record);
    say(line);
}

void Tool::result(const Value& record, std::string_view line) const {
    print(fmt::format("{}\n", arguments.json ? to_json(record) : line));
}

Exit Tool::conclude(const Strings& failures) const {
    for (const auto& failure : failures) complain(name_, failure);
    return failures.empty() ? Exit::ok : Exit::trouble;
}

void Tool::refuse_operands() const {
    arguments.refuse_unknown_verb();
    if (!arguments.operands.empty()) throw Error{"'{}' is not expected here; see --help", arguments.operands.front()};
}

std::vector<Input> Tool::inputs(std::string_view what, const std::string& encoding) const {
    if (arguments.operands.empty() && isatty(STDIN_FILENO) != 0)
        throw Error{"give {} in a file or on stdin; see --help", what};
    if (arguments.verb_hint && !exists(arguments.operands.front())) arguments.refuse_unknown_verb("a file");
    std::vector<Input> inputs;
    for (const auto& name : arguments.operands.empty() ? Strings{"-"} : arguments.operands) {
        const std::string shown = name == "-" ? "stdin" : name;
        const std::uint64_t size = name == "-" ? 0 : file_size(name);
        auto bytes = name == "-" ? read_all(STDIN_FILENO, shown) : size > max_input_file_bytes ? "" : read_file(name);
        if (std::max<std::uint64_t>(size, bytes.size()) > max_input_file_bytes)
            throw Error{"{} is larger than {} MiB; give it in parts", shown, max_input_file_bytes >> 20};
        inputs.push_back({shown, decode_text(std::move(bytes), encoding)});
    }
    return inputs;
}

std::string Tool::operand_text(std::string_view what) const {
    if (arguments.operands.empty() && isatty(STDIN_FILENO) != 0) throw Error{"give {}; see --help", what};
    if (arguments.operands.empty() || arguments.operands == Strings{"-"}) return read_stdin();
    return decode_text(join(arguments.operands, " "));
}

void encoding_option(Command& command, std::string& target, Strings verbs) {
    const auto take = [&target](const std::string& name) { target = require_charset(name); };
    command.option("--encoding", "NAME", take, "Of text that is not UTF-8, such as GBK (detected)", std::move(verbs));
}

void engine_option(Command& command, EngineChoice& target, const std::string& help, Strings verbs) {
    const auto take = [&target](const std::string& name) { target = parse_engine_choice(name); };
    command.option("--engine", "auto|model|extractive", take, help + " (auto)", std::move(verbs));
}

int run_tool(Command& command, int argc, char** argv, const std::function<Exit(const Tool&)>& body) {
    umask(umask(0) | S_IRWXG | S_IRWXO);  // what is stored is private, whoever made the folder
    try {
        auto arguments = command.parse(argc, argv);
        const Exit exit = arguments ? body(Tool{command.name(), std::move(*arguments)}) : Exit::ok;
        finish_output();
        return static_cast<int>(exit);
    } catch (const std::bad_alloc&) {
        complain(command.name(), "out of memory");
    } catch (const std::exception& error) {
        complain(command.name(), error.what());
    }
    return static_cast<int>(Exit::trouble);
}

}  // namespace reme
