#include "recall/relevance.hpp"

#include "base/pattern.hpp"
#include "dialog/deeds.hpp"
#include "grammar/lexicon.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

constexpr std::size_t max_prompt_bytes = 20000;
constexpr std::size_t max_asked_bytes = 1000;
constexpr std::size_t max_question_bytes = 500;
constexpr std::size_t max_sentences = 4;
constexpr std::size_t max_errors = 2;

// Words that steer a task, whatever it is about.
bool is_steering(const std::string& term) {
    static const Strings steering = terms_of(
        "ok okay yes yeah yep no nope sure thanks thank please pls plz hi hello hey sorry great good nice fine cool perfect lgtm "
        "continue proceed go ahead keep going carry next again retry try stop wait done finish now still instead also "
        "let run make add remove change update fix look check see show tell explain help use need want think work working "
        "right wrong better thing stuff one first last other same way bit little just actually maybe sound "
        "继续 好的 好 可以 谢谢 请 再试 一下 看看 帮我 这个 那个 修复 修改");
    return has(steering, term);
}

// An identifier, or in English a name or a word that the dictionary lacks. Other languages have many such words, and
// German has capitals on all its nouns.
Strings singular_terms(std::string_view query) {
    const bool is_foreign = !guess_language(query).likely().empty();
    std::vector<std::string_view> tokens;
    split_tokens(query, tokens);
    Strings terms;
    for (const auto token : tokens) {
        Strings own;
        expand_token(token, own);
        if (own.empty() || token.size() < 3 || is_digit(token.front())) continue;
        if (is_foreign && own.size() == 1 && std::ranges::none_of(token, is_digit)) continue;
        const auto before = trim(query.substr(0, begin_in(query, token)));
        const bool is_name =
            is_upper(token.front()) && !before.empty() && !contains(".!?:", before.substr(before.size() - 1));
        const auto count = [](std::string_view word) { return look_up_word(word).value_or(LexiconEntry{}).count; };
        const auto& stem = own.front();
        if (is_name || (is_ascii(token.front()) && count(ascii_lower(token)) + count(stem) + count(stem + "e") == 0))
            terms.push_back(stem);
    }
    return terms;
}

// The query's telling terms that the text has, in any form.
Strings shared_terms(std::string_view text, std::string_view query) {
    const LanguageGuess guess = guess_language(text);
    const Languages languages = guess.likely();
    Strings own;
    for (auto& [term, stems] : content_words_in(text, languages, guess.sure())) {
        own.push_back(std::move(term));
        std::ranges::move(stems, std::back_inserter(own));
    }
    Strings shared;
    for (const auto& word : content_words_in(query, languages))
        if (!is_steering(word.term) && word.is_among(own)) shared.push_back(word.term);
    return shared;
}

}  // namespace

Strings telling_terms(std::string_view text) {
    Strings terms = content_terms_of(text);
    std::erase_if(terms, is_steering);
    return terms;
}

Asking asking_of(std::string_view prompt) {
    static const Pattern recap{
        R"((?i)\bwhat (?:(?:did|have|had) (?:we|i|you) (?:\w+ )?(?:do|done|work(?:ed|ing)? on|get done|finish(?:ed)?|accomplish(?:ed)?)|)"
        R"((?:were|was) (?:we|i|you) (?:doing|working on|up to|in the middle of)|happened|got done)(?: here| together| so far| (?:in|on) (?:this|the) (?:project|repo))?)"
        R"(\s*(?:[?.!]|$|(?:the )?last|yesterday|today|this (?:week|morning)|earlier|recently|lately|previously|before|on \w+day|in (?:the|our) (?:last|previous))|)"
        R"(\bwhere (?:(?:did|had|have) (?:we|i) (?:leave|left|stop|get to|got to)|were we|was i|(?:we|i) left off)\b|\bcatch me up\b|)"
        R"(\b(?:recap (?:of )?|(?:left|open|unfinished|outstanding)(?: to do)? from )(?:yesterday|(?:our |the )?last)|(?:上次|昨天).{0,6}(?:做了什么|做到哪|干了什么))"};
    static const Pattern past{
        R"((?i)\b(?:(?:did|had|didn['’]?t|haven['’]?t) (?:we|i)|(?:remember|recall) (?:what|when|why|how|which|where|if|whether)|remind me (?:wh|how|of|about)\w*|)"
        R"(last time|we (?:decided|agreed|discussed|chose|settled))\b|上次|之前|以前|当时|记得)"};
    static const Pattern asks{
        R"((?i)(?:^|[.!?,] +)(?:(?:and|so|but|ok) )?(?:what|why|how|(?:was|were|did|has|have) (?:we|i|our|my|the|there))\b|)"
        R"((?:^|[.!?] +)(?:(?:and|so|but|ok) )?(?:which|who|whose|where|when)\b|, (?:which|who|whose|where|when)\b.*\?|什么|哪|多少|怎么|为什么|谁|吗)"};
    static const Pattern points{
        R"((?i)\b(?:can|could|would|you|your|it|these|those|now|(?:this|that)(?: (?:project|repo|app|codebase))?)\b|https?://)"};
    if (prompt.size() > max_question_bytes) return Asking::order;
    if (recap.occurs_in(prompt)) return Asking::recap;
    if (past.occurs_in(prompt)) return Asking::past;
    const bool is_at_hand = std::ranges::any_of(points.find_all(prompt),
                                                [](const Pattern::Groups& found) { return !contains(found[0], " "); });
    if (const auto sentences = split_sentences(prompt);
        !is_at_hand && !sentences.empty() && sentences.size() <= 2 && asks.occurs_in(sentences.back().text))
        return Asking::question;
    return contains(prompt, "?") || contains(prompt, "？") || asks.occurs_in(prompt) ? Asking::aside : Asking::order;
}

