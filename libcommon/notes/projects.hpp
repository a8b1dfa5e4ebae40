#pragma once
#include "base/clock.hpp"
#include "workspace/workspace.hpp"

namespace reme {

struct ProjectSummary {
    std::string project;
    std::size_t conversations = 0;
    std::size_t daily_notes = 0;
    std::size_t digest_notes = 0;
    std::optional<Date> last_day;
    Strings folders;  // on this machine
};

// Sorted by name.
std::vector<ProjectSummary> list_projects(const Workspace& workspace, const Clock& clock);

// Those that the user may mean by a full name or its last part.
Strings projects_called(const std::string& name, const std::vector<ProjectSummary>& projects);

// Throws unless there is exactly one.
std::string project_named(const std::string& name, const std::vector<ProjectSummary>& projects);

// Gives all that is `from`'s to `to`, with one commit for the digest. A run that is cut short is finished by asking
// again.
void rename_project(const std::string& from, const std::string& to, const Workspace& workspace, const Clock& clock);

}  // namespace reme
