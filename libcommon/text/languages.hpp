#pragma once
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

// The languages of languages.txt: all that Snowball stems, but English. Each has its stop words there, and the letters
// and endings by which a short text in it is known. A change to that file needs a new index_format.

namespace reme {

// A set of them, by their places in that file.
class Languages {
public:
    static constexpr unsigned most = 32;

    constexpr Languages() = default;
    constexpr explicit Languages(std::uint32_t bits) : bits_{bits} {}
    static constexpr Languages only(unsigned number) { return Languages{1U << number}; }

    std::uint32_t bits() const { return bits_; }
    bool empty() const { return bits_ == 0; }
    Languages operator&(Languages other) const { return Languages{bits_ & other.bits_}; }
    Languages operator|(Languages other) const { return Languages{bits_ | other.bits_}; }
    Languages& operator|=(Languages other) { return *this = *this | other; }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t rest = bits_; rest != 0; rest &= rest - 1)
            visit(static_cast<unsigned>(std::countr_zero(rest)));
    }

private:
    std::uint32_t bits_ = 0;
};

// What one word, in lower case, says of the language around it.
struct LanguageSigns {
    Languages written;   // that are written in its script
    Languages stop;      // whose stop word it is
    Languages hinted;    // by a letter or by its ending
    Languages presumed;  // by its script alone, which is not Latin
    bool is_english_stop = false;
};

LanguageSigns signs_of(std::string_view word);

// Weighs the signs of a text's distinct words.
class LanguageGuess {
public:
    void add(const LanguageSigns& signs);

    // To stem it in. A wrong one does little harm, so close rivals are all given.
    Languages likely() const;

    // To drop the stop words of: "die" and "os" are English words too.
    Languages sure() const;

    bool is_english() const { return english_points_ > 0 && leaders(1).empty(); }

private:
    Languages leaders(unsigned least_points) const;

    std::array<unsigned, Languages::most> points_{};
    unsigned english_points_ = 0;
    unsigned words_ = 0;
    Languages presumed_;
};

// The folded Snowball stem of a word in lower case.
std::string stem_in(unsigned language, std::string_view word);

}  // namespace reme
