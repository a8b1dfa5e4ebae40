#include "judge/builtin/mentions.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/people.hpp"
#include "grammar/phrases.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

constexpr std::size_t max_name_pieces = 8;  // words, or Han characters

bool is_ordinary_word(std::string_view word) {
    const auto lower = ascii_lower(word);
    const auto entry = look_up_word(lower);
    return lower == "the" || (entry && entry->classes != "N" && !is_given_name(lower));
}

// The same for the singular and the plural, and for no other form: "operators" is not Operations.
std::string mention_key(std::string_view name) {
    auto words = words_of(name);
    if (words.size() > 1 && words[0] == "the") words.erase(words.begin());
    auto key = join(words, " ");
    if (key.size() > 3 && key.ends_with('s')) key.pop_back();
    return key;
}

}  // namespace

bool is_everyday_word(std::string_view word) {
    const Words words = tag_words("the " + fold(word));
    return words.size() == 2 && words[1].tag != Tag::name &&
           (words[1].everyday || words[1].tag != Tag::noun || words[1].form == Form::s);
}

bool is_capitalised(std::string_view name) {
    const auto words = split(name, ' ');
    return std::all_of(words.begin(), words.end(), [](std::string_view word) {
        std::size_t at = 0;
        return !word.empty() && is_capital(next_character(word, at));
    });
}

void Mentions::add(const std::string& name, const std::string& value) {
    const auto first = name.substr(0, name.find(' '));
    const bool several = first != name && is_capitalised(name);
    if (const auto key = mention_key(name); character_count(key) > 1)
        entries_[key] = {value, several && is_ordinary_word(first), false, first == name && is_everyday_word(name)};
    if (!several || is_ordinary_word(first) || first.size() < 3) return;
    const auto [place, is_new] = entries_.try_emplace(mention_key(first), Entry{value, false, true});
    if (!is_new && place->second.is_short_form && place->second.value != value) place->second.value.clear();
}

const Mentions::Entry* Mentions::entry_for(std::string_view phrase) const {
    const auto found = entries_.find(mention_key(phrase));
    if (found == entries_.end() || found->second.value.empty() || (found->second.needs_capital && is_lower(phrase[0])))
        return nullptr;
    return &found->second;
}

std::string Mentions::lookup(std::string_view phrase) const {
    const Entry* entry = entry_for(phrase);
    return entry != nullptr ? entry->value : "";
}

std::vector<Mentions::Mention> Mentions::find_in(std::string_view text) const {
    // Code, links and addresses are matched only to be passed over.
    static const Pattern piece{replace_all(
        R"(`[^`]*`|\[\[[^\]]*\]\]|\[[^\]]*\]\([^)]*\)|\S+://\S+|[@~./]*[\w.-]+[/@][\w./@-]+|(\p{Han}|LETTER+(?:[-._]LETTER+)*))",
        "LETTER", letter_or_digit)};
    const auto pieces = piece.find_all(text);
    std::vector<Mention> mentions;
    for (std::size_t first = 0; first < pieces.size(); ++first) {
        if (pieces[first][1].empty() || pieces[first][1] == "the") continue;
        const std::size_t begin = begin_in(text, pieces[first][1]);
        for (std::size_t last = std::min(first + max_name_pieces, pieces.size()); last-- > first;) {
            const std::size_t end = end_in(text, pieces[last][0]);
            const Entry* entry =
                ascii_lower(pieces[last][0]) == "the" ? nullptr : entry_for(text.substr(begin, end - begin));
            if (entry == nullptr || (entry->is_everyday && (first == 0 || !is_upper(text[begin])))) continue;
            mentions.push_back({begin, end, entry->value});
            first = last;
            break;
        }
    }
    return mentions;
}

}  // namespace reme
