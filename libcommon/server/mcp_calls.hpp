#pragma once
#include <map>
#include <memory>

#include "base/stop.hpp"
#include "server/mcp.hpp"
#include "server/workers.hpp"

namespace reme {

// Answers the messages of clients that stay connected. A call for a model's work or a plugin's runs beside what
// follows, and can be cancelled. Others keep their order, which a client that sends a write and then a read expects.
class McpCalls {
public:
    using Send = std::function<void(const McpReply&)>;

    explicit McpCalls(std::size_t most_at_once) : most_at_once_{most_at_once} {}

    // `client` tells apart those whose requests may have the same ids.
    void take(const Service& service, const std::string& client, std::string message, Send send);

    std::size_t count() { return workers_.count(); }

private:
    std::size_t most_at_once_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Cancellation>> running_;
    Workers workers_;
};

}  // namespace reme
