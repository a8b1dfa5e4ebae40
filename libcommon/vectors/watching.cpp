#include "vectors/watching.hpp"

#include "vectors/embedding.hpp"
#include "vectors/local_embedder.hpp"
#include "vectors/local_model.hpp"

namespace reme {

void watch_with_vectors(const Workspace& workspace, const std::optional<Embedder>& endpoint, const Observer& observer,
                        const std::function<void()>& on_ready) {
    if (endpoint)
        return watch_workspace(workspace, observer,
                               {on_ready, [&] { update_vectors(workspace, *endpoint, Rebuild::no, observer); }});
    std::int64_t loaded = 0;
    const auto look_for_model = [&] {
        const std::int64_t written = file_times(local_model_file()).modified;
        if (std::exchange(loaded, written) == written) return;
        keep_model_loaded(workspace);
        embed_in_background(workspace);
    };
    watch_workspace(workspace, observer, {on_ready, [&] { embed_in_background(workspace); }, look_for_model});
}

}  // namespace reme
