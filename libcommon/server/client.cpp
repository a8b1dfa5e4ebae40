#include "server/client.hpp"

#include "base/json.hpp"
#include "config/service.hpp"
#include "jobs/run.hpp"
#include "model/http.hpp"

namespace reme {
namespace {

constexpr double asking_seconds = 10;

HttpRequest request_to(const Address& address, const std::string& route, double timeout_seconds) {
    const bool is_local = address.process != 0 || is_loopback_name(address.host);
    return {address.url() + "/" + route,
            address.token.empty() ? Strings{} : Strings{"Authorization: Bearer " + address.token}, std::nullopt,
            timeout_seconds, is_local};
}

void require_success(const HttpReply& reply, const Address& address) {
    if (reply.timed_out) throw Error{"ReMe at {} did not answer in time, and may still be at work", address.url()};
    if (reply.status == 0) throw Error{"cannot reach ReMe at {}: {}", address.url(), reply.failure};
    if (reply.status == 401) throw Error{"ReMe at {} wants its token; set REME_TOKEN", address.url()};
    const Value body = try_parse_json(reply.body).value_or(Value{});
    if (reply.status != 200)
        throw Error{"ReMe at {} answered HTTP {}: {}", address.url(), reply.status,
                    shorten(body["detail"].is_string() ? body["detail"].text() : reply.body, 200)};
}

}  // namespace

bool Client::is_answered() const {
    // Without the token, since whoever has the port may be a stranger.
    HttpRequest request = request_to({address_.host, address_.port}, "version", timeout_seconds_);
    request.json = "{}";
    request.direct = true;
    const HttpReply reply = send_request(request);
    return try_parse_json(reply.body).value_or(Value{}).has("answer") ||
           (reply.status == 401 && contains(reply.body, "service's token"));
}

std::optional<Value> Client::parameters_of(const std::string& job) const {
    const HttpReply reply =
        send_request(request_to(address_, "openapi.json", std::min(timeout_seconds_, asking_seconds)));
    require_success(reply, address_);
    const Value api = parse_json(reply.body, address_.url() + "/openapi.json");
    const Value& operation = api["paths"]["/" + job]["post"];
    if (!operation.is_map()) return std::nullopt;
    return operation["requestBody"]["content"]["application/json"]["schema"];
}

Response Client::call(const std::string& job, const Value& arguments,
                      const std::function<void(const Chunk&)>& emit) const {
    constexpr std::string_view frame = "data:";
    const auto body = to_json(arguments);
    HttpRequest request = request_to(address_, job, timeout_seconds_);
    request.json = body;
    Response streamed{"the stream ended early", false};
    bool failed = false;
    std::string text;
    std::size_t done = 0;
    request.on_data = [&](const std::string& so_far) {
        for (auto end = so_far.find('\n', done); so_far.starts_with(frame) && end != std::string::npos;
             end = so_far.find('\n', done = end + 1)) {
            const auto line = std::string_view{so_far}.substr(done, end - done);
            if (!line.starts_with(frame)) continue;
            const Value record = try_parse_json(line.substr(frame.size())).value_or(Value{});
            const Chunk chunk{record["chunk_type"].text(), record["chunk"], record};
            if (record.is_null() && !failed) streamed = {text};
            if (chunk.type == "content") text += chunk.payload.text();
            if (chunk.type == "error") {
                failed = true;
                streamed = {std::string{failure_prefix} + chunk.payload.text(), false};
            }
            if (record.is_map() && chunk.type != "error") emit(chunk);
        }
    };
    const HttpReply reply = send_request(request);
    require_success(reply, address_);
    if (reply.body.starts_with(frame)) return streamed;
    const Value envelope = parse_json(reply.body, address_.url());
    return {envelope["answer"], envelope["success"].boolean().value_or(true), envelope["metadata"]};
}

}  // namespace reme
