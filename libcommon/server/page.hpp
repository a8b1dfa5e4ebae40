#pragma once
#include "server/http.hpp"

namespace reme {

// The web page's own files, at / and under /web/. They hold nothing of the memory, so they need no token.

bool is_for_page(const WebRequest& request, const ServiceSettings& settings);
WebReply answer_for_page(const WebRequest& request, const ServiceSettings& settings);

}  // namespace reme
