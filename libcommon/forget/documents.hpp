#pragma once
#include <string>
#include <vector>

#include "text/wording.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// A resource that holds what is to be forgotten. A copy that ReMe made is edited, or else gives way to its text. The
// user's own file stays as it is, and only its text for searching changes.
struct DocumentEdit {
    std::string path;
    std::string copy;  // the path of what takes its place; empty for the user's own
    std::string text;  // that is left
};

std::vector<DocumentEdit> edit_documents(const Workspace& workspace, const TextTest& holds_words);

// The caller holds the lock named "resource", and not the one for notes.
void save_document(const DocumentEdit& edit, const Workspace& workspace);

}  // namespace reme
