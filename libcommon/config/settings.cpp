#include "config/settings.hpp"

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

constexpr std::pair<const char*, std::string Folders::*> folder_keys[] = {{"daily_dir", &Folders::daily},
                                                                          {"digest_dir", &Folders::digest},
                                                                          {"resource_dir", &Folders::resource},
                                                                          {"session_dir", &Folders::session},
                                                                          {"mem_session_dir", &Folders::mem_session},
                                                                          {"metadata_dir", &Folders::metadata}};

Folders read_folders(const Config& config) {
    Folders folders;
    Strings taken;
    for (const auto& [key, member] : folder_keys) {
        std::string* folder = &(folders.*member);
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

Strings assignments_for(const Folders& folders) {
    Strings assignments;
    for (const auto& [key, member] : folder_keys)
        assignments.push_back(fmt::format("{}={}", key, to_json(folders.*member)));
    return assignments;
}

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
