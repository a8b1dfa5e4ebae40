#include "history/trees.hpp"

#include <sys/stat.h>
#include <set>
#include "base/files.hpp"
#include "base/path.hpp"
#include "history/diff.hpp"
#include "history/git.hpp"

namespace reme {
namespace {

constexpr std::string_view combining = "combine the two histories";

void stage(git_index* index, const std::string& path, const Blob& blob) {
    if (!blob) {
        git_index_remove(index, path.c_str(), 0);
        return;
    }
    const git_index_entry entry{.mode = blob.mode, .id = oid_of(blob.id), .path = path.c_str()};
    check_git(git_index_add(index, &entry), "store " + path);
}

bool may_write(const Workspace& workspace, const std::string& path, const Blob& blob) {
    const auto spelt = workspace.root + "/" + path;
    return (!blob || S_ISREG(blob.mode)) && resolve_path(spelt) == spelt && !is_under(path, ".state/local") &&
           !is_under(path, workspace.folders.metadata) && !file_name(path).starts_with(".env") && !is_folder(spelt);
}

void check_out_file(const Repository& repository, const Workspace& workspace, const std::string& path,
                    const Blob& before, const Blob& after) {
    const auto file = workspace.file(path);
    git_oid id{};
    if (exists(file))
        check_git(git_repository_hashfile(&id, repository.handle(), file.c_str(), GIT_OBJECT_BLOB, path.c_str()),
                  "read " + path);
    const auto present = exists(file) ? text_of(id) : "";

    if (present == after.id) return;
    if (!after) return present == before.id ? remove_file(file) : void();
    auto bytes = read_bytes(repository, after);
    if (!present.empty() && present != before.id) {
        const auto own = read_file(file);
        const bool goes_by_lines =
            before ? !contains(own + bytes, {"\0", 1}) : path.ends_with(".jsonl") || is_under(path, ".state");
        if (goes_by_lines)
            bytes = unite_texts(read_bytes(repository, before), bytes, own);
        else
            write_file(free_name(file, exists), own);
    }
    write_file(file, bytes);
    if (after.mode == GIT_FILEMODE_BLOB_EXECUTABLE) chmod(file.c_str(), 0755);
}

}  // namespace

Blobs changed_blobs(const Repository& repository, const std::string& from, const std::string& to) {
    git_repository* handle = repository.handle();
    git_diff_options options{};
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_INCLUDE_TYPECHANGE;
    GitHandle<git_diff, git_diff_free> diff;
    check_git(git_diff_tree_to_tree(diff.out(), handle, tree_of(handle, from), tree_of(handle, to), &options),
              combining);
    Blobs blobs;
    for (std::size_t i = 0; i < git_diff_num_deltas(diff); ++i) {
        const git_diff_file& file = git_diff_get_delta(diff, i)->new_file;
        blobs[file.path] = file.mode == 0 ? Blob{} : Blob{text_of(file.id), file.mode};
    }
    return blobs;
}

Blob blob_at(const Repository& repository, const std::string& commit, const std::string& path) {
    const GitTree tree = tree_of(repository.handle(), commit);
    GitTreeEntry entry;
    if (tree == nullptr || git_tree_entry_bypath(entry.out(), tree, path.c_str()) != 0 ||
        git_tree_entry_type(entry) != GIT_OBJECT_BLOB)
        return {};
    return {text_of(*git_tree_entry_id(entry)), git_tree_entry_filemode(entry)};
}

std::string read_bytes(const Repository& repository, const Blob& blob) {
    return blob && blob.mode != GIT_FILEMODE_COMMIT ? read_blob(repository.handle(), oid_of(blob.id)) : "";
}

Blob store_bytes(const Repository& repository, std::string_view bytes) {
    git_oid id{};
    check_git(git_blob_create_from_buffer(&id, repository.handle(), bytes.data(), bytes.size()), combining);
    return {text_of(id), GIT_FILEMODE_BLOB};
}

std::string tree_with(const Repository& repository, const std::string& commit, const Blobs& changes) {
    GitIndex index;
    check_git(git_index_new(index.out()), combining);
    check_git(git_index_read_tree(index, tree_of(repository.handle(), commit)), combining);
    for (const auto& [path, blob] : changes) stage(index, path, blob);
    git_oid id{};
    check_git(git_index_write_tree_to(&id, index, repository.handle()), combining);
    return text_of(id);
}

std::string free_name(const std::string& path, const std::function<bool(const std::string&)>& is_taken) {
    const std::size_t end = path.size() - file_name(path).size() + file_stem(path).size();
    for (int number = 2;; ++number)
        if (auto name = fmt::format("{}-{}{}", path.substr(0, end), number, path.substr(end)); !is_taken(name))
            return name;
}

void check_out(const Repository& repository, const Workspace& workspace, const std::string& from,
               const std::string& to) {
    const GitIndex index = work_index(repository.handle());
    const Blobs changes = changed_blobs(repository, from, to);
    std::set<std::string> swept;  // of what an interrupted checkout left
    for (const bool stays : {false, true}) {
        for (const auto& [path, blob] : changes) {
            if (static_cast<bool>(blob) != stays) continue;
            if (may_write(workspace, path, blob)) {
                if (const auto folder = parent_of(workspace.file(path)); swept.insert(folder).second)
                    remove_temporary_files(folder);
                check_out_file(repository, workspace, path, blob_at(repository, from, path), blob);
            }
            stage(index, path, blob);
        }
    }
    check_git(git_index_write(index), "write the workspace's index");
}

}  // namespace reme
