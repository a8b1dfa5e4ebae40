#include "study/findings.hpp"

#include <map>
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/phrases.hpp"
#include "remarks/classifier.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

void add_result(const Result& result, StudyDay& day) {
    Item point = graded_item(GraphKind::knowledge, result.topic, result.is_right);
    point.linked(Relation::prerequisite) = result.prerequisites;
    if (!result.is_right && !result.question.empty()) point.examples = {result.question};
    add_item(day.points, point, GraphKind::knowledge);
    if (result.error.empty()) return;
    Item error = graded_item(GraphKind::error, result.error, false);
    error.classic_example = result.question;
    error.examples = point.examples;
    error.linked(Relation::corresponds_to) = {result.topic};
    if (!result.correction.empty()) error.corrections = {result.correction};
    add_item(day.errors, error, GraphKind::error);
}

// The first group that took part.
std::string captured(const Pattern& pattern, std::string_view text) {
    const auto found = pattern.find(text);
    for (std::size_t i = 1; i < found.size(); ++i)
        if (!found[i].empty()) return std::string{found[i]};
    return {};
}

// Empty for words that only point, such as "this step".
std::string label_from(std::string_view words) {
    static const Pattern frame{
        R"((?i)^(?:(?:how to|how|the|an?|some|more|my|about|一下|一些|关于) ?)+\b|^(?:一下|一些|关于)|)"
        R"((?: (?:instead|too|as well|one more time|once more|some more|a bit(?: more)?|a little|tonight|for now|with me|before .*|at all|very well|really|either|yet|again|today|now|please|works?|first|next|together|this week|for (?:my|the|a) .*|(?:and|but|because|so|since) (?:i|we|it)\b.*)|[吧呢啊呀了]|的题目?|这部分|这块)+$)"};
    static const Pattern points{
        R"((?i)^(?:it|this|that|these|those|why|what|where|when|you|your|anything|one|another|paid|to|much|any|enough|home|up)\b|^(?:这|那|你|为什么|怎么|再|放弃|忘|让|有))"};
    const auto label = frame.replace(trim(words, " \"'*"), "");
    const bool is_fit = character_count(label) > 1 && label.size() <= 60 && !points.occurs_in(label) &&
                        !content_terms_of(label).empty();
    return is_fit ? as_title(label) : "";
}

// Whether the tutor's reply opens by saying that the answer is right. Praise may come before a "but".
std::optional<bool> verdict_in(const Strings& sentences) {
    constexpr std::size_t opening = 3;
    std::optional<bool> is_right;
    for (std::size_t i = 0; i < std::min(sentences.size(), opening); ++i) {
        const Odds odds{sentences[i], Setting::reply};
        if (odds.of(Label::wrong) >= (is_right ? 0.8 : 0.5)) return false;
        if (odds.of(Label::right) >= (i == 0 ? 0.3 : 0.5)) is_right = true;  // an answer is awaiting its verdict
    }
    return is_right;
}

// Follows one conversation.
class Lesson {
public:
    Lesson(StudyDay& day, const Strings& known) : day_{day}, known_{known} {}

    void hear(const Event& event) {
        is_new_ = event.is_new;
        Strings sentences;
        for (auto& sentence : split_sentences(event.message.text)) sentences.push_back(std::move(sentence.text));
        const bool by_learner = event.message.speaker.role == Role::user;
        if (!by_learner && !sentences.empty()) take_verdict(sentences);
        for (const auto& sentence : sentences) {
            take_topic(sentence, by_learner);
            take_prerequisite(sentence);
            if (by_learner) take_feeling(sentence);
        }
        if (by_learner) answer_ = shorten(event.message.text, 140);
        if (!by_learner) answer_.clear();
        if (!by_learner) {
            const auto last = std::find_if(sentences.rbegin(), sentences.rend(), asks);
            question_ = last == sentences.rend() ? "" : shorten(*last, 160);
        }
    }

private:
    static bool asks(std::string_view sentence) {
        static const Pattern task{
            R"((?i)[?？]$|^(?:one more|next|last one)\b|\b(?:solve|simplify|factor\w*|find|compute|calculate|translate|expand|try|what is)\b|求|解|计算|化简|试试)"};
        return task.occurs_in(sentence);
    }

