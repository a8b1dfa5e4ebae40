#include "cli/tool.hpp"
#include "dream/report.hpp"

using namespace reme;

namespace {

std::vector<JsonRecord> read_records(const Tool& tool, std::string_view what) {
    std::vector<JsonRecord> records;
    for (const auto& input : tool.inputs(what))
        for (auto& record : parse_json_records(input.text, input.name)) records.push_back(std::move(record));
    return records;
}

void print_report(const Tool& tool, const DreamReport& report, bool dry_run) {
    if (tool.arguments.json) {
        for (const auto& outcome : report.outcomes) print_record(outcome_record(outcome));
        for (const auto& [path, tags] : report.tagged)
            print_record(Value::map({{"action", "TAG"}, {"path", path}, {"status", "applied"}, {"tags", tags}}));
    } else if (dry_run || !tool.arguments.quiet) {
        print(format_report(report, dry_run));
    }
}

}  // namespace

int main(int argc, char** argv) {
    DreamRequest request;
    EngineChoice choice = EngineChoice::automatic;
    bool dry_run = false;
    bool review = false;
    bool redo = false;

    Command command{"reme-dream", "[VERB] [FILE]...",
                    "Distil daily notes into the digest, with a git commit for each change."};
    command.verb("run", "All four stages below");
    command.verb("extract", "Print the units in the daily notes that are pending");
    command.verb("integrate", "Read units from FILE or stdin, and print changes");
    command.verb("apply", "Read changes from FILE or stdin; check, write and commit them");
    command.verb("tag", "Tag the digest notes that have no tags yet");
    const Strings reading{"run", "extract"};
    command.option("--date", "DATE", date_into(request.date), "Only the window that ends on this day", reading);
    command.option("--days", "N", count_into(request.days, 1), "The window's length (2)", reading);
    command.option("--max-units", "N", count_into(request.max_units, 1), "Units in one batch; the rest wait", reading);
    command.option("--hint", "TEXT", text_into(request.hint), "Tell the model what matters",
                   {"run", "extract", "integrate"});
    engine_option(command, choice, "What proposes the changes");
    command.flag("-n,--dry-run", dry_run, "Print the diff and write nothing", {"run", "apply", "tag"});
    command.flag("--redo", redo, "Judge again what was dreamt without a model", {"run"});
    command.flag("--retry", request.retry, "Take input that was parked after three failures", reading);
    command.flag("--review", review, "Hold every change for review", {"run", "apply"});

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        const std::string& verb = tool.arguments.verb;
        if (verb != "integrate" && verb != "apply") tool.refuse_operands();
        const bool only_reads = dry_run || verb == "extract" || verb == "integrate";
        const Workspace workspace = tool.workspace(Access::read);
        Engine engine{choice, tool.config, workspace, tool.clock};
        Dream dream{{workspace, tool.clock, tool.settings.dream_sources, review, only_reads, redo},
                    request,
                    engine,
                    tool.observer};

        if (verb == "extract") {
            for (const auto& unit : dream.extract()) print_record(unit_record(unit));
            if (const auto left = dream.report().deferred_units)
                tool.observer.warn(counted(left, "unit") + " left for the next batch");
        } else if (verb == "integrate") {
            for (const auto& change : dream.integrate(parse_units(read_records(tool, "the units"))))
                print_record(change_record(change));
        } else {
            if (verb == "run") dream.run();
            if (verb == "apply") dream.apply(parse_changes(read_records(tool, "the changes")));
            if (verb == "tag") dream.tag();
            print_report(tool, dream.report(), dry_run);
        }
        return tool.conclude(troubles_in(dream.report()));
    });
}