Strings errors_in(std::string_view prompt) {
    Strings errors;
    for (const auto line : split_lines(prompt.substr(0, max_prompt_bytes)))
        if (errors.size() < max_errors && tells_of_error(line)) add_once(errors, shorten(line, max_asked_bytes));
    return errors;
}

Strings paths_in(std::string_view prompt) {
    static const Pattern path{R"((?:[\w.-]+/)*[\w-]{2,}(?:\.[\w-]+)*\.[a-z]{1,6}\b)"};
    constexpr std::size_t max_paths = 3;
    Strings paths;
    for (const auto& found : path.find_all(prompt.size() > max_question_bytes ? "" : prompt))
        if (paths.size() < max_paths) add_once(paths, std::string{found[0]});
    return paths;
}

Strings queries_for(std::string_view prompt) {
    static const Pattern command{R"(^\s*/[\w:-]+(?:\s|$))"};
    static const Pattern error{
        R"((?m)^.{0,200}?(?:\w(?:Error|Exception)|\b(?:error|ERROR|fatal|FATAL|panic)): .{8,300})"};
    const auto text = command.replace(prompt.substr(0, max_prompt_bytes), "");
    Strings parts;
    for (auto& sentence : split_sentences(text))
        if (!telling_terms(sentence.text).empty()) parts.push_back(std::move(sentence.text));
    Strings queries;
    if (!parts.empty()) queries.push_back(shorten(join(parts, " "), max_asked_bytes));
    if (parts.empty() && !contains(trim(text), "\n") && !telling_terms(text).empty())
        queries.push_back(shorten(text, max_asked_bytes));
    // The request itself is mostly at the start or at the end.
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (i < max_sentences / 2 || i + max_sentences / 2 >= parts.size())
            add_once(queries, shorten(parts[i], max_asked_bytes));
    const auto errors = error.find_all(text);
    for (std::size_t i = 0; i < std::min(errors.size(), max_errors); ++i) add_once(queries, one_line(errors[i][0]));
    return queries;
}

bool is_about(std::string_view text, std::string_view query, std::size_t enough_words) {
    const Strings shared = shared_terms(text, query);
    if (shared.empty() || shared.size() >= enough_words) return !shared.empty();
    const Strings singular = singular_terms(query);
    return std::find_first_of(shared.begin(), shared.end(), singular.begin(), singular.end()) != shared.end();
}

bool bears_on_chore(std::string_view text, std::string_view query) {
    constexpr std::size_t short_query = 6;
    const Strings wanted = telling_terms(query);
    static const Strings of_any_work =
        terms_of("repo repository project code file folder src lib branch commit pr cli app docs readme");
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        shared_terms(text, query), [](const std::string& term) { return !has(of_any_work, term); }));
    if (wanted.size() <= short_query) return shared > 0 && is_about(text, query);
    return shared >= 2 + wanted.size() / (short_query + 1);
}

bool has_error(std::string_view text, std::string_view error) {
    const Strings wanted = content_terms_of(error);
    const Strings own = content_terms_of(text);
    const auto shared = std::ranges::count_if(wanted, [&](const std::string& term) { return has(own, term); });
    return shared >= 2 && 3 * shared >= 2 * std::ssize(wanted);
}

bool lacks_identifier(std::string_view text, std::string_view query) {
    static const Pattern identifier{R"(\b(?:\w*[a-z]{2}[A-Z][a-z]{3}\w*|[a-z]+[_=]\w+)\b)"};
    return std::ranges::any_of(identifier.find_all(query),
                               [&](const Pattern::Groups& found) { return !contains(text, found[0]); });
}

bool names(std::string_view prompt, std::string_view name) {
    const auto text = ascii_lower(prompt);
    const auto word = ascii_lower(name);
    const auto is_inside = [&](std::size_t at) {
        return at < text.size() && (is_alnum(text[at]) || text[at] == '_' || text[at] == '-');
    };
    for (auto at = text.find(word); !word.empty() && at != std::string::npos; at = text.find(word, at + 1))
        if (!is_inside(at - 1) && !is_inside(at + word.size())) return true;
    return false;
}

}  // namespace reme
