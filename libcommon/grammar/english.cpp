#include "grammar/english.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/people.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

constexpr std::int64_t everyday_count = 60;

std::optional<Tag> closed_class_of(std::string_view word) {
    static const std::pair<Tag, WordSet> classes[] = {
        {Tag::pronoun,
         WordSet{"i you he she it we they me him us them who whom which what there everyone everybody someone somebody "
                 "anyone anybody nobody everything something anything nothing myself yourself himself herself itself "
                 "ourselves themselves mine yours ours theirs im ive u ya"}},
        {Tag::determiner, WordSet{"a an the this that these those some any each every no all both another such either "
                                  "neither several many much few more most other"}},
        {Tag::possessive, WordSet{"my your his her its our their whose"}},
        {Tag::auxiliary,
         WordSet{
             "am is are was were be been being have has had do does did will would shall should can could may might "
             "must cannot 'm 're 've 'll 'd isn't aren't wasn't weren't haven't hasn't hadn't don't doesn't didn't "
             "won't wouldn't shouldn't can't couldn't mustn't dont doesnt didnt cant wont isnt thats whats gonna"}},
        {Tag::preposition,
         WordSet{"of in on at to for from with without by about into onto over under above below between among through "
                 "during before after against across around toward towards per via within upon off up down out than as "
                 "like unlike except near behind inside outside until till"}},
        {Tag::conjunction, WordSet{"and or but so because since if unless while whereas although though when whenever "
                                   "where whether how why then nor cause"}},
        {Tag::adverb, WordSet{"not never always also just only still even really very too now again already yet here "
                              "please pls ever often well quite almost maybe perhaps anymore ago away back instead"}},
        {Tag::time, WordSet{"today yesterday tomorrow tonight monday tuesday wednesday thursday friday saturday sunday "
                            "mondays tuesdays wednesdays thursdays fridays saturdays sundays january february april "
                            "june july august september october november december"}},
        {Tag::number, WordSet{"two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty "
                              "fifty sixty hundred thousand million billion"}},
        {Tag::other,
         WordSet{
             "oh ok okay yes yeah yep yup nope hi hey hello wow lol haha btw fyi um hmm ugh else others whatever whichever whoever anymore gotta wanna tho whoa yay woohoo thanks one "
             "ones etc"}}};
    for (const auto& [tag, words] : classes)
        if (words.contains(word)) return tag;
    return std::nullopt;
}

// What a word can be, before its neighbours are heard.
struct Readings {
    std::string noun;  // the base form, if it can be one
    std::string verb;
    Form verb_form = Form::base;
    bool adjective = false;
    bool adverb = false;
    char likeliest = 0;
    std::optional<LexiconEntry> entry;

    bool known() const { return likeliest != 0; }
};

bool has_class(std::string_view base, char word_class) {
    const auto entry = look_up_word(base);
    return entry && entry->classes.find(word_class) != std::string_view::npos;
}

std::string base_without(const std::string& word, std::string_view suffix, char word_class) {
    if (!word.ends_with(suffix) || word.size() < suffix.size() + 2 || word.ends_with("ss")) return {};
    const auto stem = word.substr(0, word.size() - suffix.size());
    const auto shorter = stem.substr(0, stem.size() - 1);
    const bool plural = suffix == "s";
    for (const auto& base : {plural ? stem : stem + "e", plural && stem.ends_with('e') ? shorter : stem,
                             stem.ends_with("ie") ? stem.substr(0, stem.size() - 2) + "y" : std::string{},
                             stem.ends_with('i') ? shorter + "y" : std::string{},
                             !plural && shorter.ends_with(stem.back()) ? shorter : std::string{}})
        if ((base.size() > 2 || word_class == 'v') && has_class(base, word_class)) return base;
    return {};
}

