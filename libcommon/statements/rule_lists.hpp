#pragma once
#include "statements/digest_note.hpp"
#include "workspace/workspace.hpp"

// A rule list is a personal note with "rules" in its file's name and "kind: rules" in its frontmatter. Its lines are
// the only ones that an agent is given as instructions.

namespace reme {

constexpr std::string_view rule_list_kind = "rules";

// "shop rules", or with no project "Rules".
std::string rule_list_name(const std::string& project);

// Whether the path is fit for one.
bool may_be_rule_list(const Workspace& workspace, std::string_view path);

inline bool is_rule_list(const DigestNote& note) { return note.frontmatter().text("kind") == rule_list_kind; }

// Those for everywhere, and then the project's. A project that was merged may have two.
Strings rule_lists_for(const Workspace& workspace, const std::string& project);

// Of the project's own list, or a free one for it if it has none yet.
std::string rule_list_path(const Workspace& workspace, const std::string& project);

}  // namespace reme
