#include "grammar/classify.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "grammar/people.hpp"
#include "text/sentences.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

using Kind = Remark::Kind;

// What makes a sentence say something in particular.
struct Substance {
    int names = 0;
    int figures = 0;
    int identifiers = 0;
    int days = 0;    // weekdays and months
    int things = 0;  // that one can point at
    int kin = 0;
    int jargon = 0;  // nouns that no dictionary has
    int phrases = 0;
    int specific_phrases = 0;

    int hard() const { return names + figures + identifiers + days; }
};

// A doubt about a side clause leaves the main one standing.
bool is_guess(std::string_view text) {
    const auto clauses = split_clauses(text);
    const std::size_t main = clauses.size() > 1 && clauses[0].size() < 16 ? 1 : 0;
    return has_cue(clauses[0], Cue::hedge) || has_cue(clauses[main], Cue::hedge) ||
           (clauses.back().size() < 16 && has_cue(clauses.back(), Cue::hedge));
}

Substance substance_of(const Parsed& sentence) {
    Substance substance;
    const Words& words = sentence.words;
    for (const auto& word : words) {
        substance.figures += word.tag == Tag::number;
        substance.identifiers += word.tag == Tag::code;
        substance.days += word.tag == Tag::time && !has_cue(word.text, Cue::relative) && word.base != "现在";
        substance.kin += is_kin_noun(word.base);
        substance.jargon +=
            word.tag == Tag::noun && word.sort == Sort::unknown && is_ascii(word.text[0]) && word.text.size() > 2;
    }
    for (const auto& phrase : sentence.phrases) {
        const Sort sort = words[phrase.last].sort;
        // A name set off by a comma at either end is only who is spoken to.
        const bool vocative = phrase.first > 0 && words[phrase.first - 1].text == "," && phrase.first == phrase.last &&
                              phrase.last + 2 >= words.size();
        substance.names += phrase.is_name && !vocative;
        substance.phrases += !vocative;
        substance.specific_phrases += phrase.specific && !vocative;
        substance.things += !phrase.is_name && (sort == Sort::thing || sort == Sort::living || sort == Sort::food ||
                                                sort == Sort::substance || (sort == Sort::unknown && phrase.specific));
    }
    return substance;
}

// "I love it" and "I like how you put that" are reactions; "I love hiking" is a taste.
bool names_its_object(const Parsed& sentence) {
    static const WordSet verbs{"like love enjoy hate dislike prefer"};
    static const WordSet pointers{"it that this those these them how what when your you the him her"};
    const Words& words = sentence.words;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i].base == "prefer") return !sentence.phrases.empty() || words.size() > 5;
        const bool fan_of = words[i].base == "of" && i > 0 && words[i - 1].base == "fan";
        if ((verbs.contains(words[i].base) || fan_of) && pointers.contains(words[i + 1].base)) return false;
        if ((words[i].base == "always" || words[i].base == "never") && words[i + 1].form == Form::past) return false;
        const bool is_habit = words[i].base == "always" || words[i].base == "never";
        if (is_habit && i + 2 < words.size() && pointers.contains(words[i + 2].base) && words.size() <= i + 4 &&
            sentence.phrases.empty())
            return false;
    }
    return !sentence.phrases.empty() || words.size() > 3;
}

bool is_preference(const Parsed& sentence, const Turn& turn, const Substance& substance) {
    const std::string& text = sentence.text;
    if (has_cue(text, Cue::passing)) return false;
    // Between people, "never give up" is encouragement.
    if (has_cue(text, Cue::rule) && sentence.words.size() > 3 && !has_cue(text, Cue::feeling) && substance.phrases > 0)
        return !turn.by_assistant && (!turn.among_people || substance.identifiers + substance.things > 0);
    if (!has_cue(text, Cue::taste) || !names_its_object(sentence)) return false;
    return !turn.among_people || (!has_cue(text, Cue::addressed) && substance.things + substance.names > 0) ||
           contains(text, "prefer");
}

