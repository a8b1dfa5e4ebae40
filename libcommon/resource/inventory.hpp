#pragma once
#include <map>

#include "workspace/state.hpp"

namespace reme {

// Whether a file in the vault is read. Notes are not, nor pictures, nor what programs keep there.
bool is_document(std::string_view path);

// The files under resource/ and the documents in the vault, each with a text that changes whenever it does. Hidden
// ones, unfinished downloads, editors' leavings and what .remeignore names are left out.
using ResourceStamps = std::map<std::string, std::string>;
ResourceStamps list_resources(const Workspace& workspace);

// What this machine has done with each resource. Its reader holds the lock named "resource".
class Inventory {
public:
    struct Entry {
        std::string stamp;  // empty until the file is dealt with
        std::string hash;
        std::string problem;  // that only a change of the file will mend
        std::string url;
        bool has_rendition = false;
        bool is_copy = false;  // ReMe put it there
    };

    explicit Inventory(const Workspace& workspace);
    void save() const;

    std::map<std::string, Entry> entries;

private:
    std::string file_;
};

}  // namespace reme
