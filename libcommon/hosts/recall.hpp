#pragma once
#include "hosts/context.hpp"

namespace reme {

// Where a conversation takes place.
struct Setting {
    std::string conversation;  // the host's id for it
    std::string project;
};

// The block of passages that bear on the prompt; empty if none does.
std::string recall(const HostLink& link, const Setting& setting, const std::string& prompt, const Clock& clock);

}  // namespace reme
