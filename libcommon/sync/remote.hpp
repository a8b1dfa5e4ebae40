#pragma once
#include <map>

#include "workspace/workspace.hpp"

namespace reme {

// The other repository, reached through the user's own git so that their keys, helpers and hosts work as ever.
class Remote {
public:
    // `given` is a remote's name or an address. If empty, it is the branch's own remote, else origin, else the only
    // one. The first address becomes origin.
    Remote(const Workspace& workspace, const std::string& given, const std::string& branch);

    // Throws unless there is a repository at the address.
    static void require_reachable(const std::string& address);

    // Without credentials.
    const std::string& shown() const { return shown_; }

    // Returns its branches, each with its last commit.
    std::map<std::string, std::string> fetch() const;

    // Each as SOURCE:TARGET, and never by force. Throws with git's own reason.
    void push(const Strings& references) const;

    // So that plain git status, pull and push know of it.
    void track(const std::string& branch, const std::string& theirs) const;

private:
    std::string git(const Strings& arguments, std::string_view doing = {}) const;

    std::string root_;
    std::string name_;  // or its address
    std::string shown_;
    std::string prefix_;  // of the references that it is fetched into
};

}  // namespace reme
