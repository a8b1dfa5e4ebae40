#include "base/platform.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.hpp"

namespace reme {

void for_each_entry(int folder, const std::function<void(std::string_view name, bool is_folder)>& visit) {
    alignas(dirent64) char buffer[32768];
    for (;;) {
        const auto size = syscall(SYS_getdents64, folder, buffer, sizeof buffer);
        if (size < 0) throw_errno("list", "a folder");
        if (size == 0) return;
        for (long at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
            at += entry->d_reclen;
            auto type = entry->d_type;
            if (struct stat status{};
                type == DT_UNKNOWN && fstatat(folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
                type = static_cast<unsigned char>(IFTODT(status.st_mode));
            if (type == DT_DIR || type == DT_REG) visit(entry->d_name, type == DT_DIR);
        }
    }
}

std::int64_t file_clock_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds_of(now);
}

}  // namespace reme
