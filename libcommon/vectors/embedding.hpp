#pragma once
#include <functional>
#include <string>
#include <vector>

#include "base/observer.hpp"
#include "index/refresh.hpp"
#include "vectors/store.hpp"

namespace reme {

enum class Urgency { patient, query };  // a query does not retry, and soon gives up

// A model that turns texts into vectors, one for each, all of one length. A text that it refuses, among others that it
// takes, gets an empty one.
struct Embedder {
    std::string space;
    std::function<std::vector<Vector>(const Strings& texts, Urgency urgency)> embed;
    bool length_is_set = false;  // and so part of the space
};

struct VectorStatus {
    std::size_t passages = 0;  // distinct ones, of notes
    std::size_t with_vector = 0;
    std::size_t added = 0;
};

// Embeds the notes' passages that have no vector yet. If the model fails, that is a warning: what was embedded is
// kept, and the rest waits for the next time.
// All are embedded again if the model turns out to give another length than before, which a rebuild asks it.
VectorStatus update_vectors(const Workspace& workspace, const Embedder& embedder, Rebuild rebuild,
                            const Observer& observer);

// Removes every vector whose passage is no longer in the index. It needs no model.
void drop_unused_vectors(const Workspace& workspace);

// Writes nothing.
VectorStatus inspect_vectors(const Workspace& workspace, const std::string& space);

}  // namespace reme
