#include "cli/settings.hpp"

#include "config/assignment.hpp"
#include "config/keys.hpp"

namespace reme {

void take_settings(Arguments& arguments, std::size_t first) {
    Strings rest;
    for (const auto& operand : arguments.operands) {
        const auto [key, value] = rest.size() < first ? Assignment{} : parse_assignment(operand);
        if (key == "config")
            arguments.config = value;
        else if (key == "workspace_dir" && arguments.workspace.empty())
            arguments.workspace = value;
        else
            (is_top_level_key(key.substr(0, key.find('.'))) ? arguments.overrides : rest).push_back(operand);
    }
    arguments.operands = rest;
}

}  // namespace reme
