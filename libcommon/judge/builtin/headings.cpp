#include "judge/builtin/headings.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "grammar/people.hpp"
#include "statements/rule_lists.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

struct Wording {
    std::string_view english;
    std::string_view chinese;

    std::string for_text(std::string_view text) const { return std::string{is_chinese(text) ? chinese : english}; }
};

constexpr Wording self{"About me", "关于我"};
constexpr Wording general{"General notes", "杂记"};
constexpr Wording preferences{"Preferences", "偏好"};

struct LifeArea {
    Wording name;
    WordSet words;
};

const std::vector<LifeArea>& areas() {
    static const std::vector<LifeArea> all{
        {{"Coding preferences", "编程偏好"},
         WordSet{
             "code coding test tests commit commits branch merge push rebase pr prs diff comment comments refactor refactoring "
             "function variable class lint linter tabs indentation sql query database mock mocks api deploy build config "
             "dependency dependencies library script migration repo repository editor typescript python rust npm pnpm git "
             "代码 测试 提交 分支 注释 函数 配置 部署 数据库 接口 重构"}},
        {{"Food preferences", "饮食偏好"},
         WordSet{
             "eat drink food coffee tea meal cook restaurant spicy breakfast lunch dinner 吃 喝 菜 辣 咖啡 茶 不吃"}},
        {{"Exercise preferences", "运动偏好"},
         WordSet{
             "exercise workout gym jog running swim swimming yoga hike hiking cycling marathon 跑步 健身 游泳 运动 锻炼"}},
        {{"Travel preferences", "出行偏好"},
         WordSet{"travel flight fly hotel aisle airline trip 旅行 出差 飞机 高铁 酒店"}},
        {{"Communication preferences", "沟通偏好"},
         WordSet{
             "answer reply response explanation explain summary list bullet table conclusion instruction quote tone email "
             "report draft write written spelling emoji concise brief units 回答 回复 解释 总结 告诉 表格 中文 英文 简洁 报告"}}};
    return all;
}

}  // namespace

std::string name_for_self(const Parsed& sentence) { return self.for_text(sentence.text); }

std::string name_for_preference(const Parsed& sentence) {
    const LifeArea* best = nullptr;
    std::ptrdiff_t most = 0;
    for (const auto& area : areas()) {
        const auto count = std::count_if(sentence.words.begin(), sentence.words.end(), [&](const Word& word) {
            return area.words.contains(word.base) || area.words.contains(ascii_lower(word.text)) ||
                   (&area == &areas()[0] && word.text.starts_with('`')) ||
                   (&area == &areas()[1] && word.sort == Sort::food && word.tag == Tag::noun);
        });
        if (count <= most) continue;
        best = &area;
        most = count;
    }
    return (best != nullptr ? best->name : preferences).for_text(sentence.text);
}

std::string name_for_the_rest(const Parsed& sentence) { return general.for_text(sentence.text); }

bool is_stock_name(std::string_view name) {
    return name == self.english || name == self.chinese || name == general.english || name == general.chinese ||
           ascii_lower(name).ends_with("preferences") || name == rule_list_name({}) || name.ends_with(" rules") ||
           name.ends_with(preferences.chinese);
}

std::string section_for(const Remark& remark) {
    const Parsed& sentence = remark.sentence;
    const auto words = [&](Wording wording) { return wording.for_text(sentence.text); };
    const auto names = [&](bool (*is_such)(std::string_view)) {
        return std::ranges::any_of(sentence.words, [&](const Word& word) { return is_such(word.base); });
    };
    switch (remark.label) {
        case Label::problem: return words({"Symptoms", "现象"});
        case Label::cause: return words({"Cause", "原因"});
        case Label::fix: return words({"Fix", "解决办法"});
        case Label::fails: return words({"What did not work", "无效的尝试"});
        case Label::decision: return words({"Decisions", "决定"});
        case Label::taste: return words({"Likes and dislikes", "喜好"});
        case Label::plan: return words({"Plans", "计划"});
        case Label::life:
            if (sentence.is_past() || has_cue(sentence.text, Cue::relative)) return words({"Events", "经历"});
            return names(is_kin_noun) ? words({"Family", "家人"}) : "";
        default: return {};
    }
}

std::string describe_subject(const std::string& name, const Strings& topics, bool chinese) {
    if (topics.empty()) return chinese ? name + "的记录" : is_stock_name(name) ? name : "Notes on " + name;
    return chinese ? name + "：" + join(topics, "、") : name + ": " + join(topics, ", ");
}

}  // namespace reme
