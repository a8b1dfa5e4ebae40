#include "history/repository.hpp"

#include <cstdio>

#include <git2/sys/commit.h>
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"

#include "base/limits.hpp"
#include "base/shell.hpp"
#include "history/git.hpp"
#include "workspace/names.hpp"
#include "workspace/workspace.hpp"

namespace reme {
namespace {

// The branch that HEAD names, born or not; empty if HEAD is detached.
std::string current_branch(git_repository* repository) {
    GitReference head;
    check_git(git_reference_lookup(head.out(), repository, "HEAD"), "read HEAD");
    const char* target = git_reference_symbolic_target(head);
    return target != nullptr ? target : "";
}

// Null before the first commit.
GitCommit last_commit(git_repository* repository) {
    GitCommit commit;
    git_oid id{};
    if (const int code = git_reference_name_to_id(&id, repository, "HEAD"); code != GIT_ENOTFOUND) {
        check_git(code, "read HEAD");
        check_git(git_commit_lookup(commit.out(), repository, &id), "read the last commit");
    }
    return commit;
}

GitSignature signature_of(Author author, git_repository* repository, const Clock& clock) {
    GitSignature configured;
    const bool known = author == Author::owner && git_signature_default(configured.out(), repository) == 0;
    const git_signature* owner = configured;
    const char* name = known ? owner->name : author == Author::owner ? "Workspace owner" : "ReMe";
    const char* email = known ? owner->email : author == Author::owner ? "owner@localhost" : "reme@localhost";
    GitSignature signature;
    check_git(git_signature_new(signature.out(), name, email, clock.now().seconds, clock.offset_minutes(clock.now())),
              "sign");
    return signature;
}

// Commits the last commit's tree with these updates, and moves `reference` there unless it has moved meanwhile.
std::string commit_updates(git_repository* repository, const std::string& reference,
                           std::vector<git_tree_update> updates, const CommitInfo& info, const Clock& clock) {
    const GitCommit parent = last_commit(repository);
    GitTree old_tree;
    if (parent != nullptr) check_git(git_commit_tree(old_tree.out(), parent), "read the last commit");
    std::erase_if(updates, [&](git_tree_update& update) {
        GitTreeEntry old;
        const bool tracked = old_tree != nullptr && git_tree_entry_bypath(old.out(), old_tree, update.path) == 0;
        if (tracked && git_tree_entry_filemode(old) == GIT_FILEMODE_BLOB_EXECUTABLE)
            update.filemode = GIT_FILEMODE_BLOB_EXECUTABLE;
        return update.action == GIT_TREE_UPDATE_REMOVE
                   ? !tracked
                   : tracked && git_oid_equal(git_tree_entry_id(old), &update.id) != 0;
    });
    if (updates.empty() && !info.may_be_empty) return {};

    git_oid id{};
    GitCommit second;
    if (!info.merges.empty() && parent != nullptr) {
        id = oid_of(info.merges);
        check_git(git_commit_lookup(second.out(), repository, &id), "merge");
    }
    const git_commit* parents[] = {parent, second};
    GitTree tree;
    check_git(git_tree_create_updated(&id, repository, old_tree, updates.size(), updates.data()), "write a tree");
    check_git(git_tree_lookup(tree.out(), repository, &id), "write a tree");
    check_git(git_commit_create(&id, repository, reference.c_str(), signature_of(info.author, repository, clock),
                                signature_of(Author::reme, repository, clock), nullptr, info.message.c_str(), tree,
                                second != nullptr   ? 2
                                : parent != nullptr ? 1
                                                    : 0,
                                parents),
              "commit");
    require_written(repository, id);
    return text_of(id);
}

void adapt_to_settings(git_repository* repository, const std::string& root) {
    GitConfig config;
    check_git(git_repository_config(config.out(), repository), "read its settings");
    const auto setting = [&](const char* name) {
        GitHandle<git_config_entry, git_config_entry_free> entry;
        const bool is_set = git_config_get_entry(entry.out(), config, name) == 0;
        const git_config_entry* found = entry;
        return !is_set ? "" : found->value == nullptr ? "true" : ascii_lower(found->value);
    };
    if (setting("extensions.refstorage").starts_with("reftable"))
        throw Error{
            "the repository in {0} keeps its branches in a reftable, which ReMe cannot read; convert it with: "
            "git -C {0} refs migrate --ref-format=files",
            shell_word(root)};
    if (setting("extensions.objectformat") == "sha256")
        throw Error{
            "the repository in {} uses SHA-256, which ReMe cannot read; copy its history into a new one with git "
            "fast-export --all and git fast-import, put that one's .git in the place of this one's and run git reset; or put the workspace in a folder below it",
            root};
    // The check would refuse every note whose line endings git would change at a checkout, which ReMe does not mind.
    if (const auto check = setting("core.safecrlf"); !check.empty() && check != "false" && check != "warn") {
        const auto file = std::string{git_repository_path(repository)} + "reme-config";
        if (!exists(file)) write_file(file, "[core]\n\tsafecrlf = false\n");
        check_git(git_config_add_file_ondisk(config, file.c_str(), GIT_CONFIG_LEVEL_APP, repository, 0),
                  "read its settings");
    }
}

}  // namespace

bool Repository::exists_at(const std::string& root) { return exists(root + "/.git"); }

void Repository::create(const std::string& root, const std::string& scratch) {
    start_git();
    remove_folder(scratch);
    git_repository_init_options options{};
    git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION);
    options.flags = GIT_REPOSITORY_INIT_MKPATH;
    options.initial_head = "main";
    {
        GitRepository repository;
        GitConfig config;
        check_git(git_repository_init_ext(repository.out(), scratch.c_str(), &options), "make a repository");
        check_git(git_repository_config(config.out(), repository), "make a repository");
        check_git(git_config_set_bool(config, "reme.created", 1), "make a repository");
    }
    if (std::rename((scratch + "/.git").c_str(), (root + "/.git").c_str()) != 0) throw_errno("make", root + "/.git");
    remove_folder(scratch);
}

