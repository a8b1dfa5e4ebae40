#include "server/http.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <poll.h>

#include <chrono>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/platform.hpp"
#include "server/workers.hpp"

namespace reme {
namespace {

using SteadyClock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t max_connections = 512;
constexpr std::size_t max_header_bytes = 64 << 10;
constexpr double idle_seconds = 60;
constexpr double busy_idle_seconds = 1;  // once half of the connections are taken
constexpr double linger_seconds = 1;

// A client's socket, with a limit on the time and the bytes of each request. The library's own limits are for each
// read, so a client that drips bytes could stay for ever.
class ClientConnection : public httplib::Stream {
public:
    ClientConnection(int socket, int stop, double request_seconds)
        : socket_{socket}, stop_{stop}, request_seconds_{request_seconds} {}

    // Whether another request begins.
    bool wait_for_request(double seconds) {
        set_deadline(seconds);
        allow(max_header_bytes);
        if (!fill()) return false;
        set_deadline(request_seconds_);
        return true;
    }

    void allow(std::size_t bytes) { allowed_ = bytes; }

    // Closing with unread bytes would reset the connection, and the client might not see our reply.
    void linger() {
        shutdown(socket_.get(), SHUT_WR);
        set_deadline(linger_seconds);
        for (unread_ = {}; fill();) unread_ = {};
    }

    bool is_readable() const override { return !unread_.empty() || wait(POLLIN, deadline_); }
    bool is_writable() const override {
        pollfd end{socket_.get(), POLLOUT, 0};
        return poll(&end, 1, 0) == 0 || (end.revents & (POLLHUP | POLLERR)) == 0;
    }

