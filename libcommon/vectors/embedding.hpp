#pragma once
#include "base/observer.hpp"
#include "index/refresh.hpp"
#include "vectors/store.hpp"

// Which passages have vectors: with the local model all of them, and with an endpoint only those of notes, since
// dialogs and documents are not to leave the machine for a search.

namespace reme {

struct VectorStatus {
    std::size_t passages = 0;  // distinct ones
    std::size_t with_vector = 0;
    std::size_t added = 0;
};

// Embeds the passages of the stored index that have no vector yet, the newest first, after any other process that is at
// it. If the model fails, that is a warning: what was embedded is kept, and the rest waits for the next time.
// All are embedded again if the model turns out to give another length than before, which a rebuild asks it.
VectorStatus update_vectors(const Workspace& workspace, const Embedder& embedder, Rebuild rebuild,
                            const Observer& observer);

// The same for the files as they are, and for what is written meanwhile. It gives how many it embedded, which is none
// if another process is at it, and throws if the model fails.
// Unasked, it first waits a moment: more writes may be coming, or a script may be about to delete the workspace.
enum class Asked : std::uint8_t { no, yes };
std::size_t catch_up_vectors(const Workspace& workspace, const Embedder& embedder, Asked asked,
                             const Observer& observer);

// Only the digest's, whatever else is waiting and whoever is at it. It throws if the model fails.
void embed_digest(const Workspace& workspace, const Embedder& embedder, const Observer& observer);

// Whether a process is at it.
bool is_embedding(const Workspace& workspace);

// Removes every vector whose passage is no longer in the index. It needs no model.
void drop_unused_vectors(const Workspace& workspace);

// Removes those of a local model that is gone.
void drop_vectors_without_model(const Workspace& workspace);

// Writes nothing.
VectorStatus inspect_vectors(const Workspace& workspace, const std::string& space);

}  // namespace reme