    bool is_known(const std::string& label) const {
        const auto key = label_key(label);
        return std::any_of(known_.begin(), known_.end(), [&](const auto& other) { return label_key(other) == key; }) ||
               std::any_of(day_.points.begin(), day_.points.end(),
                           [&](const Item& point) { return label_key(point.label) == key; });
    }

    void add(const Item& item) {
        if (is_new_) add_item(day_.points, item, GraphKind::knowledge);
    }

    void take_topic(const std::string& sentence, bool by_learner) {
        static const Pattern studied{
            R"((?i)\b(?:(?:let['’]?s|let us|can we|could we|i want to|i['’]d like to|i need to|help me|today we(?:['’]ll| will)) (?:study|practi[cs]e|revise|learn(?: about)?)|)"
            R"((?:i['’]?m|i am|we['’]re|we are) (?:studying|revising|practi[cs]ing|learning(?: about)?)|(?:quiz|test) me on|(?:today['’]s (?:topic|lesson) is|^topic:))"
            R"() ([^.,;:!?]+)|(?:今天|现在|我们|我想|我在|咱们|帮我)(?:我们|来|想|要|在|继续|先)*(?:学习|复习|练习|学|练)([^，。；：！？,.!?]+))"};
        static const Pattern turned_to{
            R"((?i)\b(?:(?:let['’]?s|can we|could we|now) (?:do|review|go over|work on|look at|try|move on to|switch to)|help (?:me )?with|(?:i['’]?m|i am) working on|moving on to|back to) ([^.,;:!?=]+)(?:$|[.,;:!?]))"
            R"(|(?:讲讲|讲一下|看看|换成|回到)([^，。；：！？,.!?]+))"};
        if (const auto label = label_from(captured(studied, sentence)); !label.empty()) return add({topic_ = label});
        if (const auto label = label_from(captured(turned_to, sentence));
            !label.empty() && (by_learner || topic_.empty() || is_known(label))) {
            topic_ = label;
            return;
        }
        if (!by_learner && !topic_.empty()) return;
        const auto key = label_key(sentence);
        for (const auto& label : known_)
            if (label.size() > 3 && contains(key, label_key(label)) && !contains(label_key(topic_), label_key(label)))
                topic_ = label;
    }

    void take_prerequisite(const std::string& sentence) {
        static const Pattern needed_first{
            R"((?i)([^.,;:!?]+) (?:is|are) (?:an? |the )?prerequisites? (?:for|of|to) ([^.,;:!?]+)|([^，。；]+)是([^，。；]+)的(?:基础|前提))"};
        static const Pattern needed_last{
            R"((?i)^([^.,;:!?]+) builds? on ([^.,;:!?]+)|^before ([^.,;:!?]+),? you need(?: to know)? ([^.,;:!?]+))"};
        for (const Pattern* pattern : {&needed_first, &needed_last}) {
            const auto found = pattern->find(sentence);
            if (found.empty()) continue;
            const std::size_t first = found[1].empty() ? 3 : 1;
            Item point{label_from(found[pattern == &needed_first ? first + 1 : first])};
            const auto needed = label_from(found[pattern == &needed_first ? first : first + 1]);
            point.linked(Relation::prerequisite) = {needed};
            if (!point.label.empty() && !needed.empty() && !topic_.empty()) add(point);
        }
    }

