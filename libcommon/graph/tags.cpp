#include "graph/tags.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "workspace/frontmatter.hpp"

namespace reme {

std::vector<TagCount> count_tags(const Snapshot& snapshot) {
    std::map<std::string, TagCount> by_key;
    for (const NoteId id : snapshot.all_notes()) {
        std::set<std::string> own;
        for (const auto& tag : snapshot.details(id).tags) {
            TagCount& count = by_key.try_emplace(tag_key(tag), TagCount{tag}).first->second;
            count.tag = std::min(count.tag, tag);
            count.notes += own.insert(tag_key(tag)).second;
        }
    }
    std::vector<TagCount> counts;
    counts.reserve(by_key.size());
    for (auto& [key, count] : by_key) counts.push_back(std::move(count));
    std::stable_sort(counts.begin(), counts.end(),
                     [](const TagCount& a, const TagCount& b) { return a.notes > b.notes; });
    return counts;
}

}  // namespace reme
