#include "text/languages.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "text/language_table.hpp"
#include "text/stem.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

constexpr unsigned stop_word_points = 2;  // a letter or an ending gives one
constexpr unsigned likely_points = 2;
constexpr unsigned sure_points = 4;
constexpr unsigned words_per_point = 3;  // with fewer points, they are names in code or in English
constexpr std::size_t shortest_ending = 3;
constexpr std::size_t longest_ending = 7;  // in bytes
constexpr std::size_t shortest_root = 2;

// Of 256 code points each, which is fine enough to part these scripts, but for Armenian and Hebrew.
unsigned script_of(std::string_view word) {
    constexpr char32_t first_greek = 0x370;
    constexpr char32_t first_hebrew = 0x590;
    constexpr char32_t first_arabic = 0x600;
    constexpr char32_t past_tamil = 0xc00;
    std::size_t at = 0;
    const char32_t first = next_character(word, at);
    if (first < first_greek) return 0;
    if (first >= first_hebrew && first < first_arabic) return 1;
    return first >= past_tamil ? 2 : first >> 8;
}

// Each process reads the file, so its entries go by their hashes into one flat array.
class Table {
public:
    enum class Kind : std::uint8_t { word, letter, ending };

    Table() {
        for (const auto line : split_lines(embedded::languages_txt)) {
            const auto fields = split(line, ' ');
            if (fields[0] == "language") names.emplace_back(fields.at(1));
            const Kind kind = fields[0] == "words" ? Kind::word : fields[0] == "letters" ? Kind::letter : Kind::ending;
            for (std::size_t i = 1; i < fields.size() && fields[0] != "language"; ++i) {
                const auto language = Languages::only(static_cast<unsigned>(names.size() - 1));
                const std::uint32_t key = key_of(kind, fields[i]);
                Slot& slot = slots_[place_of(key)];
                slot = {key, slot.languages | language};
                if (kind == Kind::word) by_script.at(script_of(fields[i])) |= language;
            }
        }
    }

    Languages find(Kind kind, std::string_view text) const { return slots_[place_of(key_of(kind, text))].languages; }

    Strings names;
    std::array<Languages, 12> by_script;

private:
    struct Slot {
        std::uint32_t key = 0;
        Languages languages;
    };

    static std::uint32_t key_of(Kind kind, std::string_view text) {
        return static_cast<std::uint32_t>(hash_bytes(text)) + static_cast<std::uint32_t>(kind);
    }

    std::size_t place_of(std::uint32_t key) const {
        std::size_t at = key % slots_.size();
        while (!slots_[at].languages.empty() && slots_[at].key != key) at = (at + 1) % slots_.size();
        return at;
    }

    std::array<Slot, 1 << 13> slots_;
};

const Table& table() {
    static const Table loaded;
    return loaded;
}

}  // namespace

LanguageSigns signs_of(std::string_view word) {
    if (word.empty() || is_digit(word.front())) return {};
    const Table& known = table();
    const unsigned script = script_of(word);
    LanguageSigns signs{.written = known.by_script.at(script),
                        .stop = known.find(Table::Kind::word, word),
                        .is_english_stop = is_stop_term(word)};
    if (script != 0 && !signs.written.empty())
        signs.presumed = Languages::only(static_cast<unsigned>(std::countr_zero(signs.written.bits())));
    for (std::size_t at = 0; at < word.size();)
        if (const std::size_t begin = at; next_character(word, at) >= 0x80)
            signs.hinted |= known.find(Table::Kind::letter, word.substr(begin, at - begin));
    for (std::size_t size = shortest_ending; size <= longest_ending && size + shortest_root <= word.size(); ++size)
        signs.hinted |= known.find(Table::Kind::ending, word.substr(word.size() - size));
    return signs;
}

void LanguageGuess::add(const LanguageSigns& signs) {
    if (signs.written.empty()) return;
    ++words_;
    presumed_ |= signs.presumed;
    if (signs.is_english_stop) english_points_ += stop_word_points;
    signs.stop.for_each([&](unsigned language) { points_[language] += stop_word_points; });
    signs.hinted.for_each([&](unsigned language) { ++points_[language]; });
}

Languages LanguageGuess::leaders(unsigned least_points) const {
    const unsigned best = std::ranges::max(points_);
    Languages found;
    for (unsigned language = 0; language < Languages::most && best >= least_points; ++language)
        if (const unsigned points = points_[language]; points >= least_points && points > english_points_ &&
                                                       points * words_per_point >= words_ && 4 * points >= 3 * best)
            found |= Languages::only(language);
    return found;
}

Languages LanguageGuess::likely() const { return presumed_ | leaders(likely_points); }

Languages LanguageGuess::sure() const { return presumed_ | leaders(sure_points); }

std::string stem_in(unsigned language, std::string_view word) {
    return fold(snowball_stem(table().names.at(language), word));
}

}  // namespace reme
