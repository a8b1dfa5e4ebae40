#include "grammar/change_words.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"

namespace reme {
namespace {

struct Phrases {
    Mark mark;
    std::string_view english;  // whole words
    std::string_view chinese;
    std::string_view unless = R"(\x00)";  // longer phrases in which these mean something else
};

constexpr Phrases table[] = {
    {Mark::filler,
     R"(speaking of [^,;]{1,60},|by the way|you know|heads up|fyi|btw|quick (?:note|update)|(?:note|update|correction)[:,]|)"
     R"(first(?:ly)?,|second(?:ly)?,|really|actually|honestly|definitely|absolutely|generally|strongly|officially|finally|please|pls|)"
     R"(just|quite(?: a bit)?|very|much(?: more)?|at all|ever|already|currently|recently|lately|yesterday|usually|all|)"
     R"(last (?:night|week|weekend|month)|this morning|max(?:imum)?|capped|completely|entirely|exactly|effective immediately|(?:i|we)(?:'ve| have)? (?:decided|agreed)(?: to| that)?)",
     "其实|真的|一点[都也]|特别|非常|比较|一般|平时|目前|最近|昨天|上周|上个月|全部|统一|正式|请|记得|记住"},
    {Mark::rule,
     R"(always|never|from now on|from here on|(?:going|moving) forward|(?:i|we)(?:'d| would)? (?:like|want|need|prefer)(?: that)? you(?: to)?|)"
     R"(make sure(?: that| to)?|ensure(?: that)?|remember (?:to|that)|you (?:should|must)|(?:need|have) to|must|by default)",
     "以后|今后|从现在起|一律|总是|始终|永远|必须|务必|不要|不用|不准|别|都要"},
    {Mark::change,
     R"(now|nowadays|these days|from now on|from here on|(?:going|moving) forward|instead|any ?more|as of \w+|)"
     R"((?:update|correction)[:,]|scratch that|changed (?:my|our) minds?|after all|new(?: job)?|back|again)",
     "现在|如今|已经|以后|今后|从现在起|更正|开始", "(?:right|for|just) now"},
    {Mark::move,
     R"(mov(?:ed|ing)|switch(?:ed|ing)|chang(?:ed|ing)|migrated|relocated|transferred|reassigned|renamed|rescheduled|postponed|)"
     R"(pushed(?: back)?|bumped(?: up)?|raised|lowered|increased|decreased|reduced|upgraded|downgraded|updated|extended|shortened|slipped|)"
     R"(shifted|converted|swapped|promoted|brought forward|(?:went|gone|is|are|'m|'s) (?:up|down|over)|rose|fell|grew|cut|became)",
     "(?:[改换变调挪搬迁扩缩升降涨提减加]|推迟|提前|延期|延长|缩短|迁移|切换|升级|替换|调整|提高|降低|增加|减少|跳槽)(?:成|为|到|至|用|去|在|叫)|搬来"},
    {Mark::ending,
     R"(no longer(?: need to| have to| needs to)?|used to|stop(?:ped|s)?|quit|)"
     R"((?:gave|given) up(?: on)?|(?:gone|went) off|no more|no need to|stepped down as)",
     "不再|以前|曾经|戒掉|戒了|取消了|停用|停掉|放弃",
     R"(\b(?:is|are|be|been|get|got|am|'m|'s|was|were)(?: \w+ly)? used to)"},
    {Mark::drop,
     R"(ditched|dropped|left|cancell?ed|uninstalled|ripped out|retired|abandoned|sold|got rid of|(?:moved|migrated|switched) (?:off|away from))",
     "离开了?|卖了|卖掉|弃用|下线了"},
    {Mark::former,
     R"(instead of|rather than|in place of|renamed|swapped|traded(?: in)?|replac(?:ed|es|ing)|succeeded|overt(?:ook|aken)|(?:took|taken|taking) over from|)"
     R"(it was|previously|formerly)",
     "接替了?|取代了?|代替了?|而不是|不是|原来是|原来的|辞去了?",
     "(?:was|were|been|is|got) (?:replaced|renamed|swapped)"},
    {Mark::negation, R"(not|never|no|\w+n't|dont|doesnt|cannot|avoid)", "不要|不用|不准|不许|不|没有?|别|禁止",
     "不是|特别|别人|no longer|no more|no need|can't (?:stand|bear)|不再|受不了"},
    {Mark::doubt,
     R"(also|(?:too|there)[.!]?$|as well|another|additional|extra|other|second|both|except|unless|only|if|whether|maybe|perhaps|probably|)"
     R"(might|may|could|would|will|won't|'ll|going to|gonna|plan(?:s|ning)? (?:to|on)|thinking|hope|wish|tried|trying out|)"
     R"(consider(?:s|ed|ing)?|discuss(?:ed|ing)|debat(?:ed|ing)|(?:thought|talked) (?:about|of)|)"
     R"(sometimes|occasionally|temporar\w+|for now|right now|this (?:time|one|once|week|weekend|month)|today|tonight|tomorrow|next \w+|until|while|)"
     R"(yet|still|nearly|almost|says?|said|suggest\w*|propos\w+|wants? to|should(?:n't)? (?:we|i)|suppos\w+|imagine|assum\w+)",
     "也|还|又|另|除了|除非|如果|要是|假如|可能|也许|打算|计划|准备|考虑|想|暂时|临时|这次|这周|今天|明天|下周|下个月|明年|偶尔|有时|建议",
     "i would like you|(?:our|my|the) only"},
    {Mark::permission, "can|fine|ok(?:ay)? to|feel free to", "可以", "can't"},
    {Mark::reason, R"(because|since|cause|cuz|due to|so that|so|which|as (?:i|we|it|they))", "因为|所以|由于"},
    {Mark::like,
     R"(likes?|liked|loves?|loved|enjoy(?:s|ed|ing)?|adores?|(?:a )?(?:big |huge )?fan of|)"
     R"((?:be|been|am|'m|is|getting)(?: \w+ly| much more| so)? into|(?:come|grown|started|starting) to(?: really)? (?:like|love|enjoy))",
     "喜欢|爱上|爱", "(?:would|'d|looks?|feels?|sounds?) like|最喜欢"},
    {Mark::dislike, R"(hates?|hated|dislikes?|disliked|detests?|can't (?:stand|bear)|(?:sick|tired) of)",
     "讨厌|受不了|反感"},
    {Mark::prefer, R"(prefers?|preferred)", "更喜欢|偏好|倾向于?"},
    {Mark::light,
     R"(us(?:e|es|ed|ing)|ha(?:ve|s|ving)|run(?:s|ning)?|work(?:s|ing)?|liv(?:e|es|ing)|go(?:es|ing)?|tak(?:e|es|ing)|eat(?:s|ing)?|)"
     R"(drink(?:s|ing)?|play(?:s|ing)?|driv(?:e|es|ing)|keep(?:s|ing)?|own|chose|picked|settled|based|set|get|got|went|started)",
     "使用|用|有|吃|喝|住"},
    {Mark::many,
     R"(support(?:s|ed)?|accepts?|includes?|contains?|test(?:s|ed)?|know|read|watch|take|expos(?:e|es)|opens? ports?|fix(?:es)?|handles?|covers?|see|)"
     R"((?:line|step|phase|issue|ticket|task|item|chapter|page|pr|tier|week|room|bug|case)s? #?\d+)",
     "支持|包含|包括|第"},
    {Mark::classifier, R"(projects?|team|music|movies?|films?|books?|genre|stuff|account|subscription|version)",
     "项目"},
    {Mark::duration, "(?:second|minute|hour|day|week|month|year)s|an hour|ms|min", "分钟|小时"},
    {Mark::home, R"(liv(?:e|es|ing) in|based in|located in)", "住在"},
    {Mark::job, R"(work(?:s|ing)? (?:at|for)|new job at|employed (?:at|by))", "上班|工作|入职"},
    {Mark::host,
     R"((?:runs?|running) on|hosted (?:on|at|in|by)|stored (?:in|on)|written in|deployed (?:on|to)|powered by|lives? (?:in|at|on))",
     "部署在|托管在|放在|存在|用的是"},
    {Mark::prefix, "start(?:s|ing)?|begin(?:s|ning)?|prefix(?:ed)?", "开头|前缀"},
    {Mark::suffix, "end(?:s|ing)?|suffix(?:ed)?", "结尾|后缀"},
    {Mark::role,
     R"(owns|owned by|leads|led by|manages|managed by|heads|reports? to|married to|in charge of|(?:is|'s) (?:now )?(?:our|the|my))",
     "负责"},
    {Mark::only_one,
     R"(favou?rite|default|name|surname|title|main|primary|manager|boss|landlord|dentist|wife|husband|ceo|cto|cfo)",
     "最喜欢|默认|名字|叫"},
};

// Group 1 is what counts.
Pattern compile(const Phrases& phrases) {
    return Pattern{fmt::format(R"((?i){}|(\b(?:{})(?:\b|$| )|{}))", phrases.unless, phrases.english, phrases.chinese)};
}

}  // namespace

std::vector<Marks> mark_phrases(std::string_view sentence) {
    thread_local std::vector<Pattern> patterns;
    while (patterns.size() < std::size(table)) patterns.push_back(compile(table[patterns.size()]));
    std::vector<Marks> marks(sentence.size());
    for (std::size_t i = 0; i < patterns.size(); ++i)
        for (const auto& found : patterns[i].find_all(sentence))
            for (std::size_t at = 0; at < found[1].size(); ++at)
                marks[begin_in(sentence, found[1]) + at].set(static_cast<std::size_t>(table[i].mark));
    return marks;
}

}  // namespace reme
