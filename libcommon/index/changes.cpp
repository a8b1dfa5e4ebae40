#include "index/changes.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "index/key_table.hpp"
#include "index/segment_builder.hpp"

namespace reme {
namespace {

constexpr std::size_t files_per_thread = 32;  // fewer are not worth a thread
constexpr std::size_t max_threads = 3;        // each holds a segment in memory
constexpr std::size_t files_per_turn = 16;

// As in git, a racy file is stored with a stamp that cannot match, so the next look reads it again.
std::uint64_t stamp_to_store(const FileStamp& file) { return file.racy ? file.stamp + 1 : file.stamp; }

struct Share {
    std::vector<Part> parts;
    Strings problems;
};

}  // namespace

Difference compare(const Snapshot& snapshot, const Listing& listing) {
    Difference difference;
    if (snapshot.stamp_sum == listing.stamp_sum) return difference;
    std::vector<std::uint64_t> listed(listing.files.size());
    std::transform(listing.files.begin(), listing.files.end(), listed.begin(),
                   [](const FileStamp& file) { return file.stamp; });
    const KeyTable table{listed};
    std::vector<char> indexed(listing.files.size());
    for (std::uint32_t part = 0; part < snapshot.parts.size(); ++part) {
        const auto stamps = snapshot.parts[part].segment->stamps();
        for (std::uint32_t note = 0; note < stamps.size(); ++note) {
            if (!snapshot.parts[part].is_live(note)) continue;
            if (const auto file = table.find(stamps[note]))
                indexed[*file] = 1;
            else
                difference.to_drop.push_back({part, note});
        }
    }
    for (std::size_t i = 0; i < indexed.size(); ++i)
        if (indexed[i] == 0) difference.to_index.push_back(listing.files[i]);
    std::sort(difference.to_index.begin(), difference.to_index.end(),
              [](const FileStamp& a, const FileStamp& b) { return a.path < b.path; });
    return difference;
}

Difference compare_files(const Snapshot& snapshot, const Strings& paths, const Listing& listing) {
    Difference difference{listing.files, {}};
    for (const auto& path : paths)
        if (const auto id = snapshot.find(path)) difference.to_drop.push_back(*id);
    return difference;
}

Snapshot with_difference(Snapshot snapshot, const Difference& difference, const Workspace& workspace,
                         const KeepSegment& keep, const Observer& observer) {
    for (const auto [part, note] : difference.to_drop) {
        snapshot.parts[part].dead.push_back(note);
        snapshot.stamp_sum -= snapshot.parts[part].segment->stamps()[note];
    }
    for (auto& part : snapshot.parts) std::sort(part.dead.begin(), part.dead.end());

    // Threads take turns at the sorted list, so each sees its files in order.
    const auto& files = difference.to_index;
    std::vector<Share> shares(std::min({core_count(), max_threads, files.size() / files_per_thread + 1}));
    std::atomic<std::size_t> next = 0;
    in_parallel(shares.size(), [&](std::size_t number) {
        Share& share = shares[number];
        SegmentBuilder builder;
        for (std::size_t begin = 0; (begin = next.fetch_add(files_per_turn)) < files.size();) {
            if (number == 0) observer.progress(fmt::format("indexing {} of {} files", begin, files.size()));
            for (std::size_t i = begin; i < std::min(begin + files_per_turn, files.size()); ++i) {
                const auto note = analyse_file(workspace, std::string{files[i].path});
                if (!note.details.problem.empty()) share.problems.push_back(note.details.problem);
                builder.add(note, stamp_to_store(files[i]));
                if (builder.full()) share.parts.push_back(keep(std::exchange(builder, {}).finish()));
            }
        }
        if (!builder.empty()) share.parts.push_back(keep(std::move(builder).finish()));
    });

    Strings problems;
    for (auto& share : shares) {
        for (auto& part : share.parts) snapshot.parts.push_back(std::move(part));
        problems.insert(problems.end(), share.problems.begin(), share.problems.end());
    }
    std::sort(problems.begin(), problems.end());
    for (const auto& problem : problems) observer.warn(problem);
    for (const auto& file : files) snapshot.stamp_sum += stamp_to_store(file);
    return snapshot;
}

}  // namespace reme
