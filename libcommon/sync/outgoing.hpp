#pragma once
#include <string>

#include "history/history.hpp"

namespace reme {

// The secrets in a file that is to travel. PDFs and other binary files are not read.
Strings secrets_in_file(const std::string& path, const std::string& bytes);

// Checks each commit that the branch, and with `with_holds` the held changes, would add to what `theirs` lead to. A
// secret that only old versions of ReMe's own files hold is taken out of the commits that nobody else has. Throws for
// any other secret, and for a commit that holds forgotten text.
void clear_for_sending(const Workspace& workspace, History& history, const Strings& theirs, bool with_holds);

}  // namespace reme
