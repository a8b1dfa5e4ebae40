#include "model/http.hpp"

#include <curl/curl.h>

#include <memory>

#include "base/error.hpp"
#include "base/path.hpp"
#include "base/stop.hpp"
#include "config/service.hpp"

namespace reme {
namespace {

constexpr std::size_t max_reply_bytes = 64 << 20;

struct Receiver {
    std::string& body;
    const HttpRequest& request;
    CURL* curl;
};

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* target) {
    const auto& [body, request, curl] = *static_cast<Receiver*>(target);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (request.sink && status / 100 == 2) return request.sink(status, {data, size}) ? size : 0;
    if (body.size() + size > max_reply_bytes) return 0;
    body.append(data, size);
    if (request.on_data) request.on_data(body);
    return size;
}

int gives_up(void* /*unused*/, curl_off_t /*total*/, curl_off_t /*now*/, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
    return stop_requested() ? 1 : 0;
}

std::string_view header_of(CURL* curl, const char* name) {
    curl_header* header = nullptr;
    return curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value : "";
}

bool is_on_this_machine(const std::string& url) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parts{curl_url(), curl_url_cleanup};
    char* host = nullptr;
    curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), CURLU_GUESS_SCHEME);
    if (curl_url_get(parts.get(), CURLUPART_HOST, &host, 0) != CURLUE_OK) return false;
    const std::unique_ptr<char, void (*)(void*)> owned{host, curl_free};
    return is_loopback_name(host) || has(Strings{"0.0.0.0", "[::]"}, host);
}

}  // namespace

HttpReply send_request(const HttpRequest& request) {
    [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    const std::unique_ptr<CURL, void (*)(CURL*)> curl{curl_easy_init(), curl_easy_cleanup};
    if (!curl) throw Error{"cannot start libcurl"};
    curl_slist* lines = curl_slist_append(nullptr, "Expect:");
    if (request.json) lines = curl_slist_append(lines, "Content-Type: application/json");
    for (const auto& header : request.headers) lines = curl_slist_append(lines, header.c_str());
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> owned_lines{lines, curl_slist_free_all};

    HttpReply reply;
    curl_easy_setopt(curl.get(), CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, lines);
    if (request.json) {
        curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDS, request.json->data());
        curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.json->size()));
    }
    if (request.direct || is_on_this_machine(request.url)) curl_easy_setopt(curl.get(), CURLOPT_NOPROXY, "*");
    curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, request.follows_redirects ? 1L : 0L);
    curl_easy_setopt(curl.get(), CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl.get(), CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl.get(), CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl.get(), CURLOPT_XFERINFOFUNCTION, gives_up);
    curl_easy_setopt(curl.get(), CURLOPT_USERAGENT, "reme");
    if (request.sink) {
        curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
        curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, 60L);
    } else {
        curl_easy_setopt(curl.get(), CURLOPT_ACCEPT_ENCODING, "");
    }
    // Other programs take their certificates from these, but libcurl does not. The last one that is set counts.
    for (const auto* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"})
        if (const auto file = variable(name)) curl_easy_setopt(curl.get(), CURLOPT_CAINFO, file->c_str());
    if (const auto folder = variable("SSL_CERT_DIR")) curl_easy_setopt(curl.get(), CURLOPT_CAPATH, folder->c_str());
    curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, 15L);
    curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout_seconds * 1000));
    curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, receive);
    Receiver receiver{reply.body, request, curl.get()};
    curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &receiver);
    if (const CURLcode code = curl_easy_perform(curl.get()); code != CURLE_OK) {
        curl_off_t connected_at = 0;
        curl_easy_getinfo(curl.get(), CURLINFO_PRETRANSFER_TIME_T, &connected_at);
        return {.failure = curl_easy_strerror(code), .timed_out = code == CURLE_OPERATION_TIMEDOUT && connected_at > 0};
    }

    curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &reply.status);
    if (curl_off_t wait = 0; curl_easy_getinfo(curl.get(), CURLINFO_RETRY_AFTER, &wait) == CURLE_OK && wait > 0)
        reply.retry_after_seconds = static_cast<double>(wait);
    if (const auto wait = parse_number(header_of(curl.get(), "retry-after")); wait && *wait >= 0)
        reply.retry_after_seconds = wait;
    if (const auto wait = parse_number(header_of(curl.get(), "retry-after-ms")); wait && *wait >= 0)
        reply.retry_after_seconds = *wait / 1000;
    if (const auto advice = header_of(curl.get(), "x-should-retry"); advice == "true" || advice == "false")
        reply.should_retry = advice == "true";
    reply.content_type = header_of(curl.get(), "content-type");
    reply.mcp_session = header_of(curl.get(), "mcp-session-id");
    return reply;
}

}  // namespace reme
