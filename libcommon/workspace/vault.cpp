#include "workspace/vault.hpp"

#include "base/path.hpp"
#include "base/yaml.hpp"

namespace reme {

bool is_in_vault(const Workspace& workspace, std::string_view path) {
    const Folders& own = workspace.folders;
    for (const std::string_view folder :
         {std::string_view{own.digest}, {own.resource}, {own.session}, {own.mem_session}, {own.metadata}, study_folder})
        if (is_under(path, folder)) return false;
    return !path.starts_with('.') && !contains(path, "/.") && !workspace.day_of(path);
}

bool is_template(std::string_view path) { return contains(ascii_lower(parent_of(path)), "template"); }

VaultChoices read_vault_choices(const Workspace& workspace) {
    const Value fields = parse_yaml(workspace.read_text(vault_choices_file).value_or(""), vault_choices_file);
    const auto wrong = [] {
        return Error{"{} takes only the lines 'dream: true' and 'sync: true', or false", vault_choices_file};
    };
    if (!fields.is_null() && !fields.is_map()) throw wrong();
    for (const auto& key : fields.keys())
        if ((key != "dream" && key != "sync") || !fields[key].boolean()) throw wrong();
    return {fields["dream"].boolean().value_or(false), fields["sync"].boolean().value_or(false)};
}

void save_vault_choices(const Workspace& workspace, VaultChoices choices) {
    workspace.write_text(vault_choices_file, fmt::format("dream: {}\nsync: {}\n", choices.dream, choices.sync));
}

}  // namespace reme
