#pragma once
#include "workspace/workspace.hpp"

// The vault is what the user keeps in the workspace, beside ReMe's own folders.

namespace reme {

// Whether a file or a folder is outside the days' folders, the digest, the resources, the dialogs and the study memory.
bool is_in_vault(const Workspace& workspace, std::string_view path);

// In a folder of templates, whose tasks and statements are only examples.
bool is_template(std::string_view path);

// Search, the agenda and the page always take the vault in. The rest is the user's choice, kept in .remevault.
struct VaultChoices {
    bool dream = false;
    bool sync = false;
};

constexpr const char* vault_choices_file = ".remevault";

VaultChoices read_vault_choices(const Workspace& workspace);
void save_vault_choices(const Workspace& workspace, VaultChoices choices);

}  // namespace reme
