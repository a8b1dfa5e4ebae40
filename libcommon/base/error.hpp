#pragma once
#include <fmt/core.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace reme {

// The one way to fail. The message is a line for the user: where, what, and what to do next.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error{fmt::vformat(format, fmt::make_format_args(args...))} {}
};

// Receives a problem that does not stop the work.
using Warn = std::function<void(const std::string&)>;

// Throws "cannot ACTION PATH: reason", with the reason from errno.
[[noreturn]] void throw_errno(std::string_view action, std::string_view path);

}  // namespace reme