Readings readings_of(const std::string& word) {
    Readings readings;
    readings.entry = look_up_word(word);
    const auto classes = readings.entry ? readings.entry->classes : "";
    readings.adjective = contains(classes, "a");
    readings.adverb = contains(classes, "r");
    if (!classes.empty() && classes[0] != 'N') readings.likeliest = classes[0];

    readings.noun = irregular_base(word, 'n');
    if (readings.noun.empty()) readings.noun = base_without(word, "s", 'n');
    if (contains(classes, "n") && (readings.noun.empty() || word.ends_with("us") || word == "data" || word == "news"))
        readings.noun = word;

    readings.verb = irregular_base(word, 'v');
    if (!readings.verb.empty() && readings.verb != word)
        readings.verb_form = word.ends_with("ing") ? Form::ing : word.ends_with('s') ? Form::s : Form::past;
    else if (contains(classes, "v"))
        readings.verb = word;
    for (const auto& [suffix, form] : {std::pair{"s", Form::s}, {"ed", Form::past}, {"ing", Form::ing}})
        if (readings.verb.empty() && !(readings.verb = base_without(word, suffix, 'v')).empty())
            readings.verb_form = form;

    if (readings.verb_form == Form::past || readings.verb_form == Form::ing) {
        readings.likeliest = 'v';
    } else if (const auto& base = readings.noun.empty() ? readings.verb : readings.noun;
               !base.empty() && base != word) {
        const auto base_entry = look_up_word(base);
        const bool verb_first = base_entry && base_entry->classes.find('v') < base_entry->classes.find('n');
        readings.likeliest = readings.noun.empty() || (verb_first && !readings.verb.empty()) ? 'v' : 'n';
    }
    if (const auto entry = look_up_word(readings.noun.empty() ? readings.verb : readings.noun)) readings.entry = entry;
    return readings;
}

bool starts_with_capital(std::string_view text) {
    std::size_t at = 0;
    return is_capital(next_character(text, at));
}

// The tags that spelling alone settles.
std::optional<Tag> tag_by_shape(const Word& word) {
    const std::string& text = word.text;
    if (text.size() > 1 && text[0] == '`') return Tag::code;
    if (text.starts_with("《") && text.size() > 6) return Tag::name;
    const auto bare = trim(word.base, "$€£¥~-.");
    if (!bare.empty() && is_digit(bare[0]))
        return contains(bare, "-") && is_alpha(bare.back()) ? Tag::adjective : Tag::number;
    std::size_t at = 0;
    if (!is_word_character(next_character(text, at)) && at == text.size()) return Tag::mark;
    if (word.base == "'s") return Tag::possessive;
    if (const auto tag = closed_class_of(word.base); tag && text != "US" && text != "IT") return tag;
    const bool humped = is_lower(text[0]) && std::any_of(text.begin(), text.end(), is_upper);
    if (text.find_first_of("_./=@(") != std::string::npos || text[0] == '-' || humped) return Tag::code;
    return std::nullopt;
}

class Tagger {
public:
    Tagger(Words& words, const KnownNames& names)
        : words_{words}, names_{names}, readings_(words.size()), open_(words.size()) {}

    void run() {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            std::size_t at = 0;
            if (is_han(next_character(words_[i].text, at))) {
                in_chinese_ = true;
            } else if (const auto tag = tag_by_shape(words_[i])) {
                words_[i].tag = *tag;
            } else {
                open_[i] = true;
                readings_[i] = readings_of(words_[i].base);
            }
        }
        for (std::size_t i = 0; i < words_.size(); ++i) {
            if (open_[i])
                settle(i);
            else
                reconsider(i);
            const Word& word = words_[i];
            if (word.is_finite() && base_at(i - 1) != "to") clause_has_verb_ = true;
            if (word.tag == Tag::conjunction || (word.tag == Tag::mark && word.text != "\"") || word.base == "that" ||
                word.base == "who" || word.base == "which")
                clause_has_verb_ = false;
        }
    }

