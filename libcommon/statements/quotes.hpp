#pragma once
#include <map>

#include "statements/digest.hpp"

namespace reme {

// Words of a daily note from which a statement was made or proposed.
struct Quote {
    std::string source;
    std::string words;  // comparable
    Strings statements;
    Strings notes;  // that they may be in
};

// Keeps them where a tool that reads no git can find them. Only hashes of the words are stored.
void save_quotes(const Workspace& workspace, const std::vector<Quote>& quotes);

// Tells what the digest no longer holds, or never took: it was rejected, undone, deleted by hand or superseded.
class Withdrawn {
public:
    explicit Withdrawn(const Workspace& workspace);

    // For a line of that day's notes or dialogs.
    bool occurs_in(std::string_view line, Date day);

private:
    std::string saved_;
    Digest digest_;
};

}  // namespace reme
