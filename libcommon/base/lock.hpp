#pragma once
#include <optional>
#include <string>

#include "base/files.hpp"

namespace reme {

// A flock, held while the object lives. Children do not inherit it and a dead process drops it.
class Lock {
public:
    // Waits for the lock.
    explicit Lock(const std::string& path);

    // Waits only for one who holds it exclusively.
    static Lock shared(const std::string& path);

    // Nothing if another process holds it.
    static std::optional<Lock> attempt(const std::string& path);

private:
    explicit Lock(Descriptor file) : file_{std::move(file)} {}

    Descriptor file_;
};

}  // namespace reme
