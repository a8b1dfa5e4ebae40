#include "server/stdio.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "base/stop.hpp"
#include "server/mcp_calls.hpp"

namespace reme {
namespace {

class StdioServer {
public:
    explicit StdioServer(const Service& service) : service_{service} {}

    void take(std::string_view bytes) {
        for (auto end = bytes.find('\n'); !bytes.empty(); end = bytes.find('\n')) {
            if (line_.size() <= service_.settings().max_body_bytes) line_ += bytes.substr(0, end);
            if (end == std::string_view::npos) return;
            bytes.remove_prefix(end + 1);
            handle(std::exchange(line_, {}));
        }
    }

    void finish(double grace_seconds) {
        constexpr double step_seconds = 0.02;
        take("\n");
        for (auto steps = static_cast<int>(grace_seconds / step_seconds); steps > 0 && calls_.count() > 0; --steps)
            pause_for(step_seconds);
        if (grace_seconds > 0) request_stop();
    }

private:
    void handle(std::string line) {
        if (line.size() > service_.settings().max_body_bytes) return send(refuse_oversized_mcp());
        if (trim(line).empty()) return;
        calls_.take(service_, {}, std::move(line), [this](const McpReply& reply) { send(reply); });
    }

    void send(const McpReply& reply) {
        if (!reply.json) return;
        const std::lock_guard lock{output_};
        std::fputs((*reply.json + "\n").c_str(), stdout);
        std::fflush(stdout);
    }

    const Service& service_;
    std::string line_;
    std::mutex output_;
    McpCalls calls_{16};
};

}  // namespace

void serve_stdio(const Service& service, int stop, double grace_seconds) {
    StdioServer server{service};
    for (char buffer[65536];;) {
        pollfd sources[] = {{stop, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
        if (poll(sources, 2, -1) < 0) continue;
        if (sources[0].revents != 0) return;
        const auto count = read(STDIN_FILENO, buffer, sizeof buffer);
        if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (count <= 0) return server.finish(lseek(STDIN_FILENO, 0, SEEK_CUR) > 0 ? 0 : grace_seconds);
        server.take({buffer, static_cast<std::size_t>(count)});
    }
}

}  // namespace reme
