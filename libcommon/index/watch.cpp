#include "index/watch.hpp"

#include <poll.h>

#include <chrono>
#include <future>
#include <map>
#include <set>

#include "base/lock.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/stop.hpp"
#include "index/refresh.hpp"
#include "index/walk.hpp"
#include "index/watch_socket.hpp"

namespace reme {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

constexpr auto quiet_period = 100ms;  // a file that is being written is indexed once, unless a query asks sooner
constexpr auto longest_delay = 1s;
constexpr std::size_t max_request_bytes = 64;

struct Backlog {
    bool everything = true;
    std::set<std::string> files;

    bool empty() const { return !everything && files.empty(); }
};

class Watcher {
public:
    Watcher(const Workspace& workspace, const Observer& observer) : workspace_{workspace}, observer_{observer} {
        claim();
        watch_folders();
        catch_up();
    }

    void run(const WatchDuties& duties) {
        std::future<void> follow_up;
        for (bool changed = true;;) {
            pollfd sources[] = {
                {stop_.get(), POLLIN, 0}, {queries_.get(), POLLIN, 0}, {changes_.descriptor(), POLLIN, 0}};
            poll(sources, 3,
                 static_cast<int>(std::chrono::milliseconds{due_ || changed ? quiet_period : longest_delay}.count()));
            if (sources[0].revents != 0) break;
            if (sources[1].revents != 0) answer_query();
            if (sources[2].revents != 0 || changes_.is_due()) take_events();
            if (sources[1].revents == 0 && !exists(socket_file(workspace_, watch_socket_name)))
                claim();  // metadata/ was deleted
            if (due_ && SteadyClock::now() >= *due_) {
                catch_up();
                changed = true;
            }
            const bool idle = !follow_up.valid() || follow_up.wait_for(0s) == std::future_status::ready;
            if (changed && idle) follow_up = std::async(std::launch::async, duties.after_change);
            changed = changed && !idle;
            duties.each_second();
        }
        remove_file(socket_file(workspace_, watch_socket_name));
        request_stop();  // the follow-up may be waiting for a model
    }

private:
    void claim() {
        if (!is_folder(workspace_.root)) throw Error{"the workspace {} is gone", workspace_.root};
        lock_.reset();
        make_ignored_folder(watch_folder(workspace_));
        lock_ = Lock::attempt(watch_folder(workspace_) + "/watch.lock");
        if (!lock_) throw AlreadyWatched{"another reme-index or reme-serve is already watching {}", workspace_.root};
        queries_ = listen_at_socket(workspace_, watch_socket_name);
        start_over();
    }

    void start_over() {
        for (const Area area : all_areas) backlogs_[area].everything = true;
        folders_changed_ = true;
        postpone();
    }

    void postpone() {
        const auto now = SteadyClock::now();
        if (!due_) latest_ = now + longest_delay;
        due_ = std::min(now + quiet_period, latest_);
    }

    // Each folder is watched before it is read, so no file can slip between the two.
    void watch_folders() {
        changes_.forget_all();
        scopes_.clear();
        for (const Area area : all_areas) {
            const Scope& scope = scopes_.try_emplace(area, workspace_, area).first->second;
            const auto top = area_folder(workspace_, area);
            // Its own parents too, to see it come and go.
            for (auto at = top.find('/'); at != std::string::npos; at = top.find('/', at + 1)) watch(top.substr(0, at));
            for_each_folder(workspace_, scope, [&](const std::string& path) { watch(path); });
        }
        folders_changed_ = false;
    }

    void watch(const std::string& path) {
        changes_.add(workspace_.root + "/" + path, path.empty() ? path : path + "/");
    }

    void take_events() {
        changes_.read([&](const FolderWatch::Event& event) {
            if (event.lost || event.path == ".remeignore" || event.path == rendition_folder(workspace_))
                return start_over();
            if (file_name(event.path).starts_with('.') || is_under(event.path, workspace_.folders.metadata)) return;
            if (event.is_folder) return start_over();
            const Area area = area_of(workspace_, event.path);
            // A document and its rendition stand in for each other.
            if (area == Area::resource || exists(workspace_.root + "/" + rendition_of(workspace_, event.path))) {
                backlogs_[Area::resource].everything = true;
                return postpone();
            }
            const auto& top = scopes_.at(area).top();
            if (!top || !(top->empty() || is_under(event.path, *top)) || !scopes_.at(area).has_file(event.path)) return;
            backlogs_[area].files.insert(event.path);
            postpone();
        });
    }

    // False if that failed; it is then tried again later.
    bool catch_up(Area area) {
        Backlog& backlog = backlogs_[area];
        if (backlog.empty()) return true;
        if (folders_changed_) watch_folders();
        try {
            update_files(
                workspace_, area,
                backlog.everything ? std::nullopt : std::optional{Strings(backlog.files.begin(), backlog.files.end())},
                observer_);
            backlog = {false, {}};
            return true;
        } catch (const Error& error) {
            observer_.warn(error.what());
            return false;
        }
    }

    void catch_up() {
        due_.reset();
        for (const Area area : all_areas) catch_up(area);
    }

    void answer_query() {
        answer_at_socket(queries_, max_request_bytes, [&](std::string_view request) {
            // The kernel queues an event before the write returns, so all that the query must see is there by now.
            take_events();
            for (const Area area : all_areas)
                if (request == sync_request(workspace_, area) && catch_up(area)) return "y";
            return "";
        });
    }

    const Workspace& workspace_;
    const Observer& observer_;
    Descriptor stop_{open_stop_signals()};
    std::optional<Lock> lock_;
    Descriptor queries_;
    FolderWatch changes_;
    std::map<Area, Scope> scopes_;
    std::map<Area, Backlog> backlogs_;
    bool folders_changed_ = true;
    std::optional<SteadyClock::time_point> due_;
    SteadyClock::time_point latest_;
};

}  // namespace

void watch_workspace(const Workspace& workspace, const Observer& observer, const WatchDuties& duties) {
    Watcher watcher{workspace, observer};
    duties.on_ready();
    watcher.run(duties);
}

}  // namespace reme
