#pragma once
#include "cli/tool.hpp"

namespace reme {

// Whether there is a user at a terminal, who has not asked for quiet or for JSON.
bool can_ask(const Tool& tool);

// Prints the prompt, and gives the answer in lower case. Nothing if the input ends first.
std::optional<std::string> ask_user(const std::string& prompt);

// Offers the default embedding model to such a user, if there is none. On a yes, this process becomes reme-model fetch.
void offer_embedding_model(const Tool& tool, const std::string& workspace_root);

}  // namespace reme
