#include "workspace/settled.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <tuple>

#include "base/file_stamp.hpp"
#include "base/platform.hpp"
#include "workspace/state.hpp"

namespace reme {

Settled::Settled(const Workspace& workspace, std::string_view name)
    : file_{State{workspace}.local_file(fmt::format("settled-{}", name))}, started_{file_clock_nanoseconds()} {
    const auto bytes = read_file_if_any(file_).value_or("");
    stored_.resize(bytes.size() / sizeof(std::uint64_t));
    if (!stored_.empty()) std::memcpy(stored_.data(), bytes.data(), stored_.size() * sizeof(std::uint64_t));
}

std::uint64_t Settled::stamp_of(const Strings& files, std::uint64_t seed) const {
    for (const auto& file : files) {
        struct stat status {};
        const FileStamp stamp = stat(file.c_str(), &status) == 0 ? reme::stamp_of(file, status, started_) : FileStamp{};
        if (stamp.racy) return 0;
        seed = seed * 31 + stamp.stamp + 1;
    }
    return seed;
}

bool Settled::contains(std::uint64_t stamp) {
    if (stamp == 0 || !std::binary_search(stored_.begin(), stored_.end(), stamp)) return false;
    found_.push_back(stamp);
    return true;
}

void Settled::add(std::uint64_t stamp) {
    if (stamp != 0) found_.push_back(stamp);
}

// In place, since any beginning of the list is a sound cache. A temporary file that a kill left would stay, as the next
// run may have nothing to do.
void Settled::save() {
    std::ranges::sort(found_);
    const Descriptor file{open(file_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600)};
    if (file) std::ignore = write(file.get(), found_.data(), found_.size() * sizeof(std::uint64_t));
}

}  // namespace reme
