#include "grammar/lexicon.hpp"

#include "base/text.hpp"
#include "grammar/lexicon_text.hpp"

namespace reme {
namespace {

// The fields of the word's line, or none.
std::vector<std::string_view> fields_of(std::string_view word) {
    for (std::string_view range = embedded::lexicon_txt; !range.empty();) {
        const auto begin = range.substr(0, range.size() / 2).rfind('\n') + 1;
        const auto end = range.find('\n', begin);
        const auto line = range.substr(begin, end - begin);
        const auto key = line.substr(0, line.find('\t'));
        if (key == word) return split(line, '\t');
        range = key < word ? range.substr(end + 1) : range.substr(0, begin);
    }
    return {};
}

}  // namespace

std::optional<LexiconEntry> look_up_word(std::string_view word) {
    const auto fields = fields_of(word);
    if (fields.empty() || fields[1] == "=") return std::nullopt;
    return LexiconEntry{fields[1], static_cast<Sort>(fields[2][0]), parse_integer(fields[3]).value_or(0)};
}

std::string_view irregular_base(std::string_view word, char word_class) {
    const auto fields = fields_of(std::string{word} + '=' + word_class);
    return fields.empty() ? std::string_view{} : fields[2];
}

}  // namespace reme
