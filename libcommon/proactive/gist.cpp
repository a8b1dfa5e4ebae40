#include "proactive/gist.hpp"

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "grammar/word.hpp"
#include "text/deadline.hpp"
#include "text/stem.hpp"
#include "text/tokens.hpp"
#include "text/word_set.hpp"

namespace reme {

Gist::Gist(std::string_view title) {
    static const WordSet function_words{"whether if 是否 了 的 把 给 已经 要 还"};
    const bool chinese = is_chinese(title);
    const Words words = tag_words(without_time(title));
    for (const auto& word : words) {
        const auto lower = fold(word.text);
        const auto term = stem(lower);
        const bool is_first = &word == words.data() && !chinese;
        const bool means_something =
            word.is_nominal() || word.tag == Tag::verb || word.tag == Tag::adjective || word.tag == Tag::number;
        if (!means_something || function_words.contains(lower) || (is_stop_term(term) && !is_first && !chinese))
            continue;
        if (word.form == Form::past || lower.ends_with("ed") || chinese) past_verbs_.push_back(term);
        if (verb_.empty() &&
            (chinese ? word.tag == Tag::verb : is_first && word.tag != Tag::code && word.tag != Tag::name)) {
            verb_ = term;
            continue;
        }
        add_once(objects_, term);
        if (word.tag == Tag::name || word.tag == Tag::number || word.tag == Tag::code) names_.push_back(term);
    }
}

double Gist::covered_by(const Gist& other) const {
    const auto has_own_name = [](const Gist& one, const Gist& rest) {
        return std::any_of(one.names_.begin(), one.names_.end(),
                           [&](const auto& name) { return !rest.has_term(name); });
    };
    if (objects_.empty() || (has_own_name(*this, other) && has_own_name(other, *this))) return 0;
    const auto shared =
        std::count_if(objects_.begin(), objects_.end(), [&](const auto& term) { return other.has_term(term); });
    return static_cast<double>(shared) / static_cast<double>(objects_.size());
}

bool Gist::is_same(const Gist& other) const {
    static const WordSet light{"do get finish sort handl complet deal work take make 做 完成 处理"};
    const double shared = std::max(covered_by(other), other.covered_by(*this));
    if (verb_ == other.verb_) return shared >= 0.75;
    const bool one_act = has_term(other.verb_) || other.has_term(verb_);
    const bool vague = light.contains(verb_) || light.contains(other.verb_) || verb_.empty() || other.verb_.empty();
    return shared >= (one_act ? 0.5 : 0.75) &&
           (one_act || (vague && std::min(objects_.size(), other.objects_.size()) > 1));
}

bool Gist::is_ended_by(std::string_view sentence) const {
    static const Pattern called_off{
        R"((?i)\b(?:cancell?ed|called off|dropped|no longer (?:need|have|necessary)\w*|no need to|decided (?:not to|against)|any ?more|after all)\b|取消|不用|不需要|不打算)"};
    static const Pattern done{
        R"((?i)\b(?:done|finished|completed?|sorted|resolved|went out|taken care of|is live|handed in|submitted)\b|搞定|完成|[办做写]完|[办做]好了)"};
    static const Pattern unfinished{
        R"((?i)\b(?:almost|nearly|half|partly|started|tried|once|until|when|if|will|to be|should be)\b|快|一半|等|如果)"};
    const Gist said{sentence};
    const double shared = covered_by(said);
    if (shared < 0.5 || has_cue(sentence, Cue::question) || has_cue(sentence, Cue::hedge)) return false;
    if (called_off.occurs_in(sentence) && (shared > 0.6 || said.has_term(verb_))) return true;
    if (has_cue(sentence, Cue::negation) || has_cue(sentence, Cue::plan) || unfinished.occurs_in(sentence) ||
        contains(ascii_lower(sentence), "fail"))
        return false;
    const bool is_past = !is_chinese(sentence) || contains(sentence, "了") || contains(sentence, "已");
    return (is_past && has(said.past_verbs_, verb_)) || (done.occurs_in(sentence) && shared > 0.6);
}

bool Gist::is_answered_by(std::string_view sentence) const {
    static const Pattern answers{
        R"((?i)\b(?:confirm(?:s|ed)|the answer|turn(?:s|ed) out|found out|it is official)\b|^A:|确认|答案|结论|原来)"};
    if (has_cue(sentence, Cue::question) || has_cue(sentence, Cue::hedge)) return false;
    const double shared = covered_by(Gist{sentence});
    return (shared > 0.9 && objects_.size() > 1) || (shared >= 0.7 && objects_.size() > 3) ||
           (shared >= 0.5 && (has_cue(sentence, Cue::decision) || answers.occurs_in(sentence)));
}

}  // namespace reme
