#include "statements/bucket.hpp"

#include "base/path.hpp"

namespace reme {

std::string bucket_folder(const Workspace& workspace, Bucket bucket) {
    return fmt::format("{}/{}", workspace.folders.digest, bucket_names[static_cast<std::size_t>(bucket)]);
}

std::optional<Bucket> bucket_of(const Workspace& workspace, std::string_view path) {
    for (const Bucket bucket : {Bucket::personal, Bucket::procedure, Bucket::wiki})
        if (is_under(parent_of(path), bucket_folder(workspace, bucket))) return bucket;
    return std::nullopt;
}

}  // namespace reme
