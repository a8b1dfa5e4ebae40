#include "vectors/local_embedder.hpp"

#include <cstring>

#include "base/platform.hpp"
#include "base/process.hpp"
#include "index/watch_socket.hpp"
#include "vectors/embedding.hpp"
#include "vectors/local_model.hpp"

namespace reme {
namespace {

constexpr int patience_milliseconds = 500;

// Nothing if the model is not kept loaded.
std::optional<Vector> ask_loaded_model(const Workspace& workspace, const std::string& space, const std::string& text) {
    const auto request = (space + "\n" + text).substr(0, max_model_message_bytes);
    const auto answer =
        ask_socket(workspace, model_socket_name, request, max_model_message_bytes, patience_milliseconds);
    if (answer.empty()) return std::nullopt;
    Vector vector(answer.size() / sizeof(float));
    std::memcpy(vector.data(), answer.data(), vector.size() * sizeof(float));
    return vector;
}

// The tool needs no configuration but the workspace's folders.
void start_tool(Strings command, const Workspace& workspace) {
    command[0] = sibling_program(command[0]);
    command.insert(command.end(), {"--config=default", "--workspace=" + workspace.root});
    for (const auto& assignment : assignments_for(workspace.folders)) command.push_back("--set=" + assignment);
    start_process(command, {"/", {"REME_MODELS=" + models_folder()}});
}

Embedder failing_with(const Error& error) {
    return {std::string{local_space_prefix}, [=](const Strings&, Urgency) -> std::vector<Vector> { throw error; }};
}

}  // namespace

std::optional<Embedder> local_embedder(const Workspace& workspace) try {
    const auto model = find_local_model();
    if (!model && !VectorStore::latest_space(workspace, VectorSource::local).empty())
        throw Error{"there is no embedding model in {}; run reme-model fetch, or reme-index rebuild to do without",
                    models_folder()};
    if (!model) return std::nullopt;
    const auto embed = [workspace, space = model->space()](const Strings& texts, Urgency urgency) {
        std::vector<Vector> vectors;
        while (urgency == Urgency::query && vectors.size() < texts.size()) {
            auto vector = ask_loaded_model(workspace, space, texts[vectors.size()]);
            if (!vector) break;
            vectors.push_back(std::move(*vector));
        }
        return vectors.size() == texts.size() ? vectors
                                              : embed_by_tool({"--config=default", "--local"}, texts, urgency);
    };
    return Embedder{model->space(), embed, model->name, 0, model->unrelated, model->knows_only_english};
} catch (const Error& error) {
    return failing_with(error);
}

std::optional<Embedder> embedder_in_use(std::optional<Embedder> endpoint, const Workspace& workspace) {
    return endpoint ? std::move(endpoint) : local_embedder(workspace);
}

void embed_in_background(const Workspace& workspace) try {
    if (find_local_model() && !is_embedding(workspace)) start_tool({"reme-index", "embed", "--unasked"}, workspace);
} catch (const Error&) {
    return;  // the workspace may be read-only; the next search tries again
}

void keep_model_loaded(const Workspace& workspace) try {
    if (find_local_model()) start_tool({"reme-model", "listen"}, workspace);
} catch (const Error&) {
    return;  // each query then loads the model itself, or says why it cannot
}

}  // namespace reme
