#pragma once
#include "jobs/step.hpp"
#include "notes/listing.hpp"

// What the steps that read files and those that write them both say.

namespace reme {

// {path, exists, type, size, mtime}.
Value file_record(const std::string& path, const FileFacts& facts);

// {path} as the caller gave it, with resolved_path if it gained ".md".
Value given_path_record(const Step& step, const std::string& path);

// The fields of a note's frontmatter. A failure has the metadata that callers of the frontmatter jobs expect.
Value fields_or_failure(const Step& step, const Workspace& workspace, const std::string& path);

// Each note's frontmatter and its path.
Value day_records(const Workspace& workspace, Date day);

// A failure of the work has the path in its metadata.
template <typename Work>
auto naming_path(const std::string& path, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw JobFailure{error.what(), Value::map({{"path", path}})};
    }
}

}  // namespace reme
