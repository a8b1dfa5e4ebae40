#include <span>
#include "actions/actions.hpp"
#include "jobs/nightly.hpp"

namespace reme {

Exit synchronise(const Tool& tool) {
    SyncRequest request = sync_request(tool.config);
    bool has_remote = false;
    for (const auto& operand : std::span{tool.arguments.operands}.subspan(1)) {
        request.review = request.review || operand == "review=true";
        if (operand == "review=true" || operand == "review=false") continue;
        if (std::exchange(has_remote, true)) throw Error{"sync takes one remote, and no '{}'; see --help", operand};
        request.remote = operand.starts_with("remote=") ? operand.substr(7) : operand;
    }
    const Workspace workspace = tool.workspace(Access::read);
    Engine engine{EngineChoice::automatic, tool.config, workspace, tool.clock};
    const SyncReport report = sync_and_settle({workspace, tool.clock, tool.settings.dream_sources}, request,
                                              tool.config, engine, tool.observer);
    tool.report(report_record(report), trim(format_report(report)));
    return Exit::ok;
}

}  // namespace reme
