#include "base/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "base/error.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

Descriptor open_lock(const std::string& path) {
    make_folders(parent_of(path));
    Descriptor file{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)};
    if (!file) throw_errno("lock", path);
    return file;
}

Descriptor wait_for(const std::string& path, int kind) {
    Descriptor file = open_lock(path);
    while (flock(file.get(), kind) != 0)
        if (errno != EINTR) throw_errno("lock", path);
    return file;
}

}  // namespace

Lock::Lock(const std::string& path) : file_{wait_for(path, LOCK_EX)} {}

Lock Lock::shared(const std::string& path) { return Lock{wait_for(path, LOCK_SH)}; }

std::optional<Lock> Lock::attempt(const std::string& path) {
    Descriptor file = open_lock(path);
    if (flock(file.get(), LOCK_EX | LOCK_NB) == 0) return Lock{std::move(file)};
    if (errno != EWOULDBLOCK) throw_errno("lock", path);
    return std::nullopt;
}

}  // namespace reme
