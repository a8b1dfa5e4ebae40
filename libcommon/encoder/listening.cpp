#include "encoder/listening.hpp"

#include <poll.h>
#include <unistd.h>

#include "base/platform.hpp"
#include "encoder/encoder.hpp"
#include "index/watch_socket.hpp"
#include "vectors/local_embedder.hpp"

namespace reme {

void serve_query_vectors(const Workspace& workspace) {
    constexpr int look_milliseconds = 500;
    const pid_t parent = getppid();
    const auto written = [] { return file_times(local_model_file()).modified; };
    const std::int64_t loaded = written();
    const Encoder encoder;
    const auto heading = encoder.model().space() + "\n";
    const auto answer = [&](std::string_view request) -> std::string {
        if (!request.starts_with(heading)) return {};
        const Vector vector = encoder.embed({std::string{request.substr(heading.size())}}, Urgency::query).front();
        return {reinterpret_cast<const char*>(vector.data()), vector.size() * sizeof(float)};
    };
    answer(heading + "memory");
    Descriptor queries;
    while (parent != 1 && getppid() == parent && written() == loaded) {
        const bool is_lost = !queries || !exists(socket_file(workspace, model_socket_name));
        if (is_lost && is_folder(watch_folder(workspace))) queries = listen_at_socket(workspace, model_socket_name);
        pollfd waiting{queries.get(), POLLIN, 0};
        if (poll(&waiting, 1, look_milliseconds) == 1) answer_at_socket(queries, max_model_message_bytes, answer);
    }
}

}  // namespace reme
