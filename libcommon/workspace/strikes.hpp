#pragma once
#include <map>
#include <set>
#include <string>

#include "workspace/state.hpp"

namespace reme {

// How often each piece of a workflow's input has failed. After three times it is parked: no run pays for it again
// until it is edited or the user asks.
class Strikes {
public:
    Strikes(const Workspace& workspace, std::string_view workflow);

    bool is_parked(const std::string& id) const;

    // One each, however often an id is given to this object.
    void add(const Strings& ids);

private:
    State state_;
    std::string file_;
    std::map<std::string, int> counts_;
    std::set<std::string> added_;
};

}  // namespace reme
