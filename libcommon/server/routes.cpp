#include "server/routes.hpp"

#include "base/json.hpp"
#include "base/spelling.hpp"
#include "server/limits.hpp"
#include "server/mcp.hpp"
#include "server/openapi.hpp"
#include "server/page.hpp"

namespace reme {
namespace {

using Transport = ServiceSettings::Transport;

std::string without_port(const std::string& authority) {
    const auto colon = authority.rfind(':');
    const bool has_port =
        colon != std::string::npos && authority.find_first_not_of("0123456789", colon + 1) == std::string::npos;
    return has_port ? authority.substr(0, colon) : authority;
}

// In a time that does not tell how much of it was right.
bool is_token(std::string_view given, std::string_view token) {
    std::size_t differences = given.size() ^ token.size();
    for (std::size_t i = 0; i < given.size(); ++i)
        differences |= static_cast<unsigned char>(given[i] ^ token[i % token.size()]);
    return differences == 0;
}

WebReply only(const char* method) {
    WebReply reply = refusal(405, "Method Not Allowed");
    reply.headers["Allow"] = method;
    return reply;
}

}  // namespace

Routes::Routes(const Service& service) : service_{service}, openapi_{to_json(describe_api(service))} {}

// A page of another site sends its Origin. One whose name was made to lead to this machine sends its own Host.
std::optional<WebReply> Routes::screen(const WebRequest& request) const {
    const ServiceSettings& settings = service_.settings();
    const auto host = ascii_lower(request.header("host"));
    const auto name = without_port(host);
    const bool any_host = !settings.is_on_loopback() && settings.allowed_hosts.empty();
    if (!any_host && !is_loopback_name(name) && !has(settings.allowed_hosts, name) && name != settings.host)
        return refusal(403, "this host name is not served; see service.allowed_hosts");
    if (const auto origin = ascii_lower(request.header("origin"));
        request.headers.contains("origin") && origin != "http://" + host && origin != "https://" + host)
        return refusal(403, "requests from other origins are refused");
    if (settings.token.empty() && !request.is_from_owner)
        return refusal(403, "this service answers only the user who started it; to let others in, set REME_TOKEN");
    const auto authorization = request.header("authorization");
    if (settings.token.empty() || is_for_page(request, settings) ||
        (ascii_lower(authorization).starts_with("bearer ") && is_token(trim(authorization.substr(7)), settings.token)))
        return std::nullopt;
    WebReply reply = refusal(401, "send the service's token as Authorization: Bearer TOKEN");
    reply.headers["WWW-Authenticate"] = "Bearer";
    return reply;
}

WebReply Routes::answer(const WebRequest& request) {
    const ServiceSettings& settings = service_.settings();
    const bool is_post = request.method == "POST";
    if (settings.transport == Transport::sse) {
        if (request.path == "/sse") return request.method == "GET" ? sessions_.open() : only("GET");
        if (request.path == "/messages/") return is_post ? sessions_.post(request, service_) : only("POST");
    } else if (request.path == settings.mcp_path) {
        if (!is_post) return only("POST");
        const McpHeaders headers{request.header("mcp-protocol-version"), request.header("mcp-method"),
                                 request.header("mcp-name")};
        const McpReply reply = answer_mcp(service_, request.body, &headers);
        return {reply.http_status, reply.json.value_or("")};
    }
    if (settings.transport != Transport::http) return refusal(404, "Not Found");
    if (is_for_page(request, settings)) return answer_for_page(request, settings);
    if (request.path == "/openapi.json") return request.method == "GET" ? WebReply{200, openapi_} : only("GET");
    if (const Job* job = service_.find(request.path.substr(1)))
        return is_post ? call(*job, request.body) : only("POST");
    Strings names;
    for (const Job* job : service_.served()) names.push_back(job->name);
    return refusal(404, "Not Found" + suggestion_for(request.path.substr(1), names));
}

WebReply Routes::call(const Job& job, const std::string& body) const {
    Value arguments;
    try {
        arguments = parse_request(body, "the body");
    } catch (const Error& error) {
        return refusal(422, error.what());
    }
    if (!arguments.is_map()) return refusal(422, "the body must be a JSON object of the job's arguments");
    if (!arguments["metadata"].is_null() && !arguments["metadata"].is_map())
        return refusal(422, "metadata must be an object");
    if (job.kind != Job::Kind::stream) return {200, to_json(envelope_of(service_.call(job, std::move(arguments))))};

    return {.stream = [this, &job, arguments](const WebReply::Send& send) {
        const auto frame = [&](const Chunk& chunk) { return send("data:" + to_json(chunk.record()) + "\n\n"); };
        const Response response = service_.call(job, arguments, [&](const Chunk& chunk) {
            if (!frame(chunk)) throw Error{"the client has gone"};
        });
        if (!response.success) frame({"error", failure_text(response)});
        send("data:[DONE]\n\n");
    }};
}

}  // namespace reme
