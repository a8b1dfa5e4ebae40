#pragma once
#include <cstdint>
#include <vector>

#include "workspace/workspace.hpp"

namespace reme {

// Remembers files in which a pass over all the years found no work, so that the next need not read them until they
// change. It is a cache in .state/local/.
class Settled {
public:
    Settled(const Workspace& workspace, std::string_view name);

    // A number for how the files are now; 0 if one changed so lately that another write could leave the same times.
    // Names are in full, and a file may be absent.
    std::uint64_t stamp_of(const Strings& files, std::uint64_t seed = 0) const;

    bool contains(std::uint64_t stamp);
    void add(std::uint64_t stamp);

    // Keeps what this pass has found or added.
    void save();

private:
    std::string file_;
    std::int64_t started_;
    std::vector<std::uint64_t> stored_;
    std::vector<std::uint64_t> found_;
};

}  // namespace reme
