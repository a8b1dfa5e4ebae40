#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace reme {

void throw_errno(std::string_view action, std::string_view path) {
    const int code = errno;
    throw Error{"cannot {} {}: {}", action, path, std::generic_category().message(code)};
}

}  // namespace reme
