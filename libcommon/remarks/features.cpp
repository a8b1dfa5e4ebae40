#include "remarks/features.hpp"

#include <bit>
#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/people.hpp"

namespace reme {
namespace {

bool is_open_class(Tag tag) {
    return tag <= Tag::verb || tag == Tag::adjective || tag == Tag::number || tag == Tag::time;
}

// People leave out apostrophes, and one name or figure is as good as another.
std::string spelling_of(const Word& word) {
    if (word.tag == Tag::name || word.tag == Tag::code || word.tag == Tag::number)
        return {'#', static_cast<char>(word.tag)};
    auto text = replace_all(replace_all(ascii_lower(word.text), "’", ""), "'", "");
    return text.empty() ? "'" : text;
}

// The small words stand for themselves, and the others for their part of speech.
std::string shape_of(const Word& word, const std::string& spelling) {
    if (!is_open_class(word.tag)) return spelling;
    if (word.tag == Tag::noun && is_role_noun(word.base)) return "#role";
    return {'#', static_cast<char>(word.tag), static_cast<char>(word.tag == Tag::verb ? word.form : Form::base)};
}

class Features {
public:
    explicit Features(Setting setting) : setting_{static_cast<char>(setting)} {}

    void add(char family, std::initializer_list<std::string_view> parts) {
        key_.assign({setting_, family});
        for (const auto part : parts) key_.append(part).push_back(' ');
        hashes_.push_back(static_cast<std::uint32_t>(hash_bytes(key_)));
        if (static_cast<Setting>(setting_) == Setting::reply) return;
        key_[0] = '*';
        hashes_.push_back(static_cast<std::uint32_t>(hash_bytes(key_)));
    }

    std::vector<std::uint32_t> sorted() && {
        std::ranges::sort(hashes_);
        hashes_.erase(std::unique(hashes_.begin(), hashes_.end()), hashes_.end());
        return std::move(hashes_);
    }

private:
    char setting_;
    std::string key_;
    std::vector<std::uint32_t> hashes_;
};

// Chinese words are often cut wrongly.
void add_characters(std::string_view text, Features& features) {
    std::string_view previous = "^";
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        if (!is_han(next_character(text, at))) continue;
        const auto character = text.substr(begin, at - begin);
        features.add('c', {character});
        features.add('c', {previous, character});
        previous = character;
    }
}

}  // namespace

std::vector<std::uint32_t> features_of(const Parsed& sentence, Setting setting) {
    Features features{setting};
    Strings spellings{"^", "^"};
    Strings shapes = spellings;
    for (const auto& word : sentence.words) {
        // A daily note closes each sentence, and it must read the same there.
        if (word.text == "." || word.text == "。") continue;
        spellings.push_back(spelling_of(word));
        shapes.push_back(shape_of(word, spellings.back()));
        if (word.tag == Tag::noun) features.add('n', {std::string{static_cast<char>(word.sort)}});
        if (word.tag == Tag::noun || word.tag == Tag::verb) features.add('w', {word.base});
    }
    spellings.emplace_back("$");
    shapes.emplace_back("$");
    for (std::size_t i = 2; i < spellings.size(); ++i) {
        features.add('w', {spellings[i]});
        features.add('w', {spellings[i - 1], spellings[i]});
        features.add('s', {shapes[i]});
        features.add('s', {shapes[i - 1], shapes[i]});
        features.add('s', {shapes[i - 2], shapes[i - 1], shapes[i]});
        if (i == 3) features.add('w', {"^", spellings[2], spellings[3]});
    }
    features.add('l', {std::to_string(std::bit_width(spellings.size() - 2))});
    features.add('o', {sentence.subject_opener()});
    if (sentence.verb) {
        const Word& verb = sentence.words[*sentence.verb];
        features.add('v', {sentence.subject_opener(), verb.base});
        features.add('v', {sentence.subject_opener(), shape_of(verb, verb.base)});
    }
    add_characters(sentence.text, features);
    return std::move(features).sorted();
}

double feature_value(std::size_t count) { return 1 / std::sqrt(static_cast<double>(count)); }

void normalise(LabelScores& scores, Setting setting) {
    double sum = 0;
    for (std::size_t i = 0; i < scores.size(); ++i)
        sum += scores[i] = occurs_in(static_cast<Label>(i), setting) ? std::exp(scores[i]) : 0;
    for (auto& score : scores) score /= sum;
}

}  // namespace reme
