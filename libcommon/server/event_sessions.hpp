#pragma once
#include <condition_variable>
#include <map>
#include <mutex>

#include "server/http.hpp"
#include "server/mcp_calls.hpp"
#include "server/service.hpp"

namespace reme {

// MCP's first transport over HTTP: a client keeps an event stream open, posts its messages beside it, and gets the
// replies on the stream.
class EventSessions {
public:
    WebReply open();
    WebReply post(const WebRequest& request, const Service& service);

private:
    std::mutex mutex_;
    std::condition_variable posted_;
    std::map<std::string, Strings> replies_;  // that wait to be sent, by session
    McpCalls calls_{64};
};

}  // namespace reme
