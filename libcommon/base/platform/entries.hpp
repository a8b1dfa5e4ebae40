#pragma once
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace reme {

// For either for_each_entry. Some file systems do not tell an entry's type in the listing.
template <typename Visit>
void visit_entry(int folder, const char* name, unsigned char type, const Visit& visit) {
    if (struct stat status{}; type == DT_UNKNOWN && fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        type = static_cast<unsigned char>(IFTODT(status.st_mode));
    if (type == DT_DIR || type == DT_REG) visit(name, type == DT_DIR);
}

}  // namespace reme
