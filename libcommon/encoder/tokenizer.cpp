#include "encoder/tokenizer.hpp"

#include <sentencepiece_processor.h>
#include <utf8proc.h>

#include <memory>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

constexpr std::size_t max_word_characters = 100;
constexpr std::size_t max_bytes_per_token = 32;  // the rest of a text would not fit anyway

bool is_between(utf8proc_category_t category, utf8proc_category_t first, utf8proc_category_t last) {
    return category >= first && category <= last;
}

// BERT's words: runs of letters, and each punctuation mark and Han character alone.
Strings split_words(std::string_view text, bool keeps_case) {
    Strings words(1);
    const auto end_word = [&] {
        if (!words.back().empty()) words.emplace_back();
    };
    const auto add = [&](utf8proc_int32_t code) {
        const auto character = static_cast<char32_t>(code);
        const auto category = utf8proc_category(code);
        if (!keeps_case && category == UTF8PROC_CATEGORY_MN) return;
        const bool is_alone =
            character < 0x80 ? !is_alnum(static_cast<char>(character))
                             : is_han(character) || is_between(category, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
        if (is_alone) end_word();
        append_character(words.back(), keeps_case ? character : static_cast<char32_t>(utf8proc_tolower(code)));
        if (is_alone) end_word();
    };
    for (std::size_t at = 0; at < text.size();) {
        const char32_t character = next_character(text, at);
        const auto code = static_cast<utf8proc_int32_t>(character);
        const auto category = utf8proc_category(code);
        if (code == '\t' || code == '\n' || code == '\r' ||
            is_between(category, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP)) {
            end_word();
        } else if (category < UTF8PROC_CATEGORY_CC && character != 0xfffd && character != invalid_character) {
            utf8proc_int32_t parts[8] = {code};
            const auto count = keeps_case || character < 0x80 ? 1
                                                              : utf8proc_decompose_char(code, parts, std::ssize(parts),
                                                                                        UTF8PROC_DECOMPOSE, nullptr);
            std::for_each(parts, parts + std::min(count, std::ssize(parts)), add);
        }
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

class WordPieces {
public:
    WordPieces(std::string_view vocabulary, bool keeps_case) : keeps_case_{keeps_case} {
        const auto pieces = split_lines(vocabulary);
        numbers_.reserve(pieces.size());
        for (std::uint32_t number = 0; number < pieces.size(); ++number) numbers_[trim(pieces[number], "\r")] = number;
        for (const auto* mark : {"[CLS]", "[SEP]", "[UNK]"})
            if (!numbers_.contains(mark)) throw Error{"the model's vocabulary lacks {}", mark};
    }

    Tokens operator()(std::string_view text) const {
        Tokens tokens{numbers_.at("[CLS]")};
        for (const auto& word : split_words(text, keeps_case_))
            if (const std::size_t before = tokens.size(); !add_pieces(word, tokens)) {
                tokens.resize(before);
                tokens.push_back(numbers_.at("[UNK]"));
            }
        tokens.push_back(numbers_.at("[SEP]"));
        return tokens;
    }

private:
    // The longest piece first. False if a part of the word is in none.
    bool add_pieces(std::string_view word, Tokens& tokens) const {
        if (character_count(word) > max_word_characters) return false;
        for (std::string_view mark; !word.empty(); mark = "##") {
            auto piece = std::string{mark}.append(word);
            while (piece.size() > mark.size() && !numbers_.contains(piece)) piece.pop_back();
            if (piece.size() == mark.size()) return false;
            tokens.push_back(numbers_.at(piece));
            word.remove_prefix(piece.size() - mark.size());
        }
        return true;
    }

    std::unordered_map<std::string_view, std::uint32_t> numbers_;
    bool keeps_case_;
};

// Numbered as in XLM-RoBERTa: four marks come first, and the other pieces move up by one.
Tokenizer sentence_pieces(std::string_view model) {
    constexpr std::uint32_t start = 0;
    constexpr std::uint32_t end = 2;
    constexpr std::uint32_t unknown = 3;
    const auto processor = std::make_shared<sentencepiece::SentencePieceProcessor>();
    if (!processor->LoadFromSerializedProto(model).ok()) throw Error{"the model's vocabulary cannot be read"};
    return [=](std::string_view text) {
        Tokens tokens{start};
        for (const int piece : processor->EncodeAsIds(text))
            tokens.push_back(piece == processor->unk_id() ? unknown : static_cast<std::uint32_t>(piece) + 1);
        tokens.push_back(end);
        return tokens;
    };
}

}  // namespace

Tokenizer tokenizer_for(const Weights& weights) {
    const std::string_view vocabulary{weights.vocabulary.data(), weights.vocabulary.size()};
    const Vocabulary kind = weights.shape.vocabulary;
    Tokenizer all_of = kind == Vocabulary::sentence_pieces
                           ? sentence_pieces(vocabulary)
                           : WordPieces{vocabulary, kind == Vocabulary::cased_word_pieces};
    return [all_of = std::move(all_of), most = std::size_t{weights.shape.max_tokens},
            known = weights.words.scales.size()](std::string_view text) {
        Tokens tokens = all_of(text.substr(0, most * max_bytes_per_token));
        if (tokens.size() > most)
            tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(most) - 1, tokens.end() - 1);
        if (std::ranges::max(tokens) >= known) throw Error{"the model's vocabulary is larger than its weights"};
        return tokens;
    };
}

}  // namespace reme