Repository::Repository(const std::string& root, const Clock& clock)
    : handle_{nullptr, git_repository_free}, root_{root}, clock_{clock} {
    start_git();
    git_repository* opened = nullptr;
    check_git(git_repository_open_ext(&opened, root.c_str(), GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr),
              "open the workspace's repository");
    handle_.reset(opened);
    const char* work_tree = git_repository_workdir(opened);
    if (work_tree == nullptr || resolve_path(work_tree) != root)
        throw Error{"{}/.git is not a repository of the workspace's own files", root};
    adapt_to_settings(opened, root);
}

void Repository::require_committable(const Strings& paths) const {
    const auto stop = [](std::string_view reason) {
        return Error{"cannot commit to the workspace's repository: {}", reason};
    };
    const GitIndex index = work_index(handle_.get());
    if (git_repository_state(handle_.get()) != GIT_REPOSITORY_STATE_NONE || git_index_has_conflicts(index) != 0)
        throw stop("a merge, rebase or the like is under way; finish or abort it");
    const auto branch = current_branch(handle_.get());
    if (branch.empty()) throw stop("HEAD is detached; check out a branch");
    if (contains(branch, review_branch_prefix)) throw stop("a review branch is checked out; go back to your own");
    for (const auto& lock : lock_files())
        if (exists(lock)) throw stop(lock + " exists; remove it if no git command is running");
    for (const auto& path : paths) {
        if (resolve_path(root_ + "/" + path) != root_ + "/" + path)
            throw stop(path + " is reached through a symbolic link");
        for (const char* attribute : {"filter", "working-tree-encoding"}) {
            const char* value = nullptr;
            check_git(git_attr_get(&value, handle_.get(), 0, path.c_str(), attribute), "read .gitattributes");
            if (git_attr_value(value) == GIT_ATTR_VALUE_STRING)
                throw stop(
                    fmt::format("{} has the attribute {}={}, which only git itself can apply", path, attribute, value));
        }
    }
}

Strings Repository::lock_files() const {
    const std::string own = git_repository_path(handle_.get());
    const std::string common = git_repository_commondir(handle_.get());
    Strings files{own + "index.lock", own + "HEAD.lock", common + current_branch(handle_.get()) + ".lock",
                  common + "packed-refs.lock"};
    for (const auto prefix : {review_references, held_references})
        for (const auto& name : list_folder(fmt::format("{}{}", common, prefix)))
            if (name.ends_with(".lock")) files.push_back(fmt::format("{}{}{}", common, prefix, name));
    return files;
}

Strings Repository::changed_notes(const std::string& folder) const {
    Strings paths = changed_files(folder);
    std::erase_if(paths, [&](const std::string& path) {
        return !is_markdown(path) || file_size(root_ + "/" + path) > max_note_bytes || file_name(path).starts_with('.');
    });
    return paths;
}

