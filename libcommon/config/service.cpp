#include "config/service.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"

namespace reme {
namespace {

using Transport = ServiceSettings::Transport;

Transport read_transport(const Config& config) {
    const auto backend = config.text("service.backend", "http");
    if (backend == "http") return Transport::http;
    if (backend != "mcp")
        config.fail("service.backend", "must be http or mcp; to run one job, use reme start job=NAME");
    const auto transport = config.text("service.transport", "sse");
    if (transport == "stdio") return Transport::stdio;
    if (transport == "streamable-http" || transport == "http") return Transport::streamable_http;
    if (transport != "sse") config.fail("service.transport", "must be stdio, streamable-http or sse");
    return Transport::sse;
}

}  // namespace

bool is_loopback_name(std::string_view host) {
    static const Pattern loopback{R"((?i)localhost\.?|127(?:\.\d{1,3}){3}|::1|\[::1\])"};
    return loopback.matches(host);
}

std::optional<std::string_view> host_in_url(std::string_view url) {
    static const Pattern start{R"(^https?://(\[[^\]]*\]|[^:/@]*)(?:[:/]|$))"};
    const auto found = start.find(url);
    if (found.empty()) return std::nullopt;
    return found[1];
}

bool ServiceSettings::is_on_loopback() const { return is_loopback_name(host); }

ServiceSettings read_service_settings(const Config& config) {
    ServiceSettings service{read_transport(config)};
    service.host = config.text("service.host", service.host);
    const double port = config.number("service.port", service.port, 0);
    service.port = static_cast<int>(port);
    if (port > 65535 || port != service.port) config.fail("service.port", "must be a whole number from 0 to 65535");
    service.token = one_line(config.text("service.token", ""));
    for (const auto& host : config.at("service.allowed_hosts").texts())
        service.allowed_hosts.push_back(ascii_lower(host));
    if (!config.at("service.jobs").is_null()) service.jobs = config.at("service.jobs").texts();

    if (service.transport != Transport::http || config.flag("service.mcp_enabled").value_or(true))
        service.mcp_path = config.text("service.mcp_path", "/mcp");
    static const Pattern route{R"((?:/[\w.~-]+)*)"};
    if (!route.matches(service.mcp_path) || service.mcp_path == "/openapi.json")
        config.fail("service.mcp_path", "must be a path of its own, such as /mcp, with no slash at its end");
    service.web_enabled = service.transport == Transport::http && config.flag("service.web_enabled").value_or(true);
    if (const auto folder = config.text("service.web_static_dir", ""); !folder.empty()) {
        service.web_folder = resolve_path(folder);
        if (config.trusted_at("service.web_static_dir").text() != folder)
            config.fail("service.web_static_dir", "cannot be set by " + config.found_dotenv);
        if (!exists(service.web_folder + "/index.html"))
            config.fail("service.web_static_dir", "must be a folder with an index.html");
    }
    service.tool_error_on_failure = config.flag("service.tool_error_on_failure");
    service.injected = config.at("service.injected_job_kwargs");
    if (!service.injected.is_null() && !service.injected.is_map())
        config.fail("service.injected_job_kwargs", "must be a map of arguments");
    service.max_body_bytes = static_cast<std::size_t>(
        config.number("service.max_body_bytes", static_cast<double>(service.max_body_bytes), 1024));
    service.request_seconds = config.number("service.request_timeout", service.request_seconds, 0.1);
    return service;
}

}  // namespace reme
