#pragma once
#include <string>
#include <string_view>

namespace reme {

// Throws unless the name can be a file's name on every system and the target of a link. `what` names it for the user.
void require_file_name(std::string_view name, std::string_view what);

bool is_file_name(std::string_view name);

// Whether Dropbox, Nextcloud or Syncthing made the file when two machines had changed another.
bool is_conflict_copy(std::string_view path);

// A short file name, without extension, made of the title's words: "Build OOM" gives "build-oom".
std::string slug_of(std::string_view title);

}  // namespace reme
