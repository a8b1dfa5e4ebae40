#include "vectors/embedding.hpp"

#include <unordered_set>

#include "index/analysis.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

constexpr std::size_t passages_per_step = 256;  // saved together, so little is lost to an interruption

using Keys = std::unordered_set<std::uint64_t>;

struct Wanted {
    Keys keys;
    Strings paths;  // of the notes with a passage that has no vector
};

Wanted find_wanted(const Workspace& workspace, Freshness freshness, const Keys& stored) {
    Wanted wanted;
    with_index(workspace, freshness, {}, [&](Index& index) {
        wanted = {};
        const Snapshot& snapshot = index.snapshot();
        for (const NoteId id : snapshot.all_notes()) {
            const Segment& segment = *snapshot.parts[id.part].segment;
            const auto [first, count] = segment.passage_range(id.note);
            bool complete = true;
            for (const std::uint64_t key : segment.passage_keys().subspan(first, count)) {
                if (key == no_passage_key) continue;
                wanted.keys.insert(key);
                complete = complete && stored.contains(key);
            }
            if (!complete) wanted.paths.emplace_back(snapshot.path(id));
        }
    });
    return wanted;
}

VectorStatus status_of(const Keys& wanted, const VectorStore& store) {
    const auto keys = store.keys();
    const Keys stored(keys.begin(), keys.end());
    return {wanted.size(), static_cast<std::size_t>(std::count_if(wanted.begin(), wanted.end(),
                                                                  [&](auto key) { return stored.contains(key); }))};
}

// Empties the store if these show that another model has taken the name.
bool starts_afresh(const std::vector<Vector>& vectors, VectorStore& store) {
    const auto sample =
        std::find_if(vectors.begin(), vectors.end(), [](const Vector& vector) { return !vector.empty(); });
    if (sample == vectors.end() || store.empty() || store.has_length(sample->size())) return false;
    store.clear();
    return true;
}

// False if it must begin again.
bool embed_missing(const Workspace& workspace, const Embedder& embedder, VectorStore& store, std::size_t& added,
                   const Observer& observer) {
    const auto stored = store.keys();
    Keys known(stored.begin(), stored.end());
    const Strings paths = find_wanted(workspace, Freshness::as_stored, known).paths;
    std::vector<std::uint64_t> keys;
    Strings texts;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        for (const auto& passage : analyse_file(workspace, paths[i]).passages) {
            if (passage.key == no_passage_key || !known.insert(passage.key).second) continue;
            keys.push_back(passage.key);
            texts.push_back(redact(passage.text));
        }
        if (keys.empty() || (keys.size() < passages_per_step && i + 1 < paths.size())) continue;
        observer.progress(fmt::format("embedding note {} of {}", i + 1, paths.size()));
        const auto vectors = embedder.embed(std::exchange(texts, {}), Urgency::patient);
        if (starts_afresh(vectors, store)) return false;
        store.add(std::exchange(keys, {}), vectors);
        const auto refused = static_cast<std::size_t>(std::count(vectors.begin(), vectors.end(), Vector{}));
        if (refused > 0) observer.warn(fmt::format("the model refused to embed {}", counted(refused, "passage")));
        added += vectors.size() - refused;
    }
    return true;
}

}  // namespace

VectorStatus update_vectors(const Workspace& workspace, const Embedder& embedder, Rebuild rebuild,
                            const Observer& observer) {
    const Lock lock = VectorStore::lock(workspace);
    VectorStore store{workspace, embedder.space};
    const Wanted wanted = find_wanted(workspace, Freshness::as_stored, {});
    std::size_t added = 0;
    try {
        if (rebuild == Rebuild::yes && !store.empty() && !embedder.length_is_set)
            starts_afresh(embedder.embed({"memory"}, Urgency::patient), store);
        if (!embed_missing(workspace, embedder, store, added, observer))
            embed_missing(workspace, embedder, store, added, observer);
        store.tidy([&](std::uint64_t key) { return wanted.keys.contains(key); });
    } catch (const Error& error) {
        observer.warn(fmt::format("some passages have no vector yet: {}", error.what()));
    }
    VectorStatus status = status_of(wanted.keys, store);
    status.added = added;
    return status;
}

void drop_unused_vectors(const Workspace& workspace) {
    if (VectorStore::latest_space(workspace).empty()) return;
    const Lock lock = VectorStore::lock(workspace);
    const Wanted wanted = find_wanted(workspace, Freshness::as_stored, {});
    VectorStore{workspace, VectorStore::latest_space(workspace)}.tidy(
        [&](std::uint64_t key) { return wanted.keys.contains(key); }, Thoroughly::yes);
}

VectorStatus inspect_vectors(const Workspace& workspace, const std::string& space) {
    return status_of(find_wanted(workspace, Freshness::in_memory, {}).keys, VectorStore{workspace, space});
}

}  // namespace reme
