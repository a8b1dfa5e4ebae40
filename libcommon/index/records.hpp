#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "base/date.hpp"
#include "workspace/speaker.hpp"

namespace reme {

// A line of a dialog, as search reads it. Its JSON would take more of a prompt than its words do.
struct SpokenRecord {
    Speaker speaker;
    std::string text;  // "label: what was said", redacted
    std::optional<Date> day;
    std::string project;
    std::string parent;  // as in Message
};

// Nothing for a line that is not a message of the user or the assistant.
std::optional<SpokenRecord> read_record(std::string_view line);

}  // namespace reme
