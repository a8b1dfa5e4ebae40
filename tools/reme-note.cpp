#include "cli/tool.hpp"
#include "notes/read.hpp"

using namespace reme;

int main(int argc, char** argv) {
    std::optional<std::size_t> first_line;
    std::optional<std::size_t> last_line;

    Command command{"reme-note", "[VERB] PATH[:FIRST-LAST]...", "Read notes, without leaving the workspace."};
    command.verb("read", "Print a note, or some of its lines");
    command.option("--start-line", "N", count_into(first_line, 1), "Start at line N");
    command.option("--end-line", "N", count_into(last_line, 1), "Stop after line N");

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        if (tool.arguments.operands.empty()) throw Error{"give the path of a note; see --help"};
        const Workspace workspace = tool.workspace(Access::read);
        Strings failures;
        for (const auto& path : tool.arguments.operands) {
            try {
                const Excerpt excerpt = read_note(workspace, path, first_line, last_line);
                if (tool.arguments.json)
                    print_record(Value::map({{"path", excerpt.path},
                                             {"start_line", excerpt.first_line},
                                             {"end_line", excerpt.last_line},
                                             {"total_lines", excerpt.total_lines},
                                             {"text", excerpt.text}}));
                else if (excerpt.total_lines > 0)
                    print(excerpt.text + "\n");
            } catch (const Error& error) {
                failures.emplace_back(error.what());
            }
        }
        return tool.conclude(failures);
    });
}