private:
    Tag tag_at(std::size_t i) const { return i < words_.size() ? words_[i].tag : Tag::mark; }
    std::string_view base_at(std::size_t i) const { return i < words_.size() ? words_[i].base : std::string_view{}; }
    bool is_open(std::size_t i) const { return i < words_.size() && open_[i]; }

    bool starts_sentence(std::size_t i) const {
        return i == 0 || (tag_at(i - 1) == Tag::mark && base_at(i - 1) != "," && base_at(i - 1) != "&" &&
                          !(base_at(i - 1) == "\"" && i > 1));
    }

    std::size_t before_adverbs(std::size_t i) const {
        do --i;
        while (tag_at(i) == Tag::adverb);
        return i;
    }

    // Whether the word, still untagged, is very likely the verb of a subject just before it.
    bool is_sure_verb(std::size_t i, bool plural_subject) const {
        while (i < words_.size() && !open_[i] && tag_at(i) == Tag::adverb) ++i;
        if (!is_open(i)) return tag_at(i) == Tag::auxiliary;
        const Readings& readings = readings_[i];
        if (readings.verb.empty() || readings.likeliest != 'v' || starts_with_capital(words_[i].text)) return false;
        return readings.verb_form == Form::past || readings.verb_form == (plural_subject ? Form::base : Form::s);
    }

    // Closed words that are sometimes something else.
    void reconsider(std::size_t i) {
        Word& word = words_[i];
        const Tag before = tag_at(before_adverbs(i));
        if (word.base == "'s" &&
            (before != Tag::noun && before != Tag::name && before != Tag::code && before != Tag::time))
            word.tag = Tag::auxiliary;
        if (word.base == "'s" && !is_open(i + 1) && tag_at(i + 1) != Tag::number && tag_at(i + 1) != Tag::code)
            word.tag = Tag::auxiliary;
        if (word.base == "'s" && base_at(i - 1) == "name") word.tag = Tag::auxiliary;
        if (word.base == "like" && (before == Tag::pronoun || base_at(i - 1).ends_with("n't"))) word.tag = Tag::verb;
        if (word.base == "cause" && before == Tag::determiner) word.tag = Tag::noun;
        if (word.base == "cause" && before == Tag::noun) word.tag = Tag::noun;
        if (word.text == "May" && i > 0) word.tag = Tag::time;
        if (word.text == "The" && !starts_sentence(i) && is_open(i + 1) && starts_with_capital(words_[i + 1].text))
            word.tag = Tag::name;
        if (word.tag == Tag::determiner && i == 0 && is_sure_verb(i + 1, false)) word.tag = Tag::pronoun;
    }

    bool is_name(std::size_t i) const {
        static const WordSet generic{
            "api apis cpu gpu ram url urls http https json yaml sql css html ui ux cli sdk ide "
            "pr prs ci cd id ids db os pdf csv tv faq asap oom tls ssl dns vpn eta qa apk utc "
            "am pm mb gb kb tb omg todo wip"};
        const Word& word = words_[i];
        const Readings& readings = readings_[i];
        if (!starts_with_capital(word.text)) return !readings.known() && names_.contains(word.base);
        if (generic.contains(word.base)) return false;
        const bool inner_capital = std::any_of(word.text.begin() + 1, word.text.end(), is_upper);
        const bool shouted =
            word.text.size() > 4 && readings.known() && std::none_of(word.text.begin(), word.text.end(), is_lower);
        if (shouted) return false;
        if (inner_capital) return true;
        if (readings.adjective && readings.entry && contains(readings.entry->classes, "N")) return false;  // Peruvian
        if (!starts_sentence(i) || names_.contains(word.base) || is_given_name(word.base)) return true;
        const bool exclaimed = base_at(i + 1) == "!" || (base_at(i + 1) == "," && tag_at(i + 2) != Tag::determiner &&
                                                         tag_at(i + 2) != Tag::possessive);
        if (!readings.known())
            return !exclaimed && !contains(word.base, "-") && !word.base.ends_with("ly") &&
                   !(word.base.size() > 6 && (word.base.ends_with("ing") || word.base.ends_with("ed")));
        const bool before_name =
            is_open(i + 1) && starts_with_capital(words_[i + 1].text) && !is_given_name(base_at(i + 1));
        return before_name && readings.likeliest != 'v' && readings.likeliest != 'r' && is_sure_verb(i + 2, false) &&
               (readings_[i + 1].known() || !names_.contains(base_at(i + 1)) || readings.likeliest == 'n');
    }

    Tag verb_or_noun(std::size_t i) const {
        const Readings& readings = readings_[i];
        const Form form = readings.verb_form;
        const std::size_t previous = before_adverbs(i);
        const Tag before = tag_at(previous);
        const bool participle = form == Form::past || form == Form::ing;
        const bool plural = !readings.noun.empty() && readings.noun != words_[i].base;
        const bool before_verb = is_sure_verb(i + 1, plural);
        const Tag nominal = !readings.noun.empty() && (form != Form::past) && (readings.likeliest != 'a' || before_verb)
                                ? Tag::noun
                            : readings.adjective || participle ? Tag::adjective
                                                               : Tag::noun;
        const Tag likeliest = readings.likeliest == 'v' ? Tag::verb : nominal;
        switch (before) {
            case Tag::determiner:
            case Tag::possessive:
            case Tag::adjective:
            case Tag::number:
                if (form == Form::ing && !is_open(i + 1)) return Tag::noun;
                return before == Tag::number && !clause_has_verb_ && form == Form::past ? Tag::verb : nominal;
            case Tag::preposition:
                if (base_at(previous) == "to") return form == Form::base ? likeliest : nominal;
                return form == Form::ing && readings.noun.empty() ? Tag::verb : nominal;
            case Tag::pronoun: return clause_has_verb_ && !participle ? likeliest : Tag::verb;
            case Tag::auxiliary: {
                static const WordSet linking{"am is are was were be been 'm 're 's have has had 've"};
                return participle || !linking.contains(base_at(previous)) ? Tag::verb : nominal;
            }
            case Tag::noun:
            case Tag::name:
            case Tag::code:
            case Tag::time: {
                const bool plural_subject =
                    words_[previous].form == Form::s || (base_at(previous - 1) == "and" && previous < 4);
                const bool agrees = form == Form::past || form == (plural_subject ? Form::base : Form::s) ||
                                    (form == Form::base && (words_[i].base == "put" || words_[i].base == "cut"));
                if (form == Form::ing) return readings.noun.empty() ? Tag::verb : Tag::noun;
                if (form == Form::past || (readings.noun.empty() && !readings.adjective && !before_verb))
                    return Tag::verb;
                return agrees && !clause_has_verb_ && !(before_verb && !readings.noun.empty()) && base_at(i + 1) != "of"
                           ? Tag::verb
                           : nominal;
            }
            case Tag::verb: return participle && (readings.noun.empty() || !is_open(i + 1)) ? Tag::verb : nominal;
            default: {  // the start of a clause: an order, or its subject
                const Tag next = is_open(i + 1) ? Tag::other : tag_at(i + 1);
                if (next == Tag::determiner || next == Tag::possessive || next == Tag::pronoun) return Tag::verb;
                if ((before_verb || (form == Form::s && is_sure_verb(i + 1, true))) && form != Form::past)
                    return Tag::noun;
                if (form == Form::ing && !readings.noun.empty() && is_sure_verb(i + 2, false)) return Tag::noun;
                if (next == Tag::code && form == Form::base) return Tag::verb;
                const bool heads_subject = is_open(i + 1) && !readings_[i + 1].noun.empty() && !readings.noun.empty() &&
                                           is_sure_verb(i + 2, readings_[i + 1].noun != base_at(i + 1));
                return heads_subject || (form == Form::s && i == 0) ? nominal : likeliest;
            }
        }
    }

    Tag open_tag(std::size_t i) const {
        const Readings& readings = readings_[i];
        const std::string& base = words_[i].base;
        if (base == "march" && words_[i].text[0] == 'M') return Tag::time;
        if (is_name(i)) return Tag::name;
        if (in_chinese_) return readings.known() ? Tag::noun : Tag::code;
        if (!readings.known()) {
            if (contains(base, "-")) {
                const auto last = readings_of(base.substr(base.rfind('-') + 1));
                return last.likeliest == 'a' || last.verb_form == Form::past ? Tag::adjective : Tag::noun;
            }
            if (base.size() > 5 && (base.ends_with("ed") || base.ends_with("ing"))) return Tag::verb;
            const bool subject_before = i > 0 && words_[i - 1].is_nominal() && !clause_has_verb_;
            if (base.ends_with('s') && subject_before && tag_at(i + 1) == Tag::determiner) return Tag::verb;
            return base.ends_with("ly") ? Tag::adverb : Tag::noun;
        }
        if (readings.likeliest == 'r') return Tag::adverb;
        if (!readings.verb.empty()) return verb_or_noun(i);
        if (readings.noun.empty()) return readings.adjective ? Tag::adjective : Tag::adverb;
        return readings.likeliest == 'a' && !is_sure_verb(i + 1, false) ? Tag::adjective : Tag::noun;
    }

    void settle(std::size_t i) {
        Word& word = words_[i];
        const Readings& readings = readings_[i];
        word.tag = open_tag(i);
        if (readings.entry) {
            word.sort = word.tag == Tag::name && readings.known() ? Sort::unknown : readings.entry->sort;
            word.everyday = readings.known() && readings.entry->count >= everyday_count;
        }
        if (word.tag == Tag::verb && readings.verb.empty()) {
            word.form = word.base.ends_with("ing") ? Form::ing : word.base.ends_with('s') ? Form::s : Form::past;
        } else if (word.tag == Tag::verb) {
            word.base = readings.verb;
            word.form = readings.verb_form;
        } else if (word.tag == Tag::noun && !readings.noun.empty() && readings.noun != word.base) {
            word.base = readings.noun;
            word.form = Form::s;
        }
        if (word.tag == Tag::noun && readings.verb_form == Form::s) word.form = Form::s;
        if (word.tag == Tag::noun && readings.verb_form == Form::ing) word.everyday = false;
    }

    Words& words_;
    const KnownNames& names_;
    std::vector<Readings> readings_;
    std::vector<bool> open_;  // its tag depends on its neighbours
    bool in_chinese_ = false;
    bool clause_has_verb_ = false;
};

}  // namespace

bool is_english_word(const std::string& word) { return closed_class_of(word) || readings_of(word).known(); }

void tag_english_words(Words& words, const KnownNames& names) { Tagger{words, names}.run(); }

}  // namespace reme
