#include "sync/remote.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/process.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

constexpr double network_seconds = 900;

std::string without_credentials(std::string_view text) {
    static const Pattern login{R"((https?://)[^/\s@]+@)"};
    return redact(login.replace(text, "\\1"));
}

// With no `doing`, a failure gives nothing.
std::string run_git(Strings arguments, const std::string& folder, std::string_view doing) {
    if (!can_run("git")) throw Error{"sync needs git; install it"};
    arguments.insert(arguments.begin(), "git");
    const ProcessResult result = run_process(arguments, {}, network_seconds, {folder, {}, true});
    if (result.status == 0 || doing.empty()) return result.status == 0 ? std::string{trim(result.output)} : "";
    Strings reasons;
    for (const auto line : split_lines(result.errors))
        if (!trim(line).empty() && !line.starts_with("hint:") && !line.starts_with("To ") && reasons.size() < 3)
            reasons.push_back(one_line(line));
    throw Error{"cannot {}: {}", doing,
                result.timed_out ? "git did not answer" : shorten(without_credentials(join(reasons, " ")), 400)};
}

// git would look for a relative path from the workspace.
std::string address_of(const std::string& given) {
    if (given.starts_with('-')) throw Error{"'{}' is neither a remote nor an address", shorten(given, 40)};
    return exists(given) ? resolve_path(given) : given;
}

}  // namespace

std::string Remote::git(const Strings& arguments, std::string_view doing) const {
    Strings all{"--git-dir=" + root_ + "/.git", "-c", "gc.auto=0", "-c", "maintenance.auto=false"};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return run_git(all, root_, doing);
}

void Remote::require_reachable(const std::string& address) {
    run_git({"ls-remote", "--heads", address_of(address)}, {}, "reach " + without_credentials(address));
}

Remote::Remote(const Workspace& workspace, const std::string& given, const std::string& branch)
    : root_{workspace.root}, name_{given} {
    const auto listed = git({"remote"}, "list the remotes");
    const auto names = split_lines(listed);
    if (name_.empty()) name_ = git({"config", "branch." + branch + ".remote"});
    if (name_.empty() && (has(names, "origin") || names.size() == 1)) name_ = names.size() == 1 ? names[0] : "origin";
    if (name_.empty())
        throw Error{"there is no remote to sync with; name one, as in 'reme sync git@host:me/memory.git'"};
    if (!has(names, name_)) {
        const auto address = name_ = address_of(name_);
        if (address.find_first_of("/:") == std::string::npos)
            throw Error{"there is no remote '{}'; give its address", shorten(address, 40)};
        for (const auto name : names)
            if (git({"config", fmt::format("remote.{}.url", name)}) == address) name_ = name;
        if (names.empty()) {
            require_reachable(address);
            git({"remote", "add", name_ = "origin", address}, "add the remote");
        }
    }
    shown_ = without_credentials(name_);
    prefix_ = name_.find_first_of("/:") == std::string::npos ? "refs/remotes/" + name_ + "/" : "refs/reme/fetched/";
}

std::map<std::string, std::string> Remote::fetch() const {
    git({"fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules", name_,
         "+refs/heads/*:" + prefix_ + "*"},
        "fetch from " + shown_);
    const auto listed = git({"for-each-ref", "--format=%(objectname) %(refname)", prefix_}, "list what was fetched");
    std::map<std::string, std::string> branches;
    for (const auto line : split_lines(listed))
        branches.emplace(line.substr(line.find(' ') + 1 + prefix_.size()), line.substr(0, line.find(' ')));
    branches.erase("HEAD");
    return branches;
}

void Remote::push(const Strings& references) const {
    Strings arguments{"push", "--quiet", "--no-follow-tags", name_};
    arguments.insert(arguments.end(), references.begin(), references.end());
    if (!references.empty()) git(arguments, "push to " + shown_);
}

void Remote::track(const std::string& branch, const std::string& theirs) const {
    if (!prefix_.starts_with("refs/remotes/") || !git({"config", "branch." + branch + ".remote"}).empty()) return;
    git({"config", "branch." + branch + ".merge", "refs/heads/" + theirs});
    git({"config", "branch." + branch + ".remote", name_});
}

}  // namespace reme
