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
std::vector<git_oid> commits_in(git_repository* repository, const CommitRange& range) {
    GitRevisions revisions;
    check_git(git_revwalk_new(revisions.out(), repository), rewriting);
    check_git(git_revwalk_sorting(revisions, GIT_SORT_TOPOLOGICAL | GIT_SORT_REVERSE), rewriting);
    for (const auto* list : {&range.tips, &range.known}) {
        for (const auto& commit : *list) {
            const git_oid id = oid_of(commit);
            check_git((list == &range.tips ? git_revwalk_push : git_revwalk_hide)(revisions, &id), rewriting);
        }
    }
    std::vector<git_oid> ids;
    for (git_oid id{}; git_revwalk_next(&id, revisions) == 0;) ids.push_back(id);
    return ids;
}

GitCommit commit_to_rewrite(git_repository* repository, const git_oid& id) {
    GitCommit commit;
    check_git(git_commit_lookup(commit.out(), repository, &id), rewriting);
    return commit;
}

GitTree tree_at(git_repository* repository, const git_oid& id) {
    GitTree tree;
    check_git(git_tree_lookup(tree.out(), repository, &id), rewriting);
    return tree;
}

// Visits the files of a tree, but no version of a file or folder twice.
void walk(git_repository* repository, const git_oid& id, const std::string& folder, std::set<std::string>& seen,
          const std::function<void(const std::string& path, const git_oid& blob)>& visit) {
    const GitTree tree = tree_at(repository, id);
    for (std::size_t i = 0; i < git_tree_entrycount(tree); ++i) {
        const git_tree_entry* entry = git_tree_entry_byindex(tree, i);
        const auto path = folder + git_tree_entry_name(entry);
        const git_oid& own = *git_tree_entry_id(entry);
        if (!seen.insert(text_of(own) + path).second) continue;
        if (git_tree_entry_type(entry) == GIT_OBJECT_TREE) walk(repository, own, path + "/", seen, visit);
        if (git_tree_entry_type(entry) == GIT_OBJECT_BLOB) visit(path, own);
    }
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
        const GitCommit commit = commit_to_rewrite(id);
        git_oid tree = trees_.filtered(*git_commit_tree_id(commit));
        std::vector<GitCommit> owned;
        std::vector<const git_commit*> parents;
        bool same_parents = true;
        for (unsigned i = 0; i < git_commit_parentcount(commit); ++i) {
            const git_oid& old = *git_commit_parent_id(commit, i);
            const git_oid& parent = successor_of(old, commit);
            same_parents = same_parents && git_oid_equal(&old, &parent) != 0;
            parents.push_back(owned.emplace_back(commit_to_rewrite(parent)));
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
        if (git_oid_equal(&result, &id) == 0) done.replaced.push_back(text_of(id));
    }

    void move_reference(const std::string& name) {
        GitReference reference;
        GitObject old;
        check_git(git_reference_lookup(reference.out(), repository_, name.c_str()), rewriting);
        if (git_reference_type(reference) != GIT_REFERENCE_DIRECT ||
            git_reference_peel(old.out(), reference, GIT_OBJECT_COMMIT) != 0)
            return;
        const auto commit = text_of(*git_object_id(old));
        git_oid id = moved_.contains(commit) ? moved_.at(commit) : oid_of(commit);
        GitHandle<git_tag, git_tag_free> tag;
        if (git_tag_lookup(tag.out(), repository_, git_reference_target(reference)) == 0) {
            GitObject target;
            const char* message = git_tag_message(tag);
            check_git(git_object_lookup(target.out(), repository_, &id, GIT_OBJECT_COMMIT), rewriting);
            check_git(git_tag_annotation_create(&id, repository_, git_tag_name(tag), target, git_tag_tagger(tag),
                                                rules_.message(message != nullptr ? message : "").c_str()),
                      rewriting);
        }
        if (git_oid_equal(&id, git_reference_target(reference)) == 0) done.references[name] = text_of(id);
    }

    Rewrite done;

private:
    GitCommit commit_to_rewrite(const git_oid& id) const { return reme::commit_to_rewrite(repository_, id); }

    // A commit that is kept gets a child that applies the rules, so that each later one still holds only its own
    // change.
    const git_oid& successor_of(const git_oid& id, const git_commit* child) {
        if (moved_.contains(text_of(id))) return moved_.at(text_of(id));
        const auto [place, is_new] = caught_up_.try_emplace(text_of(id), id);
        const GitCommit kept = commit_to_rewrite(id);
        const git_oid tree = is_new ? trees_.filtered(*git_commit_tree_id(kept)) : *git_commit_tree_id(kept);
        if (git_oid_equal(&tree, git_commit_tree_id(kept)) != 0) return place->second;
        const git_commit* parent = kept;
        check_git(git_commit_create(&place->second, repository_, nullptr, git_commit_committer(child),
                                    git_commit_committer(child), nullptr, rules_.catching_up.c_str(),
                                    tree_at(repository_, tree), 1, &parent),
                  rewriting);
        require_written(repository_, place->second);
        return place->second;
    }

    bool was_empty(const git_commit* commit) const {
        return git_oid_equal(git_commit_tree_id(commit),
                             git_commit_tree_id(commit_to_rewrite(*git_commit_parent_id(commit, 0)))) != 0;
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
    std::map<std::string, git_oid> caught_up_;
    std::set<std::string> dropped_;
};

// The index, the reflogs and git's notes of its last command would each keep old objects or messages alive.
void drop_unused_objects(const Repository& repository) {
    const std::string folder = git_repository_path(repository.handle());
    if (git_repository_head_unborn(repository.handle()) == 0) {
        GitObject tree;
        check_git(git_revparse_single(tree.out(), repository.handle(), "HEAD^{tree}"), rewriting);
        const GitIndex index = work_index(repository.handle());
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

std::optional<std::string> why_not_rewritable(const Repository& repository) {
    if (!is_made_by_reme(repository))
        return "ReMe did not make this repository, and does not rewrite the commits of others; use a tool such as git filter-repo";
    if (has(reference_names(repository.handle()), "refs/stash")) return "it has a stash; apply or drop that first";
    if (!list_folder(std::string{git_repository_commondir(repository.handle())} + "worktrees").empty())
        return "it has other worktrees; remove them first";
    try {
        const auto staged = run_git(repository, {"diff", "--cached", "--name-only"});
        if (staged.empty()) return std::nullopt;
        return fmt::format("{} is staged; commit or unstage it first", split_lines(staged).front());
    } catch (const Error& error) {
        return error.what();
    }
}

Strings all_tips(const Repository& repository) {
    Strings tips;
    for (const auto& name : reference_names(repository.handle())) {
        GitObject commit;
        if (git_revparse_single(commit.out(), repository.handle(), (name + "^{commit}").c_str()) == 0)
            tips.push_back(text_of(*git_object_id(commit)));
    }
    return tips;
}

void for_each_version(const Repository& repository, const CommitRange& range,
                      const std::function<void(const StoredFile&, const std::string& commit)>& visit) {
    git_repository* handle = repository.handle();
    std::set<std::string> seen;
    for (const auto& commit : range.known)
        walk(handle, *git_commit_tree_id(commit_to_rewrite(handle, oid_of(commit))), {}, seen,
             [](const auto&, const auto&) {});
    for (const git_oid& id : commits_in(handle, range)) {
        const GitCommit commit = commit_to_rewrite(handle, id);
        visit({{}, git_commit_message(commit)}, text_of(id));
        walk(handle, *git_commit_tree_id(commit), {}, seen, [&](const std::string& path, const git_oid& blob) {
            visit({path, read_blob(handle, blob)}, text_of(id));
        });
    }
}

Rewrite rewrite_commits(const Repository& repository, const RewriteRules& rules, const Strings& kept) {
    Rewriter rewriter{repository.handle(), rules};
    for (const git_oid& id : commits_in(repository.handle(), {all_tips(repository), kept})) rewriter.rewrite(id);
    for (const auto& name : reference_names(repository.handle())) rewriter.move_reference(name);
    return std::move(rewriter.done);
}

void install(const Rewrite& rewrite, const Repository& repository) {
    for (const auto& [name, target] : rewrite.references) repository.set_reference(name, target);
    drop_unused_objects(repository);
}

void require_gone(const Rewrite& rewrite, const Repository& repository) {
    GitHandle<git_odb, git_odb_free> objects;
    const std::string folder = git_repository_path(repository.handle());
    check_git(git_odb_open(objects.out(), (folder + "objects").c_str()), rewriting);
    for (const auto& commit : rewrite.replaced)
        if (const git_oid id = oid_of(commit); git_odb_exists(objects, &id) != 0)
            throw Error{"git has kept the old commit {}; look for a .keep file in {}objects/pack, and forget again",
                        commit, folder};
}

}  // namespace reme
