#include "capture/echoes.hpp"

#include <algorithm>

#include "statements/paraphrase.hpp"
#include "statements/statement.hpp"
#include "text/figures.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

constexpr std::size_t notes_asked = 3;

bool only_repeats(std::string_view sentence, const Strings& words, std::string_view known) {
    const Strings known_words = words_of(known);
    const auto shared = std::ranges::count_if(known_words, [&](const std::string& word) { return has(words, word); });
    if (3 * static_cast<std::size_t>(shared) < std::min(words.size(), known_words.size())) return false;
    const Strings figures = figures_in(known);
    const auto is_known = [&](const std::string& figure) { return has(figures, figure); };
    // An answer may wrap the fact in a few words of its own.
    return KeyTerms{sentence}.are_in(terms_of(known)) ||
           (words.size() <= known_words.size() + 8 && KeyTerms{known}.are_in(terms_of(sentence)) &&
            std::ranges::all_of(figures_in(sentence), is_known));
}

bool is_echo(std::string_view sentence, NearestNotes& notes, const Workspace& workspace) {
    const Strings words = words_of(sentence);
    for (const auto& [path, lines] : notes.find(sentence, notes_asked, std::nullopt)) {
        const auto text = workspace.read_text(path).value_or("");
        for (const auto line : split_lines(line_range(text, lines.first, lines.last))) {
            const auto speech = leading_speaker(line);
            const auto said = line.starts_with('#') ? "" : spoken_form(speech ? speech->text : line);
            for (const auto known : sentences_of_line(said))
                if (only_repeats(sentence, words, known)) return true;
        }
    }
    return false;
}

}  // namespace

void drop_echoes(WriteUp& write_up, NearestNotes& notes, const Workspace& workspace) {
    for (auto& [speaker, text] : write_up.lines) {
        if (speaker != Speaker{Role::assistant, {}}) continue;
        std::string kept;
        for (const auto sentence : sentences_of_line(text))
            if (!is_echo(sentence, notes, workspace)) kept += sentence;
        text = trim(kept);
    }
    std::erase_if(write_up.lines, [](const NoteLine& line) { return line.text.empty(); });
}

}  // namespace reme
