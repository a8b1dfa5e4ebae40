#pragma once
#include "hosts/link.hpp"

namespace reme {

// Changes to a host's files. Making one only reads, and throws if a file cannot be parsed, so that none is changed.
class Installation {
public:
    // `choices` are settings to save.
    static Installation adding(Host host, const Value& choices);

    // The memory, our settings and the queue stay.
    static Installation removing(Host host);

    struct Change {
        std::string file;
        std::string what;
        std::optional<std::string> bytes;  // nothing if the file goes
    };

    const std::vector<Change>& changes() const { return changes_; }
    const Strings& remarks() const { return remarks_; }

    void carry_out() const;

private:
    Installation(Host host, bool adds);

    void plan(const std::string& file, std::string what, const std::function<std::string(const std::string&)>& edit);
    void plan_skill();

    Host host_;
    bool adds_;
    Strings made_;       // files and keys that were not there before us
    std::string skill_;  // a hash of the one that we wrote
    std::vector<Change> changes_;
    Strings remarks_;
};

// Whether the host's settings run our hook. A plugin's are not seen.
bool is_installed(Host host);

// If the host's own settings switch all its hooks off, a line that says where. The project is the current folder.
std::optional<std::string> why_hooks_are_off(Host host);

}  // namespace reme
