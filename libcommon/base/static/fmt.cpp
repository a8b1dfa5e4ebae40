// The few functions of fmt 9 that are not in its headers' inline part. Debian has no static libfmt, and the shared one
// would bring in the shared C++ library, which takes longer to load than a search takes to run.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace {

[[gnu::used]] const auto keep_vformat = static_cast<std::string (*)(fmt::string_view, fmt::format_args)>(fmt::vformat);
[[gnu::used]] const auto keep_throw = fmt::detail::throw_format_error;
[[gnu::used]] const auto keep_assert = fmt::detail::assert_fail;

}  // namespace
