#pragma once
#include <map>
#include <string>

#include "base/clock.hpp"
#include "workspace/project.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// A folder in which somebody works.
struct Place {
    std::string folder;
    std::string remote;     // of its repository, if a host says
    bool is_start = false;  // a conversation began in it, so without git it is a project of its own
};

// Which project each folder belongs to. A folder is known by its inode and its time of birth, so it keeps its project
// when it is renamed or gets another remote. Nothing is written into it.
class Places {
public:
    explicit Places(const Workspace& workspace);

    // That of the checkout, else of the nearest folder in which a host has worked. Empty in the workspace's own.
    std::string project_at(const std::string& folder) const;

    // For a host's conversation. Any folder but a general one, such as the home folder, is a project, even if it is
    // gone.
    std::string project_of(const Place& place) const;

    // Records that the folder's memory is that project's.
    void settle(const Place& place, const std::string& project);

    // Both project_at and settle, for a tool that is about to write.
    std::string enter(const std::string& folder);

    // From now on whatever would be `from` is `to`, on every machine.
    void rename(const std::string& from, const std::string& to, Instant now);

    // As they were last seen.
    Strings folders_of(const std::string& project) const;

private:
    struct Known {
        std::string folder;
        std::string project;
        std::string own_name;  // that the checkout would have had
    };

    std::string renamed(const std::string& project) const;
    void follow_rename(const std::string& from, const std::string& to);
    bool is_general(const std::string& folder) const;

    Workspace workspace_;
    std::map<std::string, Known> known_;  // by the folder's identity
    std::map<std::string, std::string> renames_;
};

inline std::string project_at(const std::string& folder, const Workspace& workspace) {
    return Places{workspace}.project_at(folder);
}

}  // namespace reme
