#include "history/log.hpp"

#include "base/encoding.hpp"
#include "history/git.hpp"
#include "workspace/workspace.hpp"

namespace reme {
namespace {

constexpr std::string_view reading = "read the history";

Commit commit_at(git_repository* repository, const git_oid& id) {
    GitCommit commit;
    check_git(git_commit_lookup(commit.out(), repository, &id), reading);
    const unsigned parents = git_commit_parentcount(commit);
    return {text_of(id),
            parents > 0 ? text_of(*git_commit_parent_id(commit, 0)) : "",
            parents > 1 ? text_of(*git_commit_parent_id(commit, 1)) : "",
            {git_commit_time(commit)},
            git_commit_author(commit)->name,
            decode_text(git_commit_message(commit))};
}

}  // namespace

std::vector<Commit> Log::commits() const {
    std::vector<Commit> all;
    walk([&](const Commit& commit) {
        all.push_back(commit);
        return true;
    });
    return all;
}

// libgit2 reads the whole history before it gives the first commit of a sorted walk.
void Log::walk(const std::function<bool(const Commit&)>& visit) const {
    for (auto next = head(); !next.empty();) {
        const Commit commit = commit_at(repository_, oid_of(next));
        next = commit.merged.empty() ? commit.parent : merge_base(commit.parent, commit.merged);
        for (const auto& one : commit.merged.empty() ? std::vector{commit} : only_in(commit.id, next))
            if (!visit(one)) return;
    }
}

std::string Log::merge_base(const std::string& one, const std::string& other) const {
    if (one.empty() || other.empty()) return {};
    const git_oid ids[] = {oid_of(one), oid_of(other)};
    git_oid base{};
    const int code = git_merge_base(&base, repository_, &ids[0], &ids[1]);
    return code == GIT_ENOTFOUND || check_git(code, reading) != 0 ? "" : text_of(base);
}

std::vector<Commit> Log::only_in(const std::string& tip, const std::string& other) const {
    std::vector<Commit> found;
    GitRevisions revisions;
    check_git(git_revwalk_new(revisions.out(), repository_), reading);
    check_git(git_revwalk_sorting(revisions, GIT_SORT_TOPOLOGICAL | GIT_SORT_TIME), reading);
    const git_oid ids[] = {oid_of(tip), oid_of(other.empty() ? tip : other)};
    check_git(git_revwalk_push(revisions, &ids[0]), reading);
    if (!other.empty()) check_git(git_revwalk_hide(revisions, &ids[1]), reading);
    for (git_oid id{}; git_revwalk_next(&id, revisions) == 0;) found.push_back(commit_at(repository_, id));
    return found;
}

std::optional<Commit> Log::find(const std::string& revision) const {
    GitObject object;
    GitObject commit;
    if (git_revparse_single(object.out(), repository_, revision.c_str()) != 0 ||
        git_object_peel(commit.out(), object, GIT_OBJECT_COMMIT) != 0)
        return std::nullopt;
    return commit_at(repository_, *git_object_id(commit));
}

std::vector<Reference> Log::references(std::string_view prefix) const {
    std::vector<Reference> found;
    for (const auto& name : reference_names(repository_))
        if (git_oid id{}; name.starts_with(prefix) && git_reference_name_to_id(&id, repository_, name.c_str()) == 0)
            found.push_back({name.substr(prefix.size()), text_of(id)});
    return found;
}

std::string Log::base_of(const std::string& tip, const std::string& begun_on) const {
    if (begun_on.empty()) return begun_on;
    const git_oid start = oid_of(begun_on);
    const git_oid end = oid_of(tip);
    git_oid head{};
    git_oid base{};
    const bool shared = git_reference_name_to_id(&head, repository_, "HEAD") == 0 &&
                        git_merge_base(&base, repository_, &head, &end) == 0;
    return shared && git_graph_descendant_of(repository_, &base, &start) == 1 ? text_of(base) : begun_on;
}

Strings Log::changed_paths(const std::string& from, const std::string& to, const std::string& under) const {
    git_diff_options options{};
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    char* pathspec = const_cast<char*>(under.c_str());
    options.flags = GIT_DIFF_DISABLE_PATHSPEC_MATCH;
    if (!under.empty()) options.pathspec = {&pathspec, 1};
    GitHandle<git_diff, git_diff_free> diff;
    check_git(
        git_diff_tree_to_tree(diff.out(), repository_, tree_of(repository_, from), tree_of(repository_, to), &options),
        reading);
    Strings paths;
    for (std::size_t i = 0; i < git_diff_num_deltas(diff); ++i)
        if (const git_diff_file& file = git_diff_get_delta(diff, i)->new_file;
            is_markdown(file.path) && file.mode != GIT_FILEMODE_LINK)
            paths.emplace_back(file.path);
    return paths;
}

std::vector<FileRevision> Log::changes(const std::string& from, const std::string& to, const std::string& under) const {
    std::vector<FileRevision> found;
    for (const auto& path : changed_paths(from, to, under)) found.push_back({path, read(from, path), read(to, path)});
    return found;
}

std::optional<std::string> Log::read(const std::string& commit, const std::string& path) const {
    const GitTree tree = tree_of(repository_, commit);
    GitTreeEntry entry;
    if (tree == nullptr || git_tree_entry_bypath(entry.out(), tree, path.c_str()) != 0 ||
        git_tree_entry_type(entry) != GIT_OBJECT_BLOB)
        return std::nullopt;
    return decode_text(read_blob(repository_, *git_tree_entry_id(entry)));
}

}  // namespace reme