    void take_feeling(const std::string& sentence) {
        static const Pattern lost{
            R"((?i)\bi(?:(?: still| really| just)* (?:(?:don['’]?t|do not)(?: really| quite)? (?:understand|get|follow)|(?:can['’]?t|cannot) (?:understand|follow))|)"
            R"((?:['’]?m| am)(?: still| really| so| a bit)* (?:confused (?:about|by)|lost (?:on|with)|struggling with)| (?:struggle|have trouble) with) ([^.,;:!?]+)|)"
            R"((?:我|还是|一直)(?:还是|还|一直|真的|有点)*(?:不太?(?:懂|明白|理解|会)|搞不懂|没搞懂)([^，。；！？]{2,})|([^，。；！？]{2,}?)我?(?:也|还是|还|一直|完全|有点)*(?:不太?(?:懂|明白|理解|会)|搞不懂|没搞懂)(?:[，。！]|$))"};
        static const Pattern clear{
            R"((?i)\b(?:now i (?:understand|get) ([^.,;:!?]+)|i (?:finally )?(?:understand|get) ([^.,;:!?]+) now|i finally (?:understand|get) ([^.,;:!?]+))|我现在(?:懂|明白|理解|会)([^，。；！？]+))"};
        for (const auto& [pattern, scores] :
             {std::pair{&lost, Scores{0.8, 0.2, 0.75}}, {&clear, Scores{0.3, 0.7, 0.5}}}) {
            const auto words = captured(*pattern, sentence);
            const auto named = label_from(words);
            if (words.empty() || (named.empty() && topic_.empty())) continue;
            if (topic_.empty()) topic_ = named;
            Item point{.label = named.empty() ? topic_ : named, .scores = scores, .notes = shorten(sentence, 200)};
            if (label_key(point.label) != label_key(topic_)) point.linked(Relation::related) = {topic_};
            add(point);
        }
    }

    void take_verdict(const Strings& sentences) {
        static const Pattern slip{
            R"((?i)\byou (?:have |['’]ve )?((?:forgot|left out|lost|took|mixed up|did not|didn['’]t|\w+ed) (?:[^.,;:!?]|[.,:]\d){3,70})|你((?:忘了|忘记|漏了|漏掉|没有|把|混淆|弄错|搞错)[^，。；：！？]{2,24}))"};
        const auto all = join(sentences, is_chinese(sentences[0]) ? "" : " ");
        const auto named = captured(slip, all);
        static const Pattern reflection{R"((?i)^(?:ah|oh|i see)\b|makes sense|原来|明白了)"};
        const bool is_unasked_answer = std::any_of(answer_.begin(), answer_.end(), is_digit) &&
                                       !reflection.occurs_in(answer_) &&
                                       (!answer_.ends_with('?') || contains(answer_, "="));
        if (!is_new_ || topic_.empty() || answer_.empty() || (question_.empty() && !is_unasked_answer)) return;
        const auto verdict = verdict_in(sentences);
        if (!verdict) return;
        const bool is_wrong = !*verdict;
        Result result{day_.date, topic_, !is_wrong};
        if (is_wrong) {
            result.error = !named.empty()       ? as_title(named)
                           : is_chinese(topic_) ? topic_ + "答错"
                                                : "Wrong answer in " + topic_;
            result.question = question_.empty() ? answer_ : question_ + " → " + answer_;
            if (is_lower(result.error[0])) result.error[0] = static_cast<char>(result.error[0] - 'a' + 'A');
            const bool opens_with_verdict = sentences.size() > 1 && sentences[0].size() < 30;
            result.correction = shorten(all.substr(opens_with_verdict ? sentences[0].size() : 0), 300);
        }
        add_result(result, day_);
    }

    StudyDay& day_;
    const Strings& known_;
    bool is_new_ = false;
    std::string topic_;
    std::string question_;  // the tutor's last
    std::string answer_;
};

}  // namespace

StudyDay findings_in(const std::vector<Result>& results, Date day) {
    StudyDay found{day};
    for (const auto& result : results) add_result(result, found);
    return found;
}

StudyDay find_extractively(const std::vector<Event>& events, Date day, const Strings& known) {
    StudyDay found{day};
    std::map<std::string, Lesson> lessons;
    for (const auto& event : events) lessons.try_emplace(event.session, found, known).first->second.hear(event);
    return found;
}

}  // namespace reme
