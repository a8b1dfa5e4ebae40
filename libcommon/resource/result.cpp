#include "resource/scan.hpp"

namespace reme {

using Done = ResourceResult::Action;

std::string_view ResourceResult::action_name() const {
    constexpr std::string_view names[] = {"created", "updated",   "renamed", "deleted", "kept",
                                          "read",    "unchanged", "skipped", "waiting", "failed"};
    return names[static_cast<std::size_t>(action)];
}

std::string describe(const ResourceResult& result) {
    if (result.action == Done::failed) return fmt::format("{}: {}", result.resource, result.reason);
    if (result.note.empty() && !result.reason.empty())
        return fmt::format("{}: {}: {}", result.resource, result.action_name(), result.reason);
    return fmt::format("{}: {}{}{}", result.resource, result.action == Done::renamed ? "keeps" : result.action_name(),
                       result.note.empty() ? "" : " " + result.note,
                       result.reason.empty() ? "" : " (" + result.reason + ")");
}

Strings failures_in(const std::vector<ResourceResult>& results) {
    Strings failures;
    for (const auto& result : results)
        if (result.action == Done::failed) failures.push_back(describe(result));
    return failures;
}

}  // namespace reme
