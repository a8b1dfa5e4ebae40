#include "model/client_environment.hpp"

#include <unistd.h>
#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/process.hpp"

namespace reme {
namespace {

Strings known_variables(std::string_view own, const std::string& settings_file) {
    const Pattern known{
        std::string{R"(HOME|PATH|USER|LOGNAME|SHELL|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|)"
                    R"(LD_LIBRARY_PATH|(?i:(?:https?|all|no)_proxy)|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS|)"
                    R"((?:NVM|VOLTA|ASDF|MISE|FNM)_\w+|AWS_\w+|AZURE_\w+|DO_NOT_TRACK|REME_\w+|)"}
            .append(own)};
    const auto settings = read_file_if_any(settings_file).value_or("");
    Strings variables;
    for (const auto& name : variable_names()) {
        const auto is_named = [&](const std::string& before) { return contains(settings, before + name); };
        if (known.matches(name) ||
            (name.size() > 3 && std::ranges::any_of(Strings{"$", "${", "= \"", "=\"", "= '"}, is_named)))
            variables.push_back(name + "=" + variable(name.c_str()).value_or(""));
    }
    return variables;
}

// In print mode the client uses a key in the environment even if the user has told it not to.
bool is_declined(const std::string& key) {
    constexpr std::size_t stored_bytes = 20;
    const Value state = read_record_file(resolve_path(variable("CLAUDE_CONFIG_DIR").value_or("~") + "/.claude.json"));
    const Value& answers = state["customApiKeyResponses"];
    const auto end = key.substr(key.size() - std::min(key.size(), stored_bytes));
    return has(answers["rejected"].texts(), end) && !has(answers["approved"].texts(), end);
}

}  // namespace

Strings claude_code_environment() {
    Strings variables = known_variables(
        R"(ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:USE_|SKIP_|CLIENT_|DISABLE_|OAUTH_TOKEN)\w*|DISABLE_\w+|)"
        R"(GOOGLE_\w+|GCLOUD_\w+|CLOUD_ML_REGION|VERTEX_\w+)",
        resolve_path(variable("CLAUDE_CONFIG_DIR").value_or("~/.claude") + "/settings.json"));
    const auto key = variable("ANTHROPIC_API_KEY");
    std::erase_if(variables, [declined = key && is_declined(*key)](const std::string& one) {
        return one.starts_with("CLAUDE_CODE_DISABLE_ATTACHMENTS=") ||
               (declined && one.starts_with("ANTHROPIC_API_KEY="));
    });
    variables.emplace_back("CLAUDE_CODE_DISABLE_ATTACHMENTS=1");  // or an @path in a note would send that file too
    return variables;
}

Strings codex_environment(const std::string& folder) {
    const auto home = resolve_path(variable("CODEX_HOME").value_or("~/.codex"));
    Strings variables = known_variables(R"(OPENAI_\w+|CODEX_(?:HOME|API_KEY|CA_CERTIFICATE))", home + "/config.toml");
    // No setting keeps the AGENTS.md in its home out of the prompt, so it gets a home of links to all the rest.
    Strings names = list_folder(home);
    if (std::erase_if(names, [](const std::string& name) { return name.starts_with("AGENTS."); }) == 0)
        return variables;
    make_folders(folder);
    for (const auto& name : names)
        if (symlink(fmt::format("{}/{}", home, name).c_str(), fmt::format("{}/{}", folder, name).c_str()) != 0)
            throw_errno("link", name);
    std::erase_if(variables, [](const std::string& one) { return one.starts_with("CODEX_HOME="); });
    variables.push_back("CODEX_HOME=" + folder);
    return variables;
}

}  // namespace reme
