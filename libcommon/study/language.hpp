#pragma once
#include <fmt/core.h>

#include "base/text.hpp"

namespace reme {

// The language of the texts that code writes for a learner.
struct Language {
    bool is_chinese = false;

    template <typename... Args>
    std::string operator()(std::string_view english, std::string_view chinese, const Args&... args) const {
        return fmt::vformat(is_chinese ? chinese : english, fmt::make_format_args(args...));
    }

    std::string list(const Strings& texts) const { return join(texts, is_chinese ? "、" : ", "); }
};

}  // namespace reme
