#include "config/settings.hpp"

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

Folders read_folders(const Config& config) {
    Folders folders;
    Strings taken;
    for (const auto& [key, folder] : {std::pair{"daily_dir", &folders.daily},
                                      {"digest_dir", &folders.digest},
                                      {"resource_dir", &folders.resource},
                                      {"session_dir", &folders.session},
                                      {"mem_session_dir", &folders.mem_session},
                                      {"metadata_dir", &folders.metadata}}) {
        *folder = normal_path(config.text(key, *folder));
        if (folder->empty() || folder->starts_with('/') || folder->starts_with('~') || is_under(*folder, "..") ||
            is_under(*folder, ".git") || is_under(*folder, ".state"))
            config.fail(key, "must name a folder inside the workspace, relative to it");
        for (const auto& other : taken)
            if (is_under(*folder, other) || is_under(other, *folder))
                config.fail(key, fmt::format("{} overlaps the folder {}", *folder, other));
        taken.push_back(*folder);
    }
    return folders;
}

}  // namespace

EngineChoice parse_engine_choice(std::string_view text) {
    if (text == "auto") return EngineChoice::automatic;
    if (text == "model") return EngineChoice::model;
    if (text == "extractive") return EngineChoice::extractive;
    throw Error{"'{}' is not an engine; use auto, model or extractive", text};
}

Settings read_settings(const Config& config) {
    Settings settings;
    settings.workspace_dir = config.text("workspace_dir", "");
    settings.folders = read_folders(config);
    settings.timezone = config.text("timezone", "");
    try {
        require_zone(settings.timezone);
    } catch (const Error& error) {
        config.fail("timezone", error.what());
    }
    settings.language = config.text("language", "");
    for (const auto& folder : config.at("dream.sources").texts()) settings.dream_sources.push_back(normal_path(folder));
    const auto links = config.text("links.resolve", "");
    if (links == "name")
        settings.links = LinkResolution::name;
    else if (links == "path")
        settings.links = LinkResolution::path;
    else if (!links.empty())
        config.fail("links.resolve", "must be path or name");
    return settings;
}

}  // namespace reme
