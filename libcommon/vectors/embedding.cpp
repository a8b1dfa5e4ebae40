#include "vectors/embedding.hpp"

#include <unordered_set>

#include "base/stop.hpp"
#include "index/analysis.hpp"
#include "index/watch_socket.hpp"
#include "secrets/redaction.hpp"
#include "vectors/local_model.hpp"

namespace reme {
namespace {

constexpr std::size_t passages_per_step = 256;  // saved together, so little is lost to an interruption
constexpr double settling_seconds = 0.3;

using Keys = std::unordered_set<std::uint64_t>;

struct Unfinished {
    std::int32_t day = undated;
    NoteKind kind = NoteKind::plain;
    std::string path;
};

struct Wanted {
    Keys keys;
    std::vector<Unfinished> notes;  // with a passage that has no vector
};

Keys keys_in(const VectorStore& store) {
    const auto keys = store.keys();
    return {keys.begin(), keys.end()};
}

Wanted find_wanted(const Workspace& workspace, const std::string& space, Freshness freshness,
                   const Keys* stored = nullptr) {
    Wanted wanted;
    with_index(workspace, freshness, {}, [&](Index& index) {
        wanted = {};
        const Snapshot snapshot =
            is_local_space(space) ? index.combined({std::begin(all_areas), std::end(all_areas)}) : index.snapshot();
        for (const NoteId id : snapshot.all_notes()) {
            const Segment& segment = *snapshot.parts[id.part].segment;
            const auto [first, count] = segment.passage_range(id.note);
            bool complete = true;
            for (const std::uint64_t key : segment.passage_keys().subspan(first, count)) {
                if (key == no_passage_key) continue;
                wanted.keys.insert(key);
                complete = complete && (stored == nullptr || stored->contains(key));
            }
            if (!complete)
                wanted.notes.push_back({snapshot.row(id).day, snapshot.row(id).kind, std::string{snapshot.path(id)}});
        }
    });
    return wanted;
}

// A note without a date is of the day on which it was saved.
Strings newest_first(const std::vector<Unfinished>& notes, const Workspace& workspace) {
    constexpr std::int64_t day_seconds = 86400;
    std::vector<std::tuple<std::int64_t, std::int64_t, std::string_view>> order;
    for (const auto& [day, kind, path] : notes) {
        const std::int64_t saved = modified_seconds(workspace.root + "/" + path);
        order.emplace_back(day == undated ? saved / day_seconds : day, saved, path);
    }
    std::ranges::sort(order, std::greater{});
    Strings paths;
    for (const auto& entry : order) paths.emplace_back(std::get<2>(entry));
    return paths;
}

// A section makes more sense under the name of its note.
std::string text_to_embed(const AnalysedNote& note, const AnalysedPassage& passage) {
    const auto& name = note.details.name;
    const bool is_named =
        note.row.kind != NoteKind::plain || &passage == note.passages.data() || passage.text.starts_with(name);
    return is_named ? passage.text : name + "\n" + passage.text;
}

VectorStatus status_of(const Keys& wanted, const VectorStore& store) {
    const Keys stored = keys_in(store);
    return {wanted.size(),
            static_cast<std::size_t>(std::ranges::count_if(wanted, [&](auto key) { return stored.contains(key); }))};
}

void tidy_store(const Workspace& workspace, const std::string& space, Thoroughly thoroughly) {
    const Lock lock = VectorStore::lock(workspace);
    const Keys wanted = find_wanted(workspace, space, Freshness::as_stored).keys;
    VectorStore{workspace, space}.tidy([&](std::uint64_t key) { return wanted.contains(key); }, thoroughly);
}

std::string turn_file(const Workspace& workspace) { return watch_folder(workspace) + "/embedding.lock"; }

// It locks the store only to write, so that forgetting need not wait for it. A lock on turn_file keeps two processes
// from doing the same long work.
class Embedding {
public:
    Embedding(const Workspace& workspace, const Embedder& embedder, const Observer& observer)
        : workspace_{workspace}, embedder_{embedder}, observer_{observer} {}

    std::size_t added = 0;
    std::optional<NoteKind> only;

    void run(Freshness freshness) {
        if (!embed_missing(freshness)) embed_missing(freshness);
        require_workspace();
        tidy_store(workspace_, embedder_.space, Thoroughly::no);
    }

    // Empties the store if these show that another model has taken the name.
    bool starts_afresh(const std::vector<Vector>& vectors) const {
        const Lock lock = VectorStore::lock(workspace_);
        VectorStore store{workspace_, embedder_.space};
        const auto sample = std::ranges::find_if(vectors, [](const Vector& vector) { return !vector.empty(); });
        if (sample == vectors.end() || store.empty() || store.has_length(sample->size())) return false;
        store.clear();
        return true;
    }

private:
    struct Step {
        std::vector<std::uint64_t> keys;
        Strings texts;
        std::vector<std::pair<std::string, std::uint64_t>> sources;  // each one's path and content hash
    };

