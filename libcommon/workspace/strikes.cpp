#include "workspace/strikes.hpp"

namespace reme {
namespace {

constexpr int max_strikes = 3;

}  // namespace

Strikes::Strikes(const Workspace& workspace, std::string_view workflow)
    : state_{workspace}, file_{state_.local_file(fmt::format("failures/{}", workflow))} {
    const auto text = read_file_if_any(file_).value_or("");
    for (const auto line : split_lines(text)) ++counts_[std::string{line}];
}

bool Strikes::is_parked(const std::string& id) const {
    const auto found = counts_.find(id);
    return found != counts_.end() && found->second >= max_strikes;
}

void Strikes::add(const Strings& ids) {
    std::string lines;
    for (const auto& id : ids) {
        if (!added_.insert(id).second) continue;
        ++counts_[id];
        lines.append(one_line(id)).push_back('\n');
    }
    if (lines.empty()) return;
    const Lock lock = state_.lock("failures");
    append_lines(file_, lines);
}

}  // namespace reme
