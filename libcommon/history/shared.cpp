#include "history/shared.hpp"

#include "base/files.hpp"
#include "base/json.hpp"
#include "history/git.hpp"
#include "history/log.hpp"
#include "workspace/state.hpp"

namespace reme {

Sent::Sent(const Workspace& workspace) : file_{State{workspace}.local_file("sync.json")} {
    const Value record = read_record_file(file_);
    for (const auto& name : record.keys())
        remotes[name] = {record[name]["commit"].text(), record[name]["offered"].text(), record[name]["held"].texts()};
}

void Sent::save() const {
    Value record = Value::map();
    for (const auto& [name, remote] : remotes)
        record.append(name,
                      Value::map({{"commit", remote.commit}, {"offered", remote.offered}, {"held", remote.held}}));
    write_file(file_, to_json(record));
}

Strings shared_tips(const Repository& repository, const Workspace& workspace) {
    const Log log{repository};
    Strings tips;
    for (const char* prefix : {"refs/remotes/", "refs/reme/fetched/"})
        for (const auto& reference : log.references(prefix)) add_once(tips, reference.commit);
    for (const auto& [name, remote] : Sent{workspace}.remotes)
        for (const auto& commit : {remote.commit, remote.offered})
            if (!commit.empty() && log.find(commit)) add_once(tips, commit);
    return tips;
}

Strings remote_names(const Repository& repository) {
    git_strarray names{};
    check_git(git_remote_list(&names, repository.handle()), "list the remotes");
    return take_strings(names);
}

}  // namespace reme
