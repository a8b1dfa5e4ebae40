#pragma once
#include <string>
#include <string_view>

namespace reme {

// A change that is held for review waits on a branch of its own.
constexpr std::string_view review_branch_prefix = "reme/review/";
constexpr std::string_view review_references = "refs/heads/reme/review/";

// These read git's own files, for the tools that do not link libgit2.

std::size_t count_review_branches(const std::string& workspace_root);

// Text that changes whenever the current branch or a review branch does. Empty if there is no commit yet.
std::string history_position(const std::string& workspace_root);

}  // namespace reme
