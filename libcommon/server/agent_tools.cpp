#include "server/agent_tools.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"
#include "forget/forget.hpp"
#include "recall/brief.hpp"
#include "saving/asker.hpp"
#include "workspace/places.hpp"

namespace reme {
namespace {

// What each of the writing tools works with.
struct Desk {
    Desk(const HostLink& link, const Config& config, const std::string& project)
        : workspace{link.workspace(Access::write)},
          clock{link.settings.timezone},
          engine{EngineChoice::extractive, config, workspace, clock},
          context{workspace, clock, link.settings.dream_sources},
          asker{agent_in(project, workspace, link.settings, clock)} {
        Places{workspace}.settle({current_folder()}, project);
    }

    Workspace workspace;
    Clock clock;
    Engine engine;
    DreamContext context;
    Asker asker;
};

}  // namespace

Response remember_tool(const HostLink& link, const Config& config, const std::string& project, const Value& data) {
    SaveRequest request{data["text"].text(), enum_named<StatementKind>(kind_names, data["kind"].text()),
                        data["scope"].text() == "everywhere" || (data.has("project") && data["project"].text().empty()),
                        data["about"].text(), data["replaces"].text()};
    if (!data["date"].text().empty()) request.day = parse_day(data["date"].text());
    Desk desk{link, config, project};
    return {describe_saved(save_statement(request, desk.asker, desk.engine, desk.context))};
}

Response retract_tool(const HostLink& link, const Config& config, const std::string& project, const Value& data) {
    if (link.is_remote()) throw Error{"a statement can be taken back only on the machine of the service"};
    const auto& words = data["text"].text();
    Desk desk{link, config, project};
    if (!data["erase"].boolean().value_or(false))
        return {describe_saved(retract_statement(words, desk.asker, desk.engine, desk.context))};
    require_wish_to_erase(words, desk.asker);
    const ForgetReport report = forget({.matching = words, .confirmed = true}, desk.context, {});
    return {fmt::format(
        "Erased those words for good, in {}.{}", counted(report.removals.size(), "place"),
        report.versions_left == 0 ? "" : " Commits that were synced still have them: see reme-memory forget.")};
}

Response brief_tool(const HostLink& link, const std::string& project) {
    if (link.is_remote()) throw Error{"a service gives no brief"};
    const auto text = brief(link, {random_id(), project, current_folder()}, Clock{link.settings.timezone});
    return {text.empty() ? "The memory has nothing for this project yet." : text};
}

}  // namespace reme
