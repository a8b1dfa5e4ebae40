#include "index/walk.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <condition_variable>
#include <memory>
#include <mutex>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "workspace/vault.hpp"

namespace reme {
namespace {

constexpr std::size_t files_per_task = 512;

// Adds the file, if it is a regular one. `name` is its path from `folder`, and `started` the time of the walk.
void add_file(int folder, const char* name, std::string_view path, std::int64_t started, Listing& listing) {
    struct stat status {};
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode)) return;
    listing.stamp_sum += listing.files.emplace_back(stamp_of(path, status, started)).stamp;
}

// A folder to read, or some of its files to stat.
struct Task {
    std::string prefix;  // the folder's path and a slash; empty for the root
    std::shared_ptr<Descriptor> folder;
    std::vector<char> paths;  // each ends in a zero byte
};

class Walk {
public:
    Walk(const Workspace& workspace, const Scope& scope)
        : scope_{scope}, root_{open(workspace.root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)} {
        if (!root_) throw_errno("list", workspace.root);
        tasks_.push_back({scope.top()->empty() ? "" : *scope.top() + "/"});
    }

    // Run by each thread, until no task is left or under way.
    void work(Listing& listing) {
        std::unique_lock lock{mutex_};
        for (;;) {
            wake_.wait(lock, [&] { return !tasks_.empty() || busy_ == 0; });
            if (tasks_.empty()) return;
            Task task = std::move(tasks_.back());
            tasks_.pop_back();
            ++busy_;
            lock.unlock();
            try {
                if (!task.folder) read_folder(task);
                stat_files(task, listing);
            } catch (const std::exception& error) {
                listing.problems.emplace_back(error.what());
            }
            lock.lock();
            if (--busy_ == 0 && tasks_.empty()) wake_.notify_all();
        }
    }

private:
    void share(Task task) {
        const std::lock_guard lock{mutex_};
        tasks_.push_back(std::move(task));
        wake_.notify_one();
    }

    // Leaves in the task the files that it did not share.
    void read_folder(Task& task) {
        const auto name = task.prefix.empty() ? std::string{"."} : task.prefix.substr(0, task.prefix.size() - 1);
        task.folder = std::make_shared<Descriptor>(
            openat(root_.get(), name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW));
        if (!*task.folder && errno != ENOENT) throw_errno("list", name);
        if (!*task.folder) return;
        std::size_t count = 0;
        std::string path = task.prefix;
        for_each_entry(task.folder->get(), [&](std::string_view entry, bool is_folder) {
            path.replace(task.prefix.size(), std::string::npos, entry);
            if (is_folder && scope_.has_folder(path)) share({path + "/", {}, {}});
            if (is_folder || !scope_.has_file(path)) return;
            task.paths.insert(task.paths.end(), path.c_str(), path.c_str() + path.size() + 1);
            if (++count % files_per_task == 0) share({task.prefix, task.folder, std::exchange(task.paths, {})});
        });
    }

    void stat_files(Task& task, Listing& listing) const {
        for (std::size_t at = 0; at < task.paths.size();) {
            const std::string_view path = &task.paths[at];
            at += path.size() + 1;
            add_file(task.folder->get(), &path[task.prefix.size()], path, started_, listing);
        }
        listing.path_storage.push_back(std::move(task.paths));
    }

    const Scope& scope_;
    Descriptor root_;
    std::int64_t started_ = file_clock_nanoseconds();
    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<Task> tasks_;
    int busy_ = 0;
};

}  // namespace

Listing list_files(const Workspace& workspace, const Scope& scope) {
    if (!scope.top()) return {};
    Walk walk{workspace, scope};
    std::vector<Listing> shares(core_count());
    in_parallel(shares.size(), [&](std::size_t number) { walk.work(shares[number]); });

    Listing listing = std::move(shares.back());
    shares.pop_back();
    for (auto& share : shares) {
        listing.files.insert(listing.files.end(), share.files.begin(), share.files.end());
        listing.stamp_sum += share.stamp_sum;
        for (auto& problem : share.problems) listing.problems.push_back(std::move(problem));
        for (auto& paths : share.path_storage) listing.path_storage.push_back(std::move(paths));
    }
    return listing;
}

Listing stat_files(const Workspace& workspace, const Strings& paths) {
    Listing listing;
    const std::int64_t started = file_clock_nanoseconds();
    for (const auto& path : paths) add_file(AT_FDCWD, (workspace.root + "/" + path).c_str(), path, started, listing);
    return listing;
}

void for_each_folder(const Workspace& workspace, const Scope& scope,
                     const std::function<void(const std::string&)>& visit) {
    for (Strings waiting(scope.top() ? 1 : 0, scope.top().value_or("")); !waiting.empty();) {
        const auto path = std::move(waiting.back());
        waiting.pop_back();
        visit(path);
        const Descriptor folder{
            open((workspace.root + "/" + path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW)};
        if (!folder) continue;
        for_each_entry(folder.get(), [&](std::string_view name, bool is_folder) {
            if (!is_folder) return;
            if (auto inner = fmt::format("{}{}{}", path, path.empty() ? "" : "/", name); scope.has_folder(inner))
                waiting.push_back(std::move(inner));
        });
    }
}

Strings symbolic_links_in(const Workspace& workspace, const Scope& scope) {
    Strings links;
    for_each_folder(workspace, scope, [&](const std::string& folder) {
        for (const auto& name : list_folder(workspace.root + "/" + folder))
            if (auto path = folder.empty() ? name : fmt::format("{}/{}", folder, name);
                is_symbolic_link(workspace.root + "/" + path))
                links.push_back(std::move(path));
    });
    return links;
}

Strings vault_files(const Workspace& workspace) {
    const Scope scope{workspace, Area::notes};
    Strings files;
    for (Strings waiting{""}; !waiting.empty();) {
        const auto prefix = std::move(waiting.back());
        waiting.pop_back();
        const Descriptor folder{open((workspace.root + "/" + prefix).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
        if (!folder) continue;
        for_each_entry(folder.get(), [&](std::string_view name, bool is_folder) {
            auto path = prefix + std::string{name};
            if (!is_in_vault(workspace, path)) return;
            if (is_folder && scope.has_folder(path)) waiting.push_back(path + "/");
            if (!is_folder && !scope.ignores_file(path)) files.push_back(std::move(path));
        });
    }
    std::ranges::sort(files);
    return files;
}

Strings vault_notes(const Workspace& workspace) {
    Strings notes = vault_files(workspace);
    std::erase_if(notes, [&](auto& path) { return !is_markdown(path); });
    return notes;
}

}  // namespace reme
