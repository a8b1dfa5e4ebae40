#pragma once
#include <optional>
#include <string>
#include <vector>

#include "dream/draft.hpp"

namespace reme {

// What a change that passed its checks would do.
struct CheckedChange {
    std::optional<DigestNote>
        note;  // as it would be; nothing if the change does nothing, as when it was applied before
    std::vector<Citation> citations;
    std::string held_because;  // empty unless a person must review it first
};

// Throws an Error, which says what to put right, if the change must be refused. It is refused whole.
CheckedChange check_change(const Change& change, Draft& draft);

// Has the draft take the change into account, without writing anything.
void assume(const Change& change, const CheckedChange& checked, Draft& draft);

}  // namespace reme
