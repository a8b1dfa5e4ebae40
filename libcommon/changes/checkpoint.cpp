#include "changes/checkpoint.hpp"

#include "base/hash.hpp"

namespace reme {

Checkpoint::Checkpoint(const Workspace& workspace) : state_{workspace} {
    for (const auto& name : list_folder(state_.shared_file("dreamt"))) {
        const auto text = read_file(state_.shared_file("dreamt/" + name));
        for (const auto line : split_lines(text)) stored_.push_back(hash_bytes(trim(line)));
        origin_ += hash_bytes(text.substr(0, text.find('\n')));
    }
    std::ranges::sort(stored_);
}

bool Checkpoint::is_done(const std::string& block) const {
    return done_.contains(block) || std::ranges::binary_search(stored_, hash_bytes(block));
}

void Checkpoint::mark_done(const Strings& blocks) {
    std::string lines;
    for (const auto& block : blocks) {
        if (block.size() != 16 || !std::all_of(block.begin(), block.end(), is_alnum) || is_done(block)) continue;
        done_.insert(block);
        lines.append(block).push_back('\n');
    }
    if (!lines.empty()) append_lines(state_.shared_file("dreamt/" + state_.machine()), lines);
}

std::string seen_by_model(const std::string& block) { return hash_id({"model", block}); }

std::string seen_by_classifier(const std::string& block) { return hash_id({"classifier", block}); }

}  // namespace reme
