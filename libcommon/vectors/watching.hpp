#pragma once
#include <optional>

#include "index/watch.hpp"
#include "vectors/embedder.hpp"

namespace reme {

// As watch_workspace, and keeps the vectors current too: the endpoint's if there is one, or else those of the local
// model from whenever it is fetched. That model then stays loaded for queries.
void watch_with_vectors(const Workspace& workspace, const std::optional<Embedder>& endpoint, const Observer& observer,
                        const std::function<void()>& on_ready);

}  // namespace reme
