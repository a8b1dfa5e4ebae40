#include "server/limits.hpp"

#include "base/error.hpp"
#include "base/json.hpp"

namespace reme {

Value parse_request(std::string_view text, std::string_view source) {
    constexpr std::size_t max_request_values = 200'000;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') in_string = !in_string;
        if (in_string && text[at] == '\\') ++at;
        if (!in_string && (text[at] == ',' || text[at] == '[' || text[at] == '{') && ++values > max_request_values)
            throw Error{"{} holds more than {} values; send it in parts", source, max_request_values};
    }
    return parse_json(text, source);
}

}  // namespace reme
