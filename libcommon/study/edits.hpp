#pragma once
#include "base/value.hpp"
#include "study/layout.hpp"

namespace reme {

// What the graphs owe to something other than the recorded days. With the days, these make them again.
struct GraphEdit {
    enum class Kind : std::uint8_t {
        merge,   // `label` is another name for `into`
        remove,  // somebody deleted the node
        adopt,   // somebody else wrote or changed it, and `node` is what they left
    };

    Kind kind = Kind::merge;
    GraphKind graph = GraphKind::knowledge;
    Date day;
    std::string label;
    std::string into;
    Value node;
    std::string covers;  // a hash of what its last day said of it then
};

// Throws, naming the line, if one is damaged.
std::vector<GraphEdit> read_graph_edits(const Workspace& workspace);
std::string format_graph_edits(const std::vector<GraphEdit>& edits);

}  // namespace reme
