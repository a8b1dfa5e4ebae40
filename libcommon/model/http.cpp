#include "model/http.hpp"

#include <curl/curl.h>

#include <memory>

#include "base/error.hpp"

namespace reme {
namespace {

constexpr std::size_t max_reply_bytes = 64 << 20;

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* target) {
    auto& body = *static_cast<std::string*>(target);
    if (body.size() + size > max_reply_bytes) return 0;
    body.append(data, size);
    return size;
}

std::string_view header_of(CURL* curl, const char* name) {
    curl_header* header = nullptr;
    return curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value : "";
}

}  // namespace

HttpReply post_json(const std::string& url, const Strings& headers, const std::string& body, double timeout_seconds) {
    const std::unique_ptr<CURL, void (*)(CURL*)> curl{curl_easy_init(), curl_easy_cleanup};
    if (!curl) throw Error{"cannot start libcurl"};
    curl_slist* lines = curl_slist_append(curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:");
    for (const auto& header : headers) lines = curl_slist_append(lines, header.c_str());
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> owned_lines{lines, curl_slist_free_all};

    HttpReply reply;
    curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, lines);
    curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDS, body.data());
    curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
    curl_easy_setopt(curl.get(), CURLOPT_USERAGENT, "reme");
    curl_easy_setopt(curl.get(), CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, 15L);
    curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT_MS, static_cast<long>(timeout_seconds * 1000));
    curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &reply.body);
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
    return reply;
}

}  // namespace reme
