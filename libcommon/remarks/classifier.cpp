#include "remarks/classifier.hpp"

#include <numeric>
#include <ranges>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/english.hpp"
#include "remarks/weight_rows.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

// Empty if the feature has none.
std::string_view weights_of(std::uint32_t feature) {
    const std::string_view rows = embedded::weights_bin;
    const auto feature_at = [&](std::size_t row) {
        std::uint32_t hash = 0;
        for (const char byte : rows.substr(row * row_bytes, 4)) hash = hash << 8U | static_cast<unsigned char>(byte);
        return hash;
    };
    std::size_t first = 0;
    for (std::size_t end = rows.size() / row_bytes; first < end;) {
        const std::size_t middle = std::midpoint(first, end);
        const auto found = feature_at(middle);
        if (found == feature) return rows.substr(middle * row_bytes + 4, label_names.size());
        found < feature ? first = middle + 1 : end = middle;
    }
    return {};
}

}  // namespace

Odds::Odds(const Parsed& sentence, Setting setting) {
    const auto features = features_of(sentence, setting);
    for (const auto feature : features) {
        const auto weights = weights_of(feature);
        for (std::size_t i = 0; i < weights.size(); ++i) scores_[i] += static_cast<signed char>(weights[i]);
    }
    for (auto& score : scores_) score *= weight_unit * feature_value(features.size());
    normalise(scores_, setting);
}

double Odds::of_lasting() const {
    return std::accumulate(scores_.begin(), scores_.begin() + static_cast<int>(Label::plan) + 1, 0.0);
}

Label Odds::likeliest_up_to(Label last) const {
    return static_cast<Label>(std::max_element(scores_.begin(), scores_.begin() + static_cast<int>(last) + 1) -
                              scores_.begin());
}

bool is_foreign(const Parsed& sentence) {
    // Capitals would let German nouns pass for names.
    static const WordSet small_words{
        "mein meine meinem meiner ich wir und ist nicht das ein eine mit für auf je les est une el los que una não"};
    int known = 0;
    int unknown = 0;
    bool has_kana = false;
    for (const auto& word : sentence.words) {
        if (word.tag == Tag::number || word.tag == Tag::mark || (word.tag == Tag::code && is_ascii(word.text[0])))
            continue;
        std::size_t at = 0;
        const char32_t first = next_character(word.text, at);
        has_kana = has_kana || (is_unspaced(first) && !is_han(first));
        if (is_han(first))
            ++known;
        else if (small_words.contains(ascii_lower(word.text)) && (is_lower(word.text[0]) || word.begin == 0))
            unknown += 3;
        else if (is_unspaced(first))  // a run of kana or Thai is many words
            unknown += static_cast<int>(character_count(word.text));
        else if (word.tag != Tag::name && !contains(word.base, "-"))
            ++(word.sort != Sort::unknown || word.base.starts_with('\'') || is_english_word(word.base) ? known
                                                                                                       : unknown);
    }
    return has_kana ? 2 * unknown >= known : unknown >= 3 && unknown > known && !is_chinese(sentence.text);
}

}  // namespace reme
