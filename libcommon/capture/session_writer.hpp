#pragma once
#include "capture/flush.hpp"

namespace reme {

// Writes up one session's pending messages, batch by batch. Throws when a batch fails, since later ones must wait for
// it; at its third failure it is parked instead, and named in the report.
void write_session(const Workspace& workspace, const std::string& session, const FlushRequest& request, Engine& engine,
                   const Clock& clock, FlushReport& report);

}  // namespace reme
