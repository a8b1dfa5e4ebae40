#include "resource/watch.hpp"

#include <set>
#include "base/stop.hpp"
#include "resource/inventory.hpp"

namespace reme {
namespace {

constexpr double longest_pause_seconds = 900;
constexpr int max_restless_looks = 15;  // a file that never stops growing must not hold up the others

}  // namespace

void watch_resources(const Workspace& workspace, double interval_seconds,
                     const std::function<std::vector<ResourceResult>()>& scan,
                     const std::function<void(const ResourceResult&)>& report) {
    std::optional<ResourceStamps> handled;
    std::map<std::string, std::string> reported;  // why each file was left
    bool is_unfinished = false;
    int restless = 0;
    double waited = 0;
    double patience = interval_seconds;
    for (ResourceStamps last = list_resources(workspace); pause_for(interval_seconds);) {
        ResourceStamps now = list_resources(workspace);
        const bool is_overdue = is_unfinished && (waited += interval_seconds) >= patience;
        restless = std::exchange(last, now) == now ? 0 : restless + 1;
        if (restless % max_restless_looks != 0 || (now == handled && !is_overdue)) continue;
        patience = now == handled ? std::min(2 * patience, longest_pause_seconds) : interval_seconds;
        handled = std::move(now);
        waited = 0;
        is_unfinished = false;
        for (const auto& result : scan()) {
            is_unfinished = is_unfinished || result.action >= ResourceResult::Action::waiting;
            if (std::exchange(reported[result.resource], result.reason) != result.reason || result.changes_note())
                report(result);
        }
    }
}

}  // namespace reme
