#pragma once
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "statements/traits.hpp"
#include "workspace/workspace.hpp"

namespace reme {

struct Evidence {
    std::string source;
    std::string quote;
    std::string section;  // where it belongs in the note, if the extractor knows
    std::optional<StatementKind> kind;

    bool operator==(const Evidence&) const = default;
};

// Something worth a digest note, with the words that show it. One without a name only accounts for input that held
// nothing of the kind.
struct Unit {
    std::string name;
    Bucket bucket = Bucket::wiki;
    std::string summary;
    std::string project;
    std::vector<Evidence> evidence;
    Strings blocks;  // the input that it accounts for
    Date day;        // of its evidence, while it is extracted and dreamt in one run
};

std::vector<Unit> parse_units(const std::vector<JsonRecord>& records);
Value unit_record(const Unit& unit);

// Leaves about `limit` named units, and returns those taken out. Units that share a block stay or go together,
// since a block is done as a whole.
std::vector<Unit> defer_beyond(std::vector<Unit>& units, std::size_t limit);

}  // namespace reme
