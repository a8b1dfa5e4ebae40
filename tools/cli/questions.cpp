#include "cli/questions.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>

#include "base/platform.hpp"
#include "base/process.hpp"
#include "cli/sibling.hpp"
#include "config/models.hpp"
#include "vectors/catalogue.hpp"
#include "vectors/local_model.hpp"

namespace reme {

bool can_ask(const Tool& tool) {
    return !tool.arguments.json && !tool.arguments.quiet && isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0;
}

std::optional<std::string> ask_user(const std::string& prompt) {
    finish_output();
    std::fputs(prompt.c_str(), stderr);
    std::array<char, 80> line{};
    if (std::fgets(line.data(), line.size(), stdin) == nullptr) return std::nullopt;
    return ascii_lower(trim(line.data()));
}

void offer_embedding_model(const Tool& tool, const std::string& workspace_root) {
    if (!can_ask(tool) || exists(local_model_file()) || read_embedding_settings(tool.config)) return;
    const auto answer = ask_user(
        fmt::format("A small model on this machine lets a search find notes that are in other words than the query.\n"
                    "Download it from Hugging Face ({} MB, for English)? [y/N] ",
                    pinned_models().front().megabytes()));
    if (answer != "y" && answer != "yes")
        return tool.say("to get it later: reme-model fetch, or for other languages reme-model fetch multilingual");
    Strings command = configuration_flags(tool);
    command.insert(command.begin(), {sibling_program("reme-model"), "fetch", "--workspace=" + workspace_root});
    become(command);
}

}  // namespace reme
