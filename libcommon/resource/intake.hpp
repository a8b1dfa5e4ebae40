#pragma once
#include "base/clock.hpp"
#include "base/date.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// A document on its way into resource/.
struct Incoming {
    std::string name;  // of its file, in any spelling
    std::string bytes;
    std::string url;
};

bool is_web_address(std::string_view operand);

// These throw for what could not be read once it was there.
Incoming from_file(const std::string& file);
Incoming from_web(const std::string& url);
Incoming from_bytes(std::string bytes);

// Stores it under resource/DAY/ and returns its path. Nothing is overwritten, except by a later copy of the same
// address, which can be undone, and the same bytes are stored once. A text is stored without its secrets.
std::string store_resource(const Workspace& workspace, Incoming incoming, Date day, const Clock& clock);

}  // namespace reme
