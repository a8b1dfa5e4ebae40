#pragma once
#include <optional>
#include <string>

#include "config/config.hpp"

namespace reme {

constexpr int default_port = 2333;

struct ServiceSettings {
    // http has the jobs' routes and MCP; the others are MCP alone.
    enum class Transport : std::uint8_t { http, streamable_http, sse, stdio };

    Transport transport = Transport::http;
    std::string host = "127.0.0.1";
    int port = default_port;  // 0 for any that is free
    std::string token;
    Strings allowed_hosts;        // besides those of the loopback interface
    std::optional<Strings> jobs;  // to serve, if not all
    std::string mcp_path;         // empty if MCP is off
    bool web_enabled = true;
    std::string web_folder;  // with the page's files, in the place of the built-in ones
    std::optional<bool> tool_error_on_failure;
    Value injected;  // arguments that every call gets, and no caller may give
    std::size_t max_body_bytes = 16 << 20;
    double request_seconds = 30;  // for a client to send its request

    bool is_on_loopback() const;
};

ServiceSettings read_service_settings(const Config& config);

// "localhost", 127.0.0.1 and its kin, or ::1 with or without brackets.
bool is_loopback_name(std::string_view host);

// Of an http or https address with no login. The view points into it.
std::optional<std::string_view> host_in_url(std::string_view url);

}  // namespace reme
