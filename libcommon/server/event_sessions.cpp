#include "server/event_sessions.hpp"

#include "base/hash.hpp"
#include "base/stop.hpp"

namespace reme {
namespace {

constexpr auto tick = std::chrono::milliseconds{500};
constexpr int ticks_between_pings = 30;  // by which a client that has gone is noticed

}  // namespace

WebReply EventSessions::open() {
    return {.stream = [this](const WebReply::Send& send) {
        const auto session = random_id() + random_id();
        auto frames = fmt::format("event: endpoint\ndata: /messages/?session_id={}\n\n", session);
        std::unique_lock lock{mutex_};
        Strings& waiting = replies_[session];
        for (int ticks = 1; !stop_requested(); ++ticks) {
            lock.unlock();
            const bool is_there = frames.empty() || send(frames);
            lock.lock();
            if (!is_there) break;
            posted_.wait_for(lock, tick, [&] { return !waiting.empty(); });
            frames = ticks % ticks_between_pings == 0 ? ": ping\n\n" : "";
            for (const auto& reply : std::exchange(waiting, {}))
                frames += fmt::format("event: message\ndata: {}\n\n", reply);
        }
        replies_.erase(session);
    }};
}

WebReply EventSessions::post(const WebRequest& request, const Service& service) {
    const auto session = request.query.contains("session_id") ? request.query.at("session_id") : "";
    std::unique_lock lock{mutex_};
    if (!replies_.contains(session)) return refusal(404, "there is no such session");
    lock.unlock();
    calls_.take(service, session, request.body, [this, session](const McpReply& reply) {
        const std::lock_guard guard{mutex_};
        if (reply.json && replies_.contains(session)) replies_[session].push_back(*reply.json);
        posted_.notify_all();
    });
    return {202};
}

}  // namespace reme
