#include "jobs/file_records.hpp"

#include "notes/write.hpp"
#include "workspace/day_index.hpp"

namespace reme {

Value file_record(const std::string& path, const FileFacts& facts) {
    return Value::map(
        {{"path", path}, {"exists", true}, {"type", "file"}, {"size", facts.bytes}, {"mtime", facts.modified}});
}

Value given_path_record(const Step& step, const std::string& path) {
    const auto given = trim(step.text("path"));
    Value record = Value::map({{"path", given}});
    if (path.ends_with(".md") && !given.ends_with(".md")) record.set("resolved_path", path);
    return record;
}

Value fields_or_failure(const Step& step, const Workspace& workspace, const std::string& path) {
    Value record = given_path_record(step, path);
    try {
        return read_fields(workspace, path);
    } catch (const NotFound&) {
        record.set("exists", false);
        throw JobFailure{path + " not found", record};
    } catch (const Error& error) {
        record.set("error", error.what());
        throw JobFailure{error.what(), record};
    }
}

Value day_records(const Workspace& workspace, Date day) {
    return Value::list_of(notes_of_day(workspace, day), [&](const std::string& path) {
        Value record = frontmatter_at(workspace, path).fields;
        record.set("path", path);
        return record;
    });
}

}  // namespace reme
