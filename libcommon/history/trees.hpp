#pragma once
#include <map>

#include "history/repository.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Whole commits, file by file, for combining two lines of history. An empty commit id stands for no files.

struct Blob {
    std::string id;  // empty for a file that is absent
    std::uint32_t mode = 0;

    explicit operator bool() const { return !id.empty(); }
    bool operator==(const Blob&) const = default;
};

using Blobs = std::map<std::string, Blob>;  // by path

// What `to` has where it differs from `from`.
Blobs changed_blobs(const Repository& repository, const std::string& from, const std::string& to);

Blob blob_at(const Repository& repository, const std::string& commit, const std::string& path);
std::string read_bytes(const Repository& repository, const Blob& blob);
Blob store_bytes(const Repository& repository, std::string_view bytes);

// The id of the commit's tree with these changes. Throws if it has a path that git would not check out.
std::string tree_with(const Repository& repository, const std::string& commit, const Blobs& changes);

// "a-2.md" for "a.md", or a later number.
std::string free_name(const std::string& path, const std::function<bool(const std::string&)>& is_taken);

// Brings the work tree and the index from one commit to the other, and can be run again after a crash. A file with
// changes of its own keeps them. Nothing is written outside the workspace, as a link, or among this machine's own
// files.
void check_out(const Repository& repository, const Workspace& workspace, const std::string& from,
               const std::string& to);

}  // namespace reme
