#include "history/rewrite.hpp"

#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/pattern.hpp"
#include "base/process.hpp"
#include "history/git.hpp"

namespace reme {
namespace {

constexpr std::string_view rewriting = "rewrite the history";
constexpr double git_timeout_seconds = 3600;

std::string run_git(const Repository& repository, const Strings& arguments) {
    Strings command{"git", "--git-dir", git_repository_path(repository.handle())};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const ProcessResult result = run_process(command, {}, git_timeout_seconds);
    if (result.status != 0) throw Error{"git {} failed: {}", join(arguments, " "), shorten(result.errors, 200)};
    return result.output;
}

// Parents first.
std::vector<git_oid> all_commits(git_repository* repository) {
    GitRevisions revisions;
    check_git(git_revwalk_new(revisions.out(), repository), rewriting);
    check_git(git_revwalk_sorting(revisions, GIT_SORT_TOPOLOGICAL | GIT_SORT_REVERSE), rewriting);
    check_git(git_revwalk_push_glob(revisions, "refs/*"), rewriting);
    std::vector<git_oid> ids;
    for (git_oid id{}; git_revwalk_next(&id, revisions) == 0;) ids.push_back(id);
    return ids;
}

GitTree tree_at(git_repository* repository, const git_oid& id) {
    GitTree tree;
    check_git(git_tree_lookup(tree.out(), repository, &id), rewriting);
    return tree;
}

// Finds what the rules do to the files of a tree, and remembers it for each folder's version.
class TreeFilter {
public:
    TreeFilter(git_repository* repository, const RewriteRules& rules) : repository_{repository}, rules_{rules} {}

    struct Edit {
        std::string from;
        std::string to;  // empty to drop it
        git_oid id;
        git_filemode_t mode;
    };

    const std::vector<Edit>& edits_in(const git_oid& id, const std::string& path, git_filemode_t mode) {
        const auto [place, is_new] = known_.try_emplace(text_of(id) + path);
        auto& edits = place->second;
        if (!is_new || mode == GIT_FILEMODE_COMMIT) return edits;
        if (mode != GIT_FILEMODE_TREE) {
            const auto bytes = read_blob(repository_, id);
            const auto file = rules_.file({path, bytes});
            if (file && file->path == path && file->bytes == bytes) return edits;
            edits.push_back({path, file ? file->path : "", {}, mode});
            if (file)
                check_git(
                    git_blob_create_from_buffer(&edits[0].id, repository_, file->bytes.data(), file->bytes.size()),
                    rewriting);
            return edits;
        }
        const GitTree tree = tree_at(repository_, id);
        for (std::size_t i = 0; i < git_tree_entrycount(tree); ++i) {
            const git_tree_entry* entry = git_tree_entry_byindex(tree, i);
            const auto& inner =
                edits_in(*git_tree_entry_id(entry), (path.empty() ? path : path + "/") + git_tree_entry_name(entry),
                         git_tree_entry_filemode(entry));
            edits.insert(edits.end(), inner.begin(), inner.end());
        }
        return edits;
    }

    git_oid filtered(const git_oid& id) {
        const auto& edits = edits_in(id, {}, GIT_FILEMODE_TREE);
        if (edits.empty()) return id;
        GitIndex index;
        check_git(git_index_new(index.out()), rewriting);
        check_git(git_index_read_tree(index, tree_at(repository_, id)), rewriting);
        for (const auto& edit : edits) check_git(git_index_remove(index, edit.from.c_str(), 0), rewriting);
        for (const auto& edit : edits) {
            const git_index_entry entry{.mode = edit.mode, .id = edit.id, .path = edit.to.c_str()};
            if (!edit.to.empty()) check_git(git_index_add(index, &entry), rewriting);
        }
        git_oid result{};
        check_git(git_index_write_tree_to(&result, index, repository_), rewriting);
        return result;
    }

private:
    git_repository* repository_;
    const RewriteRules& rules_;
    std::map<std::string, std::vector<Edit>> known_;
};

class Rewriter {
public:
    Rewriter(git_repository* repository, const RewriteRules& rules)
        : repository_{repository}, rules_{rules}, trees_{repository, rules} {}

