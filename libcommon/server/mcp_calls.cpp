#include "server/mcp_calls.hpp"

#include "base/json.hpp"
#include "server/limits.hpp"

namespace reme {

void McpCalls::take(const Service& service, const std::string& client, std::string message, Send send) {
    Value request;
    try {
        request = parse_request(message, "the message");
    } catch (const Error&) {
        return send(answer_mcp(service, message, nullptr));
    }
    const Value& params = request["params"];
    if (request["method"].text() == "notifications/cancelled") {
        const std::lock_guard lock{mutex_};
        if (const auto call = running_.find(client + to_json(params["requestId"])); call != running_.end())
            call->second->cancel();
    }
    if (const Job* job = service.find(params["name"].text()); job == nullptr || job->is_quick())
        return send(answer_mcp(service, message, nullptr));

    workers_.wait_for_fewer_than(most_at_once_);
    auto key = client + to_json(request["id"]);
    const std::lock_guard lock{mutex_};
    auto cancellation = running_[key] = std::make_shared<Cancellation>();
    workers_.start([this, &service, key, cancellation, text = std::move(message), reply_with = std::move(send)] {
        McpReply reply;
        cancellation->run([&] { reply = answer_mcp(service, text, nullptr); });
        if (!cancellation->is_cancelled()) reply_with(reply);
        const std::lock_guard ending{mutex_};
        running_.erase(key);
    });
}

}  // namespace reme
