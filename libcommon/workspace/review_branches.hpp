#pragma once
#include <string>
#include <string_view>

namespace reme {

// A change that is held for review waits on a branch of its own.
constexpr std::string_view review_branch_prefix = "reme/review/";
constexpr std::string_view review_references = "refs/heads/reme/review/";

// From git's own files, for the tools that do not link libgit2.
std::size_t count_review_branches(const std::string& workspace_root);

}  // namespace reme