    ssize_t read(char* target, size_t size) override {
        if (allowed_ == 0 || !fill()) return -1;
        const std::size_t count = unread_.copy(target, std::min(size, allowed_));
        unread_.remove_prefix(count);
        allowed_ -= count;
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* bytes, size_t size) override {
        const auto deadline = after(request_seconds_);
        for (std::size_t sent = 0; sent < size;) {
            const auto count = send(socket_.get(), bytes + sent, size - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
            if (count < 0 && ((errno != EAGAIN && errno != EINTR) || !wait(POLLOUT, deadline))) return -1;
            if (count > 0) sent += static_cast<std::size_t>(count);
        }
        return static_cast<ssize_t>(size);
    }

    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    socket_t socket() const override { return socket_.get(); }

    bool is_from_owner() const { return user_ == geteuid() || user_ == uid_t{0}; }

    bool body_is_unread = false;

private:
    static SteadyClock::time_point after(double seconds) {
        return SteadyClock::now() + std::chrono::duration_cast<SteadyClock::duration>(Seconds{seconds});
    }

    void set_deadline(double seconds) { deadline_ = after(seconds); }

    bool wait(short event, SteadyClock::time_point deadline) const {
        const double left = Seconds{deadline - SteadyClock::now()}.count();
        pollfd sources[] = {{socket_.get(), event, 0}, {stop_, POLLIN, 0}};
        return left > 0 && poll(sources, 2, static_cast<int>(std::min(left, 1e6) * 1000) + 1) > 0 &&
               sources[1].revents == 0;
    }

    bool fill() {
        if (!unread_.empty()) return true;
        const auto count = wait(POLLIN, deadline_) ? recv(socket_.get(), buffer_, sizeof buffer_, MSG_DONTWAIT) : 0;
        unread_ = {buffer_, static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
        return count > 0;
    }

    Descriptor socket_;
    std::optional<uid_t> user_ = user_at_other_end(socket_.get());
    int stop_;
    double request_seconds_;
    SteadyClock::time_point deadline_;
    std::size_t allowed_ = 0;
    char buffer_[8192] = {};
    std::string_view unread_;
};

thread_local ClientConnection* current_connection = nullptr;

WebRequest request_from(const httplib::Request& given) {
    WebRequest request{given.method, given.path, {given.params.begin(), given.params.end()}};
    for (const auto& [name, value] : given.headers) {
        std::string& joined = request.headers[ascii_lower(name)];
        joined += joined.empty() ? value : ", " + value;
    }
    request.is_from_owner = current_connection->is_from_owner();
    return request;
}

void put_reply(WebReply reply, httplib::Response& response) {
    response.status = reply.status;
    for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    response.set_header("X-Content-Type-Options", "nosniff");
    response.set_header("Cache-Control", "no-store");
    if (current_connection->body_is_unread) response.set_header("Connection", "close");
    if (!reply.body.empty() && !reply.headers.contains("Content-Type"))
        response.set_header("Content-Type", "application/json");
    response.body = std::move(reply.body);
    if (!reply.stream) return;
    response.set_chunked_content_provider(
        "text/event-stream", [stream = std::move(reply.stream)](std::size_t, httplib::DataSink& sink) {
            stream([&](std::string_view bytes) { return sink.write(bytes.data(), bytes.size()); });
            sink.done();
            return true;
        });
}

}  // namespace

WebReply refusal(int status, std::string_view detail) { return {status, to_json(Value::map({{"detail", detail}}))}; }

class WebServer::Listener : public httplib::Server {
public:
    Listener(const ServiceSettings& settings, WebHandlers handlers)
        : settings_{settings}, handlers_{std::move(handlers)} {
        // The default also sets SO_REUSEPORT, with which a second server could share the port.
        set_socket_options([](socket_t end) {
            const int yes = 1;
            setsockopt(end, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        set_tcp_nodelay(true);
        set_keep_alive_timeout(static_cast<time_t>(idle_seconds));
        set_keep_alive_max_count(1'000'000);
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            auto reply = answer_from_headers(request_from(request));
            if (reply) put_reply(std::move(*reply), response);
            return reply ? HandlerResponse::Handled : HandlerResponse::Unhandled;
        });
        Post("/.*",
             [this](const httplib::Request& request, httplib::Response& response, const httplib::ContentReader& read) {
                 put_reply(answer_with_body(request_from(request), read), response);
             });
        set_exception_handler([](const httplib::Request&, httplib::Response& response, const std::exception_ptr&) {
            put_reply(refusal(500, "the request could not be answered"), response);
        });
    }

    std::optional<int> bind() {
        const std::string host{trim(settings_.host, "[]")};
        const int port = settings_.port == 0                  ? bind_to_any_port(host)
                         : bind_to_port(host, settings_.port) ? settings_.port
                                                              : -1;
        if (port < 0) return std::nullopt;
        ::listen(svr_sock_, SOMAXCONN);  // the library's backlog is five
        return port;
    }

    // A thread for each connection, since in the library's pool idle ones stall the rest.
    void serve(int stop) {
        Workers workers;
        const Descriptor listening{svr_sock_};
        for (pollfd sources[] = {{stop, POLLIN, 0}, {listening.get(), POLLIN, 0}};
             poll(sources, 2, -1) < 0 || sources[0].revents == 0;) {
            workers.wait_for_fewer_than(max_connections);
            const int client = accept_connection(listening.get());
            const double idle = workers.count() > max_connections / 2 ? busy_idle_seconds : idle_seconds;
            if (client >= 0)
                workers.start([this, client, stop, idle] { talk(client, stop, idle); });
            else
                poll(sources, 1, 10);  // out of descriptors, most likely
        }
    }

private:
    void talk(int client, int stop, double idle) {
        ClientConnection connection{
            client, stop, idle < idle_seconds ? std::min(settings_.request_seconds, 5.0) : settings_.request_seconds};
        current_connection = &connection;
        bool closed = false;
        for (double wait = std::min(idle, settings_.request_seconds); !closed && connection.wait_for_request(wait);
             wait = idle) {
            connection.body_is_unread = true;
            const bool answered = process_request(connection, false, closed, [&](httplib::Request& request) {
                // Chunks take some bytes of their own. Ranges and compression cost more than they save.
                connection.allow(2 * settings_.max_body_bytes + max_header_bytes);
                request.ranges.clear();
                request.headers.erase("Accept-Encoding");
            });
            closed = closed || !answered || connection.body_is_unread;
        }
        if (connection.body_is_unread) connection.linger();
        current_connection = nullptr;
    }

    WebReply too_large() const {
        return refusal(
            413, fmt::format("the body is larger than {} bytes; see service.max_body_bytes", settings_.max_body_bytes));
    }

    // Nothing if the body is to be read.
    std::optional<WebReply> answer_from_headers(const WebRequest& request) const {
        const auto length = request.header("content-length");
        const bool has_body = request.headers.contains("transfer-encoding") || (!length.empty() && length != "0");
        current_connection->body_is_unread = has_body;
        if (auto refused = handlers_.screen(request)) return refused;
        if (request.path.size() > 256 || !request.path.starts_with('/') || one_line(request.path) != request.path)
            return refusal(404, "Not Found");
        if (request.method != "POST" || !has_body) return handlers_.answer(request);
        if (request.headers.contains("content-encoding") || request.header("content-type").starts_with("multipart/"))
            return refusal(415, "send plain JSON");
        if (!length.empty() && (parse_integer(length) < 0 || request.headers.contains("transfer-encoding")))
            return refusal(400, "the length is not valid");
        if (parse_integer(length) > static_cast<std::int64_t>(settings_.max_body_bytes)) return too_large();
        return std::nullopt;
    }

    WebReply answer_with_body(WebRequest request, const httplib::ContentReader& read) const {
        const bool whole = read([&](const char* bytes, std::size_t size) {
            return request.body.append(bytes, size).size() <= settings_.max_body_bytes;
        });
        if (request.body.size() > settings_.max_body_bytes) return too_large();
        if (!whole) return refusal(408, "the body did not arrive in time");
        current_connection->body_is_unread = false;
        return handlers_.answer(request);
    }

    const ServiceSettings& settings_;
    WebHandlers handlers_;
};

WebServer::WebServer(const ServiceSettings& settings, WebHandlers handlers)
    : listener_{std::make_unique<Listener>(settings, std::move(handlers))} {}

WebServer::~WebServer() = default;

std::optional<int> WebServer::bind() { return listener_->bind(); }

void WebServer::serve(int stop) { listener_->serve(stop); }

}  // namespace reme