// "I made this", "I chose them": what is meant was in the room, or in another sentence.
bool points_elsewhere(const Parsed& sentence) {
    static const WordSet pointers{"it them this that these those"};
    const Words& words = sentence.words;
    const auto verb = std::find_if(words.begin(), words.end(), [](const Word& word) { return word.tag == Tag::verb; });
    return verb != words.end() && verb + 1 != words.end() && pointers.contains(verb[1].base) &&
           !has_cue(sentence.text, Cue::relative);
}

bool is_personal(const Parsed& sentence, const Substance& substance) {
    if (points_elsewhere(sentence)) return false;
    const std::string& text = sentence.text;
    if (substance.identifiers > 0 || has_cue(text, Cue::addressed) || has_cue(text, Cue::feeling)) return false;
    const bool dated = has_cue(text, Cue::relative) || substance.days > 0;
    const bool of_life = has_cue(text, Cue::life);
    const bool states = !sentence.is_past() && sentence.verb && sentence.words[*sentence.verb].base != "'ll";
    const int weight = 2 * std::min(substance.names, 1) + std::min(substance.figures, 1) +
                       std::min(substance.things, 1) + std::min(substance.kin, 1) + dated + (of_life ? 2 : 0);
    if (of_life && states && sentence.words.size() <= 12 && substance.phrases + substance.figures > 0) return true;
    // Who is who, and how a relative is.
    const bool of_relative =
        sentence.verb && *sentence.verb > 0 && is_role_noun(sentence.words[*sentence.verb - 1].base);
    if (of_relative && states && substance.names + substance.things + substance.figures > 0 &&
        sentence.words.size() <= 20)
        return true;
    if (has_cue(text, Cue::change) && substance.names > 0 && (of_life || is_chinese(text))) return true;
    return weight >= 3 && (of_life || substance.kin > 0 || (dated && substance.things > 0 && sentence.is_past()));
}

bool is_fact(const Parsed& sentence, const Turn& turn, const Substance& substance) {
    static const WordSet pointers{"this that these those there what you your 这 那 你"};
    const std::string& text = sentence.text;
    // Chinese leaves out subjects and "is" freely, so there the data must speak.
    if (is_chinese(text) && !has_cue(text, Cue::feeling) && !has_cue(text, Cue::addressed) &&
        substance.specific_phrases > 0 &&
        (substance.figures + substance.identifiers + substance.days > 0 || substance.hard() > 1) &&
        sentence.words.size() > 4 && sentence.words[0].tag != Tag::verb && !has_cue(text, Cue::plan) &&
        !contains(text, "要"))
        return true;
    if (!sentence.verb || sentence.subject_opener().empty() || pointers.contains(sentence.subject_opener()))
        return false;
    if (has_cue(text, Cue::feeling) || (turn.among_people && has_cue(text, Cue::addressed))) return false;
    static const WordSet people{"he she 他 她"};
    if (people.contains(sentence.subject_opener()))
        return substance.specific_phrases + substance.hard() > 0 && (!sentence.is_past() || substance.hard() > 0);
    const auto subjects = sentence.subject_phrases();
    const bool named_subject = !subjects.empty() && sentence.words[subjects[0].last].tag != Tag::noun;
    if (named_subject)
        return substance.phrases > 1 || substance.hard() > 1 || has_cue(text, Cue::life) ||
               has_cue(text, Cue::obligation);
    if (sentence.is_past() && !has_cue(text, Cue::change))
        return substance.names > 0 && substance.hard() > 1 && !turn.among_people;
    if (substance.hard() > 0)
        return substance.hard() + substance.specific_phrases > 1 || (!subjects.empty() && substance.figures > 0);
    if (turn.among_people || is_chinese(text)) return false;
    if (substance.phrases > 1 && (substance.jargon > 0 || has_cue(text, Cue::obligation))) return true;
    const bool specific_subject = !subjects.empty() && subjects[0].specific;
    return specific_subject &&
           (substance.specific_phrases > 2 || (substance.phrases > 1 && has_cue(text, Cue::obligation)) ||
            (substance.specific_phrases > 1 && subjects[0].first < subjects[0].last));
}

