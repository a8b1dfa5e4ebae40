#pragma once
#include <map>
#include <set>
#include <string>

#include "base/text.hpp"

namespace reme {

// The secrets that one conversation has given, so that they are known again with no label. The file has their lengths
// and salted hashes, never the values.
class SeenSecrets {
public:
    explicit SeenSecrets(std::string file);

    // Writes at once. The caller holds a lock that covers the file.
    void add(const Strings& secrets);

    std::string mask(std::string_view text) const;

private:
    std::string hash_of(std::string_view value) const;

    std::string file_;
    std::string salt_;
    std::map<std::size_t, std::set<std::string>, std::greater<>> hashes_;  // by length
};

}  // namespace reme