    // A workspace that has been deleted must not be made again.
    void require_workspace() const {
        if (!is_folder(watch_folder(workspace_))) throw Error{"the index was deleted meanwhile"};
    }

    // False if it must begin again.
    bool embed_missing(Freshness freshness) {
        Keys known = keys_in({workspace_, embedder_.space});
        auto notes = find_wanted(workspace_, embedder_.space, freshness, &known).notes;
        std::erase_if(notes, [&](const Unfinished& note) { return only && note.kind != only; });
        const Strings paths = newest_first(notes, workspace_);
        Step step;
        for (std::size_t i = 0; i < paths.size(); ++i) {
            observer_.progress(fmt::format("embedding note {} of {}", i + 1, paths.size()));
            const AnalysedNote note = analyse_file(workspace_, paths[i]);
            for (const auto& passage : note.passages) {
                if (passage.key == no_passage_key || !known.insert(passage.key).second) continue;
                step.keys.push_back(passage.key);
                step.texts.push_back(redact(text_to_embed(note, passage)));
                step.sources.emplace_back(paths[i], note.details.content_hash);
                if (step.keys.size() == passages_per_step && !take(std::exchange(step, {}))) return false;
            }
        }
        return step.keys.empty() || take(step);
    }

    bool take(const Step& step) {
        auto vectors = embedder_.embed(step.texts, Urgency::patient);
        require_workspace();
        if (starts_afresh(vectors)) return false;
        if (const auto refused = std::ranges::count(vectors, Vector{}); refused > 0)
            observer_.warn(
                fmt::format("the model refused to embed {}", counted(static_cast<std::size_t>(refused), "passage")));
        const Lock lock = VectorStore::lock(workspace_);
        bool stands = false;  // a note may have been forgotten meanwhile
        for (std::size_t i = 0; i < vectors.size(); ++i) {
            const auto& [path, hash] = step.sources[i];
            if (i == 0 || step.sources[i - 1].first != path) stands = content_hash_of(workspace_, path) == hash;
            if (!stands) vectors[i].clear();
            added += vectors[i].empty() ? 0 : 1;
        }
        VectorStore{workspace_, embedder_.space}.add(step.keys, vectors);
        return true;
    }

    const Workspace& workspace_;
    const Embedder& embedder_;
    const Observer& observer_;
};

}  // namespace

VectorStatus update_vectors(const Workspace& workspace, const Embedder& embedder, Rebuild rebuild,
                            const Observer& observer) {
    const Lock turn{turn_file(workspace)};
    Embedding embedding{workspace, embedder, observer};
    try {
        if (rebuild == Rebuild::yes && embedder.dimensions == 0 && !VectorStore{workspace, embedder.space}.empty())
            embedding.starts_afresh(embedder.embed({"memory"}, Urgency::patient));
        embedding.run(Freshness::as_stored);
    } catch (const Error& error) {
        observer.warn(fmt::format("some passages have no vector yet: {}", error.what()));
    }
    VectorStatus status =
        status_of(find_wanted(workspace, embedder.space, Freshness::as_stored).keys, {workspace, embedder.space});
    status.added = embedding.added;
    return status;
}

std::size_t catch_up_vectors(const Workspace& workspace, const Embedder& embedder, Asked asked,
                             const Observer& observer) {
    const auto is_gone = [&] { return asked == Asked::no && !exists(turn_file(workspace)); };
    if (is_gone()) return 0;
    const auto turn = Lock::attempt(turn_file(workspace));
    if (turn && asked == Asked::no && (!pause_for(settling_seconds) || is_gone())) return 0;
    Embedding embedding{workspace, embedder, observer};
    for (bool goes_on = turn.has_value(); goes_on;) {
        const std::size_t before = embedding.added;
        embedding.run(Freshness::refresh);
        goes_on = embedding.added > before;
    }
    return embedding.added;
}

void embed_digest(const Workspace& workspace, const Embedder& embedder, const Observer& observer) {
    Embedding embedding{workspace, embedder, observer};
    embedding.only = NoteKind::digest;
    embedding.run(Freshness::refresh);
}

bool is_embedding(const Workspace& workspace) { return !Lock::attempt(turn_file(workspace)); }

void drop_unused_vectors(const Workspace& workspace) {
    for (const VectorSource source : {VectorSource::endpoint, VectorSource::local})
        if (const auto space = VectorStore::latest_space(workspace, source); !space.empty())
            tidy_store(workspace, space, Thoroughly::yes);
}

void drop_vectors_without_model(const Workspace& workspace) {
    if (exists(local_model_file()) || VectorStore::latest_space(workspace, VectorSource::local).empty()) return;
    const Lock lock = VectorStore::lock(workspace);
    VectorStore{workspace, std::string{local_space_prefix}}.clear();
}

VectorStatus inspect_vectors(const Workspace& workspace, const std::string& space) {
    return status_of(find_wanted(workspace, space, Freshness::in_memory).keys, VectorStore{workspace, space});
}

}  // namespace reme