    void rewrite(const git_oid& id) {
        const GitCommit commit = commit_at(id);
        git_oid tree = trees_.filtered(*git_commit_tree_id(commit));
        std::vector<GitCommit> owned;
        std::vector<const git_commit*> parents;
        bool same_parents = true;
        for (unsigned i = 0; i < git_commit_parentcount(commit); ++i) {
            const git_oid& old = *git_commit_parent_id(commit, i);
            const git_oid& parent = moved_.at(text_of(old));
            same_parents = same_parents && git_oid_equal(&old, &parent) != 0;
            parents.push_back(owned.emplace_back(commit_at(parent)));
        }
        const std::string old_message = git_commit_message(commit);
        const auto message = rules_.message(old_message);
        const bool emptied =
            parents.size() == 1 && git_oid_equal(&tree, git_commit_tree_id(parents[0])) != 0 && !was_empty(commit);

        git_oid& result = moved_[text_of(id)] = emptied ? *git_commit_id(parents[0]) : id;
        if (!emptied &&
            !(same_parents && message == old_message && git_oid_equal(&tree, git_commit_tree_id(commit)) != 0))
            check_git(git_commit_create(&result, repository_, nullptr, git_commit_author(commit),
                                        git_commit_committer(commit), nullptr, with_new_ids(message).c_str(),
                                        tree_at(repository_, tree), parents.size(), parents.data()),
                      rewriting);
        require_written(repository_, result);
        if (emptied) dropped_.insert(text_of(id));
        if (git_oid_equal(&result, &id) == 0) replaced.push_back(id);
    }

    void move_reference(const std::string& name) {
        GitReference reference;
        GitObject old;
        check_git(git_reference_lookup(reference.out(), repository_, name.c_str()), rewriting);
        if (git_reference_type(reference) != GIT_REFERENCE_DIRECT ||
            git_reference_peel(old.out(), reference, GIT_OBJECT_COMMIT) != 0)
            return;
        git_oid id = moved_.at(text_of(*git_object_id(old)));
        GitHandle<git_tag, git_tag_free> tag;
        if (git_tag_lookup(tag.out(), repository_, git_reference_target(reference)) == 0) {
            GitObject target;
            const char* message = git_tag_message(tag);
            check_git(git_object_lookup(target.out(), repository_, &id, GIT_OBJECT_COMMIT), rewriting);
            check_git(git_tag_annotation_create(&id, repository_, git_tag_name(tag), target, git_tag_tagger(tag),
                                                rules_.message(message != nullptr ? message : "").c_str()),
                      rewriting);
        }
        GitReference updated;
        check_git(git_reference_set_target(updated.out(), reference, &id, "rewrite"), rewriting);
    }

    std::vector<git_oid> replaced;

private:
    GitCommit commit_at(const git_oid& id) const {
        GitCommit commit;
        check_git(git_commit_lookup(commit.out(), repository_, &id), rewriting);
        return commit;
    }

    bool was_empty(const git_commit* commit) const {
        return git_oid_equal(git_commit_tree_id(commit),
                             git_commit_tree_id(commit_at(*git_commit_parent_id(commit, 0)))) != 0;
    }

    // A message may name the commit that it undoes.
    std::string with_new_ids(const std::string& message) const {
        static const Pattern id{R"(\b[0-9a-f]{40}\b)"};
        return id.replace(message, [&](const Pattern::Groups& found) {
            const std::string old{found[0]};
            return moved_.contains(old) && !dropped_.contains(old) ? text_of(moved_.at(old)) : old;
        });
    }