std::optional<Kind> classify_troubleshooting(const Parsed& sentence, const Turn& turn) {
    const std::string& text = sentence.text;
    if (has_cue(text, Cue::discovery)) return Kind::verdict;
    const bool guess = is_guess(text) || (!sentence.words.empty() && sentence.words[0].base == "if");
    for (const auto& [cue, kind] : {std::pair{Cue::failure, Kind::failed}, {Cue::success, Kind::fix}}) {
        if (guess || !has_cue(text, cue) || has_cue(text, Cue::question) || has_cue(text, Cue::proposal)) continue;
        // A verdict names nothing that was done, so it is about an earlier sentence.
        static const WordSet bare{
            "that this it still same no nope nothing didn't doesn't all works working die fail crash break happen 没用 还是 不行 好 可以 搞定"};
        const auto& first = sentence.words[0].base;
        const bool names_attempt = !bare.contains(first) || has_cue(text, Cue::action) || sentence.has(Tag::code);
        return names_attempt && sentence.words.size() > 3 ? kind : Kind::verdict;
    }
    if (!guess && has_cue(text, Cue::cause) && !has_cue(text, Cue::question) && sentence.words.size() > 4)
        return Kind::cause;
    const Substance substance = substance_of(sentence);
    const bool particular = substance.identifiers + substance.figures + substance.specific_phrases > 0;
    if (particular && (has_cue(text, Cue::proposal) || has_cue(text, Cue::action)) && turn.by_assistant &&
        !turn.among_people)
        return Kind::attempt;
    if (turn.by_assistant) return std::nullopt;
    if (particular && has_cue(text, Cue::action) && contains(ascii_lower(text), "tried")) return Kind::attempt;
    const bool other_business = has_cue(text, Cue::rule) || has_cue(text, Cue::taste) || has_cue(text, Cue::decision);
    static const Pattern in_general{
        R"((?i)\b(?:an?|any|each|every|on|if|when) (?:\w+ )?(?:fail|error|crash|timeout)\w*)"};
    static const Pattern denied{R"((?i)\b(?:no|zero|without) (?:more )?(?:err|exception|bug|crash|timeout|leak)\w*)"};
    const bool reports = (has_cue(text, Cue::breakage) || !in_general.occurs_in(text)) && !denied.occurs_in(text) &&
                         (has_cue(text, Cue::breakage) || (!has_cue(text, Cue::question) && !contains(text, " must ")));
    if (has_cue(text, Cue::problem) && reports && substance.phrases > 0 && !other_business && !sentence.is_order() &&
        !has_cue(text, Cue::narration) && !has_cue(text, Cue::feeling))
        return Kind::problem;
    return std::nullopt;
}

}  // namespace

bool is_about_speaker(const Parsed& sentence) {
    static const WordSet own{"i im ive my me we 我 我家 我们"};
    // People often leave out the "I": "Went hiking on Sunday."
    return own.contains(sentence.subject_opener()) || is_kin_noun(sentence.subject_opener()) ||
           (sentence.subject_opener().empty() && sentence.is_past());
}

