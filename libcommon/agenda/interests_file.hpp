#pragma once
#include "agenda/agenda.hpp"
#include "base/clock.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// daily/DATE/interests.yaml.
struct InterestsFile {
    std::string generated_at;
    std::vector<Interest> topics;  // with the cards that its agenda has for them
    std::string text;
};

std::string interests_path(const Workspace& workspace, Date day);

// Either version. Nothing if there is none; throws if it is damaged.
std::optional<InterestsFile> read_interests(const Workspace& workspace, Date day);

// Writes nothing if only the time would differ, or there is neither a topic nor a file. A damaged file is first moved
// aside, with a warning. The caller holds the lock for notes.
void write_interests(const Workspace& workspace, const Agenda& agenda, const Clock& clock, const Warn& warn);

// The agenda of the open topics; for a past day that has a file, of those in it that are still open.
Agenda read_agenda(const Workspace& workspace, Date day, Date today, const AgendaRequest& request);

}  // namespace reme
