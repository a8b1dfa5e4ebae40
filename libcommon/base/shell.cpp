#include "base/shell.hpp"

namespace reme {

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char c) { return is_alnum(c) || contains("_-./+:@,", {&c, 1}); };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string{text};
    return "'" + replace_all(text, "'", "'\\''") + "'";
}

Strings shell_words(std::string_view command) {
    Strings words(1);
    char quote = 0;
    for (std::size_t at = 0; at < command.size(); ++at) {
        const char c = command[at];
        if (c == '\\' && quote != '\'' && at + 1 < command.size())
            words.back() += command[++at];
        else if (c == quote)
            quote = 0;
        else if (quote == 0 && (c == '\'' || c == '"'))
            quote = c;
        else if (quote == 0 && is_space(c))
            words.emplace_back();
        else
            words.back() += c;
    }
    std::erase(words, "");
    return words;
}

}  // namespace reme