Strings Repository::changed_files(const std::string& folder) const {
    git_status_options options{};
    git_status_options_init(&options, GIT_STATUS_OPTIONS_VERSION);
    options.flags =
        GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_RECURSE_UNTRACKED_DIRS | GIT_STATUS_OPT_EXCLUDE_SUBMODULES;
    char* pathspec = const_cast<char*>(folder.c_str());
    options.pathspec = {&pathspec, 1};
    work_index(handle_.get());
    GitStatusList list;
    check_git(git_status_list_new(list.out(), handle_.get(), &options), "compare the digest with the last commit");
    Strings paths;
    for (std::size_t i = 0; i < git_status_list_entrycount(list); ++i) {
        const git_status_entry* entry = git_status_byindex(list, i);
        const git_diff_file& file =
            (entry->index_to_workdir != nullptr ? entry->index_to_workdir : entry->head_to_index)->new_file;
        if (!is_conflict_copy(file.path) && file.mode != GIT_FILEMODE_LINK) paths.emplace_back(file.path);
    }
    return paths;
}

std::string Repository::commit(const Strings& paths, const CommitInfo& info) const {
    const GitIndex index = work_index(handle_.get());
    std::vector<git_tree_update> updates;
    for (const auto& path : paths) {
        if (exists(root_ + "/" + path)) {
            check_git(git_index_add_bypath(index, path.c_str()), "store " + path);
            updates.push_back({GIT_TREE_UPDATE_UPSERT, git_index_get_bypath(index, path.c_str(), 0)->id,
                               GIT_FILEMODE_BLOB, path.c_str()});
        } else {
            check_git(git_index_remove_bypath(index, path.c_str()), "remove " + path);
            updates.push_back({GIT_TREE_UPDATE_REMOVE, {}, GIT_FILEMODE_BLOB, path.c_str()});
        }
    }
    auto id = commit_updates(handle_.get(), "HEAD", std::move(updates), info, clock_);
    check_git(git_index_write(index), "write the workspace's index");
    return id;
}

std::string Repository::commit_on_branch(const std::string& branch, const std::vector<FileContent>& files,
                                         const CommitInfo& info) const {
    std::vector<git_tree_update> updates;
    for (const auto& [path, bytes] : files) {
        updates.push_back(
            {bytes ? GIT_TREE_UPDATE_UPSERT : GIT_TREE_UPDATE_REMOVE, {}, GIT_FILEMODE_BLOB, path.c_str()});
        if (!bytes) continue;
        // Unlike a buffer, a stream goes through git's conversion of line endings.
        git_writestream* stream = nullptr;
        check_git(git_blob_create_from_stream(&stream, handle_.get(), path.c_str()), "store " + path);
        const int written = stream->write(stream, bytes->data(), bytes->size());
        if (written < 0) stream->free(stream);
        check_git(written < 0 ? written : git_blob_create_from_stream_commit(&updates.back().id, stream),
                  "store " + path);
    }
    return commit_updates(handle_.get(), "refs/heads/" + branch, std::move(updates), info, clock_);
}

std::string Repository::commit_merge(const std::string& tree, const std::string& first, const std::string& second,
                                     const std::string& message) const {
    const git_oid ids[] = {oid_of(tree), oid_of(first), oid_of(second)};
    const GitSignature signature = signature_of(Author::reme, handle_.get(), clock_);
    const git_oid* parents[] = {&ids[1], &ids[2]};
    git_oid id{};
    check_git(git_commit_create_from_ids(&id, handle_.get(), nullptr, signature, signature, nullptr, message.c_str(),
                                         &ids[0], 2, parents),
              "commit");
    require_written(handle_.get(), id);
    return text_of(id);
}

std::string Repository::branch() const { return current_branch(handle_.get()); }

void Repository::set_reference(const std::string& name, const std::string& commit) const {
    if (commit.empty()) {
        if (const int code = git_reference_remove(handle_.get(), name.c_str()); code != GIT_ENOTFOUND)
            check_git(code, "delete " + name);
        return;
    }
    const git_oid id = oid_of(commit);
    GitReference reference;
    check_git(git_reference_create(reference.out(), handle_.get(), name.c_str(), &id, 1, nullptr), "write " + name);
}

}  // namespace reme
