#include "server/serve.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/platform.hpp"
#include "base/stop.hpp"
#include "server/client.hpp"
#include "server/routes.hpp"
#include "server/scheduler.hpp"
#include "server/stdio.hpp"
#include "workspace/setup.hpp"

namespace reme {

bool serve(const Service& service, const std::function<void(const Address&)>& on_ready, const StdioWork& beside) {
    const ServiceSettings& settings = service.settings();
    keep_heap_small();
    const Descriptor stop = open_stop_signals();
    stop_at_signal();
    if (settings.transport == ServiceSettings::Transport::stdio) {
        if (beside.start) beside.start();
        serve_stdio(service, stop.get(), beside.grace_seconds);
        request_stop();
        if (beside.start) kill(getpid(), SIGTERM);  // a watcher waits for that
        return true;
    }
    if (!settings.is_on_loopback() && settings.token.empty())
        throw Error{
            "a service on {} can be reached from other machines, and needs a token; set REME_TOKEN or service.token",
            settings.host};

    Routes routes{service};
    WebServer server{settings,
                     {[&](const WebRequest& request) { return routes.screen(request); },
                      [&](const WebRequest& request) { return routes.answer(request); }}};
    Address address{settings.host,  settings.port,
                    settings.token, service.workspace().root,
                    getpid(),       settings.transport == ServiceSettings::Transport::http};
    errno = 0;
    const auto port = server.bind();
    if (const int cause = errno; !port) {
        const auto others = running_services();
        const auto has_port = [&](const Address& other) { return other.port == settings.port; };
        if (cause == EADDRINUSE &&
            (std::any_of(others.begin(), others.end(), has_port) || Client{address, 2}.is_answered()))
            return false;
        throw Error{"cannot listen on {}:{}: {}; set service.host or service.port", settings.host, settings.port,
                    cause == 0 ? "no such address" : std::strerror(cause)};
    }
    address.port = *port;
    lay_out(service.workspace());
    std::optional<Registration> registration;
    try {
        registration.emplace(address);
    } catch (const Error& error) {
        service.observer().warn(fmt::format("{}; reme will find this service only by port=", error.what()));
    }
    on_ready(address);

    Workers workers;
    start_schedules(service, workers);
    try {
        server.serve(stop.get());
    } catch (const std::exception&) {
        kill(getpid(), SIGTERM);  // so that the other threads end
        throw;
    }
    return true;
}

}  // namespace reme