    git_repository* repository_;
    const RewriteRules& rules_;
    TreeFilter trees_;
    std::map<std::string, git_oid> moved_;
    std::set<std::string> dropped_;
};

// The index, the reflogs and git's notes of its last command would each keep old objects or messages alive.
void drop_unused_objects(const Repository& repository) {
    const std::string folder = git_repository_path(repository.handle());
    if (git_repository_head_unborn(repository.handle()) == 0) {
        GitObject tree;
        GitIndex index;
        check_git(git_revparse_single(tree.out(), repository.handle(), "HEAD^{tree}"), rewriting);
        check_git(git_repository_index(index.out(), repository.handle()), rewriting);
        check_git(git_index_clear(index), rewriting);
        check_git(git_index_read_tree(index, tree_at(repository.handle(), *git_object_id(tree))), rewriting);
        check_git(git_index_write(index), rewriting);
    }
    for (const char* name : {"logs", "rr-cache", "ORIG_HEAD", "FETCH_HEAD", "AUTO_MERGE", "COMMIT_EDITMSG",
                             "TAG_EDITMSG", "MERGE_MSG", "SQUASH_MSG"})
        remove_folder(folder + name);
    run_git(repository, {"-c", "gc.cruftPacks=false", "-c", "gc.bigPackThreshold=0", "gc", "--quiet", "--prune=now"});
}

}  // namespace

bool is_made_by_reme(const Repository& repository) {
    GitConfig all;
    GitConfig own;
    int created = 0;
    check_git(git_repository_config(all.out(), repository.handle()), "read the repository's settings");
    return git_config_open_level(own.out(), all, GIT_CONFIG_LEVEL_LOCAL) == 0 &&
           git_config_get_bool(&created, own, "reme.created") == 0 && created != 0;
}

void require_rewritable(const Repository& repository) {
    const auto refusal = [](std::string_view reason) { return Error{"the history cannot be purged: {}", reason}; };
    if (!is_made_by_reme(repository))
        throw refusal(
            "ReMe did not make this repository, and does not rewrite the commits of others; forget without "
            "--purge-history, then use a tool such as git filter-repo");
    if (has(reference_names(repository.handle()), "refs/stash"))
        throw refusal("it has a stash; apply or drop that first");
    if (!list_folder(std::string{git_repository_commondir(repository.handle())} + "worktrees").empty())
        throw refusal("it has other worktrees; remove them first");
    std::string staged;
    try {
        staged = run_git(repository, {"diff", "--cached", "--name-only"});
    } catch (const Error& error) {
        throw refusal(error.what());
    }
    if (!staged.empty())
        throw refusal(fmt::format("{} is staged; commit or unstage it first", split_lines(staged).front()));
}

void for_each_version(const Repository& repository, const std::function<void(const StoredFile&)>& visit) {
    const RewriteRules rules{[&](StoredFile file) { return visit(file), std::optional{std::move(file)}; }};
    TreeFilter trees{repository.handle(), rules};
    for (const git_oid& id : all_commits(repository.handle())) {
        GitCommit commit;
        check_git(git_commit_lookup(commit.out(), repository.handle(), &id), rewriting);
        trees.edits_in(*git_commit_tree_id(commit), {}, GIT_FILEMODE_TREE);
    }
}

void rewrite_history(const Repository& repository, const RewriteRules& rules) {
    Rewriter rewriter{repository.handle(), rules};
    for (const git_oid& id : all_commits(repository.handle())) rewriter.rewrite(id);
    for (const auto& name : reference_names(repository.handle())) rewriter.move_reference(name);
    drop_unused_objects(repository);

    GitHandle<git_odb, git_odb_free> objects;
    const std::string folder = git_repository_path(repository.handle());
    check_git(git_odb_open(objects.out(), (folder + "objects").c_str()), rewriting);
    for (const git_oid& id : rewriter.replaced)
        if (git_odb_exists(objects, &id) != 0)
            throw Error{"git has kept the old commit {}; look for a .keep file in {}objects/pack, and purge again",
                        text_of(id), folder};
}

Strings remote_names(const Repository& repository) {
    git_strarray names{};
    check_git(git_remote_list(&names, repository.handle()), "list the remotes");
    return take_strings(names);
}

}  // namespace reme
