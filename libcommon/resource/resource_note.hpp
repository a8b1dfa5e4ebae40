#pragma once
#include <map>

#include "resource/summary.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// The daily note that stands for a resource.
struct ResourceNote {
    std::string path;
    std::string source_hash;  // of the file that it was written from; empty if another program wrote it
    bool is_extractive = false;
};

// By the resource that each names in source_resource.
std::map<std::string, ResourceNote> find_resource_notes(const Workspace& workspace);

// Whether it is not as ReMe left it.
bool is_edited(const Workspace& workspace, const std::string& note);

// For an edit of ReMe's own, from `before` to `after`. Any other note comes back as it is.
std::string as_if_unedited(const std::string& before, const std::string& after);

struct ResourceOrigin {
    std::string path;
    std::string hash;
    std::string url;
    std::string engine;
    Date day;
};

// The rest take the lock for notes, and refresh the day index.

// Makes a note if `existing` is empty, and otherwise has that one mirror the summary. An edited note loses nothing: it
// gains the points that it lacks. Returns its path.
std::string write_resource_note(const Workspace& workspace, const std::string& existing, const ResourceOrigin& origin,
                                const Summary& summary, Date today);

void follow_rename(const Workspace& workspace, const std::string& note, const std::string& from, const std::string& to);

void remove_resource_note(const Workspace& workspace, const std::string& note);

}  // namespace reme
