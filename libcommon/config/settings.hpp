#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "config/config.hpp"

namespace reme {

// The workspace's folders, relative to its root.
struct Folders {
    std::string daily = "daily";
    std::string digest = "digest";
    std::string resource = "resource";
    std::string session = "session";
    std::string mem_session = "mem_session";
    std::string metadata = "metadata";
};

// The key=value pairs that give another tool these folders.
Strings assignments_for(const Folders& folders);

enum class LinkResolution { automatic, path, name };

enum class EngineChoice { automatic, model, extractive };

EngineChoice parse_engine_choice(std::string_view text);

// What every tool needs of the configuration.
struct Settings {
    std::string workspace_dir;  // empty unless the user chose one
    Folders folders;
    std::string timezone;  // empty for the system's
    std::string language;  // that models write in; empty for the conversation's
    LinkResolution links = LinkResolution::automatic;
    Strings dream_sources;  // folders, besides the daily one, whose notes a change may cite
};

Settings read_settings(const Config& config);

}  // namespace reme
