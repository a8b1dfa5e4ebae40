#include "grammar/cues.hpp"

#include <array>
#include <optional>

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace reme {
namespace {

// English first, then Chinese. An apostrophe also matches a curly one, or none.
std::string_view expression_for(Cue cue) {
    switch (cue) {
        case Cue::filler:
            return R"(^(?:(?:hi|hey|hello|hiya|yo|bye|goodbye|cheers|thanks?(?: you)?(?: so much| a lot| again)?|thx|ty|ta|)"
                   R"((?:good )?(?:morning|afternoon|evening|night)|ok(?:ay)?|yes|yeah|yep|yup|sure|right|well|oh|ah|aw+|wow|ugh|)"
                   R"(hm+|haha|lol|cool|great|nice|good|perfect|awesome|lovely|exactly|absolutely|definitely|totally|of course|)"
                   R"(got it|understood|noted|done|sorry|please|anyways?|honestly|actually|btw|fyi|by the way|also|separately|)"
                   R"(so|and|guess what|you're (?:right|welcome)|no problem|see you|congrats|congratulations)\b(?: \w+)?[ .!,]*|)"
                   R"((?:你好|您好|早|嗨|好的|好|行|嗯+|哦|哎呀|哈+|对了|对|是的|谢谢|谢啦|明白|收到|晚安|再见|另外|还有|没问题|先这样|别|不用)[。！ ]*)+$)";
        case Cue::question:
            return R"([?？]["”)]*$|^(?:(?:and|so|but) )?(?:(?:can|could|would|will|do|does|did|is|are|should|shall|have) )"
                   R"((?:you|i|we|it|there|that|this)\b|(?:what|how|why|who|where|which)(?:'s| is| are| do| does| did| can| should| about)\b))"
                   R"(|(?:吗|怎么办|怎么样|是不是|能不能|要不要)[。 ]*$)";
        case Cue::request:
            return R"(^(?:(?:and|so|but|just) )?(?:(?:can|could|would) you|help me|tell me|show me|give me|remind me|let me know|)"
                   R"(i(?:'d| would) like (?:you|to)|i (?:need|want) (?:you|help|a hand|some)|need (?:help|a hand)|go ahead|feel free|)"
                   R"(have a look|take a look|any (?:ideas?|tips|advice))\b|^(?:你|请|麻烦|顺手|顺便|先)*(?:帮我|帮忙|给我|看下|看看|把))";
        case Cue::hedge:
            return R"(\b(?:maybe|perhaps|probably|possibly|likely|presumably|might|could be|may be|i (?:think|guess|suspect|wonder|wish|bet|hope)|not sure|)"
                   R"(suspicion|my guess|(?:smells|sounds|looks|seems) (?:like|as)|seems|if i (?:won|were|had)|what if|suppose|hopefully))"
                   R"(\b|可能|也许|大概|怀疑|估计|好像|说不定|假如|要是)";
        case Cue::addressed: return R"(\b(?:you|your|yours|ya)\b|你|您)";
        case Cue::relative:
            return R"(\b(?:today|yesterday|tomorrow|tonight|recently|lately|ago|the other day|just (?:got|\w+ed)|)"
                   R"((?:last|next|this|past) (?:night|week|weekend|month|quarter|year|spring|summer|autumn|fall|winter|mon|tues?|wed|thu|fri|sat|sun|\w+day)|)"
                   R"((?:since|by|until) \w+day)\b|今天|昨天|明天|前天|后天|今年|去年|明年|上周|下周|这周|本周|上个月|下个月|最近)";
        case Cue::plan:
            return R"(^(?:gotta|need to)\b|\b(?:i|we)(?: still| also)?(?: (?:need|have|want|plan|intend|ought) to| must| should|'ll| will|)"
                   R"((?:'m|'re| am| are) (?:going to|gonna|planning|thinking (?:of|about)))\b|我们?(?:还)?(?:得|要|打算|计划|准备))";
        case Cue::rule:
            return R"((?:^|[,:] )(?:(?:and|but|also|please|pls|you should|you must) )*(?:always|never|stop \w+ing|don't ever|do not ever|no more|)"
                   R"(call me|(?:don't|do not) (?:give|show|send|ask|call) me)\b \S+|\b(?:from now on|from here on|going forward|)"
                   R"(in (?:the )?future,|as a rule|house rule|our (?:convention|policy|rule) is|remember (?:that|to)|i want you to (?:always|never)|)"
                   R"(by default,|, ever\b)|^no \w+.* (?:in|on) (?:this|our|the) (?:code|repo|project)|规矩|约定|以后|今后|从现在起|一律|永远不要|记住)";
        case Cue::decision:
            return R"(\b(?:decided|(?:voted|agreed|opted) (?:to|for|on|against|that)|settled on|(?:we|i|team)(?:'ve| have| has)? (?:chose|chosen|picked|went with|ruled out|rejected)|)"
                   R"((?:let's|we'll|we will) (?:go with|use|stick with)|(?:we're|we are|i'm) (?:going|sticking) with|decision(?::| is| was)))"
                   R"(|决定|拍板|商量好|定了|敲定|选用|最终选)";
        case Cue::ending:
            return R"(\b(?:no longer|any ?more|stopped|quit|gave up|given up|cancell?ed)\b|不再|戒了|取消了|停用)";
        case Cue::negation:
            return R"(\b(?:not|no|never|cannot|don't|doesn't|can't|dislikes?|hates?)\b|n['’]t\b|不|没|别|讨厌)";
        case Cue::count: break;
    }
    return {};
}

Pattern compile(std::string_view expression) {
    auto lenient = replace_all(expression, "['’]", "\1");
    // Without its apostrophe "we'll" would be "well", and "I'd" an id.
    for (const std::string_view clitic : {"ll", "re", "d", "s"})
        lenient = replace_all(lenient, std::string{"'"}.append(clitic), std::string{"\1"}.append(clitic));
    return Pattern{"(?i)" + replace_all(replace_all(lenient, "'", "\1?"), "\1", "['’]")};
}

}  // namespace

bool has_cue(std::string_view text, Cue cue) {
    thread_local std::array<std::optional<Pattern>, static_cast<std::size_t>(Cue::count)> patterns;
    auto& pattern = patterns[static_cast<std::size_t>(cue)];
    if (!pattern) pattern.emplace(compile(expression_for(cue)));
    return pattern->occurs_in(text);
}

std::string_view without_opener(std::string_view text) {
    static const Pattern opener = compile(
        R"(^(?:(?:oh|ok|okay|pls|please|one (?:more )?thing(?: tho(?:ugh)?)?|i should (?:add|mention) that|just so you know|and|also|but|plus|anyways?|btw|fyi|by the way|for the record|heads up|yeah|yep|well|so|)"
        R"(quick (?:note|update)|hm+|uh*m+|ahh*|right,|no,|update:|note:|reminder:)(?:[,:]? )|另外|还有|对了|不过|而且)+)");
    const auto found = opener.find(text);
    return found.empty() ? text : text.substr(found[0].size());
}

}  // namespace reme
