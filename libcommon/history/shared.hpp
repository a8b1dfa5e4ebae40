#pragma once
#include <map>
#include <string>

#include "history/repository.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// What this machine has given each remote, by the remote's name.
class Sent {
public:
    explicit Sent(const Workspace& workspace);

    struct Remote {
        std::string commit;   // that both had after the last sync
        std::string offered;  // by a push whose outcome is not known
        Strings held;         // the ids of the held changes that were pushed
    };
    std::map<std::string, Remote> remotes;

    void save() const;

private:
    std::string file_;
};

// The last commits that another repository has, or may have.
Strings shared_tips(const Repository& repository, const Workspace& workspace);

Strings remote_names(const Repository& repository);

}  // namespace reme
