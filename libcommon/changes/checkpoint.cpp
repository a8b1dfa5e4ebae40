#include "changes/checkpoint.hpp"

#include "base/hash.hpp"

namespace reme {

Checkpoint::Checkpoint(const Workspace& workspace) : state_{workspace} {
    for (const auto& name : list_folder(state_.shared_file("dreamt"))) {
        const auto text = read_file(state_.shared_file("dreamt/" + name));
        for (const auto line : split_lines(text)) done_.emplace(trim(line));
    }
}

void Checkpoint::mark_done(const Strings& blocks) {
    std::string lines;
    for (const auto& block : blocks)
        if (block.size() == 16 && std::all_of(block.begin(), block.end(), is_alnum) && done_.insert(block).second)
            lines.append(block).push_back('\n');
    if (!lines.empty()) append_lines(state_.shared_file("dreamt/" + state_.machine()), lines);
}

std::string seen_by_model(const std::string& block) { return hash_id({"model", block}); }

std::string seen_by_classifier(const std::string& block) { return hash_id({"classifier", block}); }

}  // namespace reme
