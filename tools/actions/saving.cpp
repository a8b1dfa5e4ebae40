#include "actions/saving.hpp"

#include "base/path.hpp"
#include "notes/projects.hpp"
#include "saving/asker.hpp"
#include "workspace/places.hpp"

namespace reme {

Exit save_or_retract(const Tool& tool, Saving what, SaveRequest request, const std::optional<std::string>& project) {
    request.text = tool.operand_text("the statement");
    const Workspace workspace =
        tool.workspace(what == Saving::save && !trim(request.text).empty() ? Access::write : Access::read);
    Places places{workspace};
    Asker asker{project && project != "." ? one_line(*project) : places.enter(current_folder())};
    if (is_run_by_agent()) {
        const auto here = places.project_of({current_folder()});
        for (const Host host : all_hosts)
            if (const auto reason = read_options(host).why_off(here, current_folder())) throw Error{"{}", *reason};
        request.everywhere = request.everywhere || project == "";
        asker = agent_in(here, workspace, tool.settings, tool.clock);
    } else if (project && !asker.project.empty()) {
        const Strings known = projects_called(asker.project, list_projects(workspace, tool.clock));
        if (known.size() == 1) asker.project = known.front();
    }
    Engine engine{EngineChoice::extractive, tool.config, workspace, tool.clock};
    const DreamContext context{workspace, tool.clock, tool.settings.dream_sources};
    const Outcome outcome = what == Saving::save ? save_statement(request, asker, engine, context)
                                                 : retract_statement(request.text, asker, engine, context);
    tool.report(outcome_record(outcome), describe_saved(outcome));
    return Exit::ok;
}

}  // namespace reme
