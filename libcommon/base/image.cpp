#include "base/image.hpp"

namespace reme {

std::string_view image_type_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "png";
    if (bytes.starts_with("\xff\xd8\xff")) return "jpeg";
    if (bytes.starts_with("GIF8")) return "gif";
    if (bytes.starts_with("RIFF") && bytes.substr(0, 12).find("WEBP") == 8) return "webp";
    return {};
}

}  // namespace reme