std::optional<Kind> classify_statement(const Parsed& sentence, const Turn& turn) {
    const std::string& text = sentence.text;
    const Substance substance = substance_of(sentence);
    if (turn.keep_whole) {
        if (has_cue(text, Cue::rule) || has_cue(text, Cue::taste) ||
            (sentence.is_order() && (has_cue(text, Cue::negation) || sentence.words[*sentence.verb].base == "use" ||
                                     sentence.words[*sentence.verb].base == "prefer")))
            return Kind::preference;
        if (has_cue(text, Cue::decision)) return Kind::decision;
        return is_about_speaker(sentence) && sentence.subject_opener() != "we" ? Kind::personal : Kind::fact;
    }
    if (has_cue(text, Cue::question) || sentence.words.size() < 2) return std::nullopt;
    if (turn.by_assistant && !turn.among_people) {
        const bool idle = has_cue(text, Cue::narration) || has_cue(text, Cue::hedge) || has_cue(text, Cue::passing) ||
                          has_cue(text, Cue::feeling) || has_cue(text, Cue::request) || !sentence.verb;
        if (!idle && has_cue(text, Cue::explanation) && substance.specific_phrases > 2) return Kind::detail;
        return !idle && substance.hard() > 0 && substance.hard() + substance.specific_phrases > 2
                   ? std::optional{Kind::detail}
                   : std::nullopt;
    }

    const bool sure = !is_guess(text);
    if (sure && is_preference(sentence, turn, substance)) return Kind::preference;
    if (sure && has_cue(text, Cue::method) &&
        (substance.hard() + substance.specific_phrases > 1 || text.ends_with(':')))
        return Kind::method;
    static const Pattern undecided{R"((?i)(?:not|n['’]t) (?:yet |really )?(?:decid|agree|settle)|还没有?(?:决)?定)"};
    if (sure && has_cue(text, Cue::decision) && !undecided.occurs_in(text) && substance.phrases > 0)
        return (turn.among_people && !contains(ascii_lower(text), "we ") && substance.identifiers == 0) ||
                       (substance.kin > 0 && substance.names == 0)
                   ? Kind::personal
                   : Kind::decision;
    if (has_cue(text, Cue::request) || has_cue(text, Cue::narration)) return std::nullopt;
    if (sentence.is_order() && !is_chinese(text)) {
        if (!has_cue(text, Cue::negation) || substance.identifiers == 0) return std::nullopt;
        // A ban outlasts the task if it comes with a reason that does.
        return contains(text, ", ") && has_cue(text, Cue::obligation) && !has_cue(text, Cue::passing)
                   ? std::optional{Kind::preference}
                   : std::nullopt;
    }

    if (sure && !has_cue(text, Cue::passing)) {
        const bool planned =
            has_cue(text, Cue::plan) && (is_about_speaker(sentence) || sentence.subject_phrases().empty());
        const bool ours = sentence.subject_opener() == "we" || sentence.subject_opener() == "我们";
        const bool own = is_about_speaker(sentence);
        const bool own_in_chinese =
            contains(text, "，我") && has_cue(text, Cue::life) && !has_cue(text, Cue::addressed);
        if (own_in_chinese && !planned && !has_cue(text, Cue::feeling) && substance.specific_phrases > 0)
            return Kind::personal;
        if (own && !planned && is_personal(sentence, substance) && (!ours || substance.kin > 0 || turn.among_people))
            return Kind::personal;
        // What a team keeps an eye on outlasts the day; its errands do not.
        const bool lasting_plan = planned && ours && substance.names > 1;
        // "I moved the backup to 04:30" tells of the backup.
        const bool changed_a_thing = sentence.is_past() && has_cue(text, Cue::change) &&
                                     *sentence.verb + 1 < sentence.words.size() &&
                                     sentence.words[*sentence.verb + 1].base == "the";
        const bool of_things =
            !own || ((ours || changed_a_thing) && !turn.among_people) || sentence.subject_opener() == "my";
        if (of_things && (!planned || lasting_plan) && is_fact(sentence, turn, substance)) return Kind::fact;
        const auto names = sentence.names();
        const auto is_person = [&](const Phrase& name) { return sentence.shows_person(name); };
        if (own && !planned && !turn.among_people && names.size() > 1 &&
            std::any_of(names.begin(), names.end(), is_person))
            return Kind::fact;
    }
    const int weight =
        2 * substance.hard() + substance.specific_phrases + substance.things + substance.kin + has_cue(text, Cue::life);
    const int needed = has_cue(text, Cue::feeling) || has_cue(text, Cue::addressed) || !sure ? 5 : 2;
    return weight >= needed ? std::optional{Kind::detail} : std::nullopt;
}

std::optional<Kind> classify(const Parsed& sentence, const Turn& turn) {
    if (sentence.words.empty()) return std::nullopt;
    if (const auto kind = classify_troubleshooting(sentence, turn); kind && !(turn.keep_whole && kind < Kind::fact))
        return kind;
    return classify_statement(sentence, turn);
}

}  // namespace reme
