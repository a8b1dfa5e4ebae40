#include "server/mcp_client.hpp"

#include "base/json.hpp"
#include "base/version.hpp"
#include "config/service.hpp"
#include "jobs/run.hpp"
#include "model/http.hpp"

namespace reme {
namespace {

constexpr double handshake_seconds = 10;

// The reply is the body, or one of its events.
Value reply_in(const std::string& body) {
    if (auto whole = try_parse_json(body)) return *whole;
    for (const auto line : split_lines(body))
        if (Value event = line.starts_with("data:") ? try_parse_json(line.substr(5)).value_or(Value{}) : Value{};
            event.has("result") || event.has("error"))
            return event;
    return {};
}

class Session {
public:
    Session(std::string url, const std::string& token) : url_{std::move(url)} {
        if (!token.empty()) headers_.push_back("Authorization: Bearer " + token);
        const Value client = Value::map({{"name", "reme"}, {"version", version()}});
        const Value hello =
            ask("initialize",
                Value::map({{"protocolVersion", "2025-06-18"}, {"capabilities", Value::map()}, {"clientInfo", client}}),
                handshake_seconds);
        headers_.push_back("MCP-Protocol-Version: " + one_line(hello["protocolVersion"].text()));
        post(Value::map({{"jsonrpc", "2.0"}, {"method", "notifications/initialized"}}), handshake_seconds);
    }

    Value ask(const std::string& method, const Value& params, double seconds) {
        const Value reply = reply_in(post(
            Value::map({{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}), seconds));
        if (!reply.has("result"))
            throw Error{
                "{} answered: {}", url_,
                reply.has("error") ? shorten(reply["error"]["message"].text(), 200) : "something that is not MCP"};
        return reply["result"];
    }

private:
    std::string post(const Value& message, double seconds) {
        const auto body = to_json(message);
        const bool is_local = is_loopback_name(host_in_url(url_).value_or(""));
        HttpReply reply = send_request({url_, headers_, body, seconds, is_local});
        if (reply.status == 0) throw Error{"cannot reach {}: {}", url_, reply.failure};
        if (reply.status >= 300)
            throw Error{"{} answered HTTP {}{}", url_, reply.status, reply.status == 401 ? "; set REME_TOKEN" : ""};
        if (!reply.mcp_session.empty()) add_once(headers_, "Mcp-Session-Id: " + reply.mcp_session);
        return std::move(reply.body);
    }

    std::string url_;
    Strings headers_{"Accept: application/json, text/event-stream"};
    int last_id_ = 0;
};

}  // namespace

Response call_mcp_tool(const std::string& url, const std::string& token, const std::string& tool,
                       const Value& arguments, double timeout_seconds) {
    Session session{url, token};
    const Value listed = session.ask("tools/list", Value::map(), handshake_seconds);
    Value taken = arguments.is_map() ? arguments : Value::map();
    for (const auto& entry : listed["tools"].items())
        for (const auto& key : entry["name"].text() == tool ? arguments.keys() : Strings{})
            if (!entry["inputSchema"]["properties"].has(key)) taken = taken.without(key);
    const Value result = session.ask("tools/call", Value::map({{"name", tool}, {"arguments", taken}}), timeout_seconds);
    Strings texts;
    for (const auto& block : result["content"].items()) texts.push_back(block["text"].text());
    const auto text = join(texts, "\n");
    // Without service.tool_error_on_failure, only the text tells of a failure.
    return {text, !result["isError"].boolean().value_or(false) && !text.starts_with(failure_prefix)};
}

}  // namespace reme
