#include "import/import.hpp"

#include <set>
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "hosts/off_record.hpp"
#include "hosts/options.hpp"

namespace reme {
namespace {

class Importer {
public:
    Importer(const Workspace& workspace, Engine* engine, const Clock& clock, const Observer& observer,
             const std::string& hint)
        : workspace_{workspace},
          engine_{engine},
          clock_{clock},
          observer_{observer},
          request_{hint},
          record_{State{workspace}.local_file("imported")} {
        for (const Host host : all_hosts) {
            const HostOptions own = read_options(host);
            if (own.is_unsafe)
                throw Error{"{}; until that is mended, the projects to leave out are not known", own.problems.front()};
            rules_.excluded.insert(rules_.excluded.end(), own.excluded.begin(), own.excluded.end());
        }
        const auto text = read_file_if_any(record_).value_or("");
        for (const auto line : split_lines(text)) finished_.emplace(line);
    }

    // Returns whether to go on.
    bool take(const std::string& file) {
        const auto stamp = hash_id({resolve_path(file), std::to_string(file_size(file)),
                                    std::to_string(file_times(file).changed), join(rules_.excluded, "\n")});
        ++report.files;
        if (finished_.contains(stamp) && file_size(file) > 0) {
            ++report.unchanged_files;
            return true;
        }
        const std::size_t failures = report.failures.size();
        bool has_turns = false;
        try {
            read_conversations(file, clock_, [&](Conversation conversation) {
                has_turns = has_turns || !conversation.messages.empty() || conversation.session.empty();
                if (!conversation.messages.empty()) store(std::move(conversation));
            });
        } catch (const Error& error) {
            report.failures.push_back(fmt::format("{}: {}", file, error.what()));
            return !is_outage(error);
        }
        if (!has_turns) report.without_turns.push_back(file);
        if (has_turns && engine_ != nullptr && report.failures.size() == failures) {
            const Lock lock = State{workspace_}.lock("imported");
            append_lines(record_, stamp + "\n", Sync::no);
        }
        return true;
    }

    ImportReport report;

private:
    void store(Conversation conversation) {
        const auto project = places_.project_of(conversation.place);
        if (rules_.excludes(project, conversation.place.folder)) {
            if (std::exchange(last_excluded_, conversation.session) != conversation.session) ++report.excluded;
            return;
        }
        if (conversation.place.folder.starts_with('/')) off_record_.keep_out(conversation.messages);  // it is a host's
        if (conversation.messages.empty()) return;
        for (const auto& message : conversation.messages) report.bytes += message.text.size();
        std::size_t count = conversation.messages.size();
        if (engine_ != nullptr) places_.settle(conversation.place, project);
        if (engine_ != nullptr)
            count = capture(workspace_, {conversation.session, std::move(conversation.messages), {}, project}, clock_,
                            observer_.warn);
        report.messages += count;
        if (count > 0 && std::exchange(last_session_, conversation.session) != conversation.session)
            ++report.conversations;
        if (engine_ == nullptr) return;
        const auto flushed =
            flush_sessions(workspace_, {conversation.session}, request_, *engine_, clock_, {observer_.warn});
        for (const auto& day : flushed.written)
            if (!day.path.empty() && notes_.insert(day.path).second) report.notes.push_back(day.path);
        // What a model fails on stays pending, and the rest would pile up behind it.
        if (!flushed.failures.empty() && engine_->model() != nullptr)
            throw ModelUnavailable{"{}; import again to go on", flushed.failures.front()};
        report.failures.insert(report.failures.end(), flushed.failures.begin(), flushed.failures.end());
    }

    const Workspace& workspace_;
    Engine* engine_;
    const Clock& clock_;
    const Observer& observer_;
    FlushRequest request_;
    std::string record_;  // a hash for each file that is finished
    std::set<std::string> finished_;
    std::set<std::string> notes_;
    std::string last_session_;
    std::string last_excluded_;
    HostOptions rules_;
    OffRecord off_record_;
    Places places_{workspace_};
};

}  // namespace

ImportReport import_files(const Strings& files, const Workspace& workspace, Engine* engine, const Clock& clock,
                          const Observer& observer, const std::string& hint) {
    Importer importer{workspace, engine, clock, observer, hint};
    for (const auto& file : files) {
        observer.progress(fmt::format("file {} of {}, {} so far", importer.report.files + 1, files.size(),
                                      counted(importer.report.messages, "message")));
        if (!importer.take(file)) break;
    }
    return std::move(importer.report);
}

}  // namespace reme
