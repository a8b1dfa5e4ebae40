#include "model/request.hpp"

#include "base/files.hpp"
#include "base/image.hpp"

namespace reme {
namespace {

constexpr std::size_t max_image_bytes = 20 << 20;

}  // namespace

Image read_image(const std::string& file) {
    if (file_size(file) > max_image_bytes) throw Error{"{} is over {} MiB", file, max_image_bytes >> 20};
    auto bytes = read_file(file);
    const auto type = image_type_of(bytes);
    if (type.empty()) throw Error{"{} is not a PNG, JPEG, GIF or WebP image", file};
    return {fmt::format("image/{}", type), std::move(bytes)};
}

std::string ModelRequest::instructions() const {
    return !messages.empty() && messages.front().role == "system" ? messages.front().content : "";
}

std::vector<ChatMessage> ModelRequest::dialog() const {
    auto turns = messages;
    std::erase_if(turns, [](const ChatMessage& message) { return message.role == "system"; });
    return turns;
}

}  // namespace reme
