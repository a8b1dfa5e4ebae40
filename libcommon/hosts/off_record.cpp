#include "hosts/off_record.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <limits>

#include "base/files.hpp"
#include "base/lock.hpp"
#include "base/path.hpp"
#include "hosts/host.hpp"

namespace reme {
namespace {

constexpr auto open_end = std::numeric_limits<std::int64_t>::max();

// A line is "pause TIME", "resume TIME" or "message ID".
std::string list_file() { return user_folder("XDG_STATE_HOME", ".local/state") + "/off-record"; }

void append(const std::string& lines) {
    if (lines.empty()) return;
    const Lock lock{list_file() + ".lock"};
    append_lines(list_file(), lines);
}

}  // namespace

OffRecord::OffRecord() {
    const auto text = read_file_if_any(list_file()).value_or("");
    for (const auto line : split_lines(text)) {
        const auto kind = line.substr(0, line.find(' '));
        const auto value = trim(line.substr(kind.size()));
        const bool is_open = !pauses_.empty() && pauses_.back().second == open_end;
        if (kind == "message") ids_.emplace(value);
        if (kind == "pause" && !is_open) pauses_.emplace_back(parse_integer(value).value_or(open_end), open_end);
        if (kind == "resume" && is_open) pauses_.back().second = parse_integer(value).value_or(0);
    }
    if (!pauses_.empty() && pauses_.back().second == open_end && !is_paused()) pauses_.pop_back();
}

// Times are in whole seconds, so the first and the last of a pause are left to the ids.
std::size_t OffRecord::keep_out(std::vector<Message>& messages) const {
    return std::erase_if(messages, [&](const Message& message) {
        return ids_.contains(message.id) ||
               (message.time && std::ranges::any_of(pauses_, [&](const auto& pause) {
                    return pause.first < message.time->seconds && message.time->seconds < pause.second;
                }));
    });
}

void OffRecord::note_pause(bool paused, Instant now) {
    append(fmt::format("{} {}\n", paused ? "pause" : "resume", now.seconds));
}

void OffRecord::note_messages(const std::vector<Message>& messages) {
    std::string lines;
    for (const auto& message : messages)
        if (!message.id.empty()) lines += fmt::format("message {}\n", one_line(message.id));
    append(lines);
}

}  // namespace reme
