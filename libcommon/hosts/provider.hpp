#pragma once

#include "hosts/host.hpp"

namespace reme {

// A host hands its hooks and servers the variables of the project that is open, and these may name that project's
// provider. The memory is of all projects, so it must not go there.

// Notes which provider the user's own variables name now.
void record_provider(Host host);

// Takes out of this process's environment what the open project's settings put there. If it then names another provider
// than the one that was recorded, that one is put back, and the other's credentials go. Call it before any thread
// starts.
void use_own_provider(Host host);

}  // namespace reme
