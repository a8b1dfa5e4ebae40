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
        case Cue::narration:
            return R"(^(?:(?:now|next|first|then),? )?(?:let me|let's (?:see|look|check|start)|i(?:'ll| will)|i'm (?:going to|now)|)"
                   R"(here(?:'s| is| are)|(?:check|look|runn|read|search|remov|revert|try|send)ing\b)|^(?:让我|我先|我再|我来|接下来))";
        case Cue::hedge:
            return R"(\b(?:maybe|perhaps|probably|possibly|likely|presumably|might|could be|may be|i (?:think|guess|suspect|wonder|wish|bet|hope)|not sure|)"
                   R"(suspicion|my guess|(?:smells|sounds|looks|seems) (?:like|as)|seems|if i (?:won|were|had)|what if|suppose|hopefully))"
                   R"(\b|可能|也许|大概|怀疑|估计|好像|说不定|假如|要是)";
        case Cue::feeling:
            return R"(\b(?:i(?:'m| am| was| feel| felt)(?: \w+){0,2} (?:glad|happy|sorry|excited|thrilled|proud|grateful|thankful|)"
                   R"(tired|starving|late|annoyed|lucky|blessed|stoked|inspired|determined|passionate|off|in a hurry)|can't wait|)"
                   R"(looking forward|(?:makes?|made) me|means? (?:a lot|so much|the world)|i (?:agree|appreciate|know|feel|felt|see|get it)|)"
                   R"(good luck|keep (?:it )?up|(?:is|was|'s|sounds|looks)(?: \w+)? (?:great|awesome|amazing|wonderful|cool|lovely|)"
                   R"(beautiful|inspiring|incredible|fun|nice))\b|累死|辛苦|太好了|真好|好开心|困了|饿了)";
        case Cue::addressed: return R"(\b(?:you|your|yours|ya)\b|你|您)";
        case Cue::passing:
            return R"(\b(?:right now|at the moment|for now|this time|just now|as i type|so far|yet|in a (?:sec|minute)|tonight|)"
                   R"(for this (?:one|change|task|pr|commit|run|fix)|never mind|while we (?:debug|test|fix)|(?:have|got) an? \w+ in \w+ minutes|)"
                   R"(this (?:morning|afternoon|evening)|just got (?:off|home|back|in)|(?:tests?|cases|all|\d+) (?:now )?pass(?:es|ed)?)\b|刚才|^刚|暂时|这会儿|待会|全部通过)";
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
        case Cue::taste:
            return R"(\b(?:(?:i|we|the user)(?: (?:really|much|generally|strongly|also|still|absolutely|just|do|now))* )"
                   R"((?:prefers?|likes?|loves?|enjoys?|hates?|dislikes?|avoids?|can't (?:stand|abide|bear)|no longer (?:like|prefer)|(?:don't|do not|doesn't) (?:like|enjoy|eat|drink)|)"
                   R"(always|never|usually)|i(?:'d| would) (?:\w+ )?(?:rather|prefer)|my (?:\w+ )?(?:favou?rite|preference)|i'm (?:not )?a (?:big |huge )?fan))"
                   R"(\b|我(?:这人|个人|一般|比较|更|最|很|不|特别|平时|还是|现在)*(?:喜欢|偏好|习惯|讨厌|烦|爱|倾向|受不了|从不|从来不|不吃|不喝))";
        case Cue::decision:
            return R"(\b(?:decided|(?:voted|agreed|opted) (?:to|for|on|against|that)|settled on|(?:we|i|team)(?:'ve| have| has)? (?:chose|chosen|picked|went with|ruled out|rejected)|)"
                   R"((?:let's|we'll|we will) (?:go with|use|stick with)|(?:we're|we are|i'm) (?:going|sticking) with|decision(?::| is| was)))"
                   R"(|决定|拍板|商量好|定了|敲定|选用|最终选)";
        case Cue::obligation:
            return R"(\b(?:must|always|never|only|every|has to|have to|requires?|needs?|cannot|can't|owns|depends on)\b|必须|只能|只看|不能|每|负责|归)";
        case Cue::life:
            return R"(\b(?:allergic|intolerant|vegetarian|vegan|diagnosed|pregnant|born|birthday|married|engaged|divorced|wedding|)"
                   R"(name(?:'s| is)|named|years? old|live[sd]? (?:in|with|near|alone)|moved|moving to|grew up|i(?:'m| am) (?:an?|from|based)|)"
                   R"(work(?:s|ed|ing)? (?:as|at|for|from)|job|retired|promoted|graduated|degree|studying|studied|learning|class|course|)"
                   R"(adopt(?:ed|ing|ion)?|bought|joined|signed up|enrolled|volunteer(?:ed|ing)?|won|started|took up|training for|)"
                   R"(visited|attended|went|trip|i (?:have|own|got) (?:an?|two|three|\d+)|i (?:play|run|ran|speak|teach|paint|painted))\b|)"
                   R"(过敏|不耐受|住在|搬|我在|生日|出生|结婚|怀孕|毕业|上班|工作|我叫|我是|年级|养了|买了|岁)";
        case Cue::change:
            return R"(\b(?:now|no longer|any ?more|instead|these days|as of|from now on|used to|moved|changed|switched|migrated|renamed|)"
                   R"(rescheduled|postponed|pushed|bumped|raised|lowered|increased|reduced|upgraded|downgraded|replaced|revised|updated|)"
                   R"(extended|relocated|joined|left|(?:took|taken) over|ditched|rebranded|going forward|from here on|(?:gone|went) (?:up|down) to|)"
                   R"((?:slipped|shifted|transferred|trimmed|shrank|shortened|promoted|converted|cut)(?: [\w-]+){0,5} to|(?:rose|fell|dropped|grew) to|new \w+(?: \w+)? is)\b|)"
                   R"(现在|不再|已经|[改换变调挪搬迁移扩缩升降涨提延推](?:成|为|到|至|用)|(?:推迟|提前|延期|缩短)[到至]|搬[来去]|跳槽|改了|换了)";
        case Cue::correction:
            return R"(\b(?:actually|correction|i (?:was wrong|misspoke|meant)|scratch that|my mistake|turns out)\b|, not \S+|其实|更正|说错|记错)";
        case Cue::ending:
            return R"(\b(?:no longer|any ?more|stopped|quit|gave up|given up|cancell?ed)\b|不再|戒了|取消了|停用)";
        case Cue::negation:
            return R"(\b(?:not|no|never|cannot|don't|doesn't|can't|dislikes?|hates?)\b|n['’]t\b|不|没|别|讨厌)";
        case Cue::problem:
            return R"(\b(?:fail(?:s|ed|ing)?|crash(?:es|ed|ing)?|hang(?:s|ing)?|stall(?:s|ed|ing)?|freez(?:es|ing)|stops|broken?|breaks|)"
                   R"(errors?|exceptions?|bug|flaky|leak(?:s|ing)?|tim(?:es|ed|ing) out|timeouts|throw(?:s|ing)|segfaults?|panics?|)"
                   R"(deadlocks?|(?:keeps?|kept) \w+ing|won't \w+|(?:isn't|not|stopped) (?:working|loading|starting|responding)|)"
                   R"((?:doesn't|can't|cannot) (?:work|start|load|connect|build|compile|log ?in)|out of memory|oom|(?:too|very|really|so) slow|)"
                   R"(is wrong|is off by|(?:getting|returns?|returning) (?:an? )?[45]\d\d)\b|报错|失败|崩溃|卡住|卡死|卡在|超时|挂了|异常|泄漏|积压|一直在|老是|总是|不了|故障|很慢)";
        case Cue::breakage:
            return R"(\b(?:(?:is|are|been|keeps?) (?:fail|crash|hang|stall|tim|throw|leak)\w+|fails|crashes|hangs|stalls|broken|errors?|exceptions?|bug|flaky|won't|not working)\b|报错|崩溃|卡住|卡死|挂了|异常)";
        case Cue::proposal:
            return R"(^(?:(?:then|so|please) )?(?:try|let me (?:set|change|relax|raise|bump|switch|disable|add|increase|pin))\b|)"
                   R"(\b(?:you (?:could|can|should|need to) \w+|i(?:'d)? (?:suggest|recommend)|should (?:fix|remove|solve|stop|help)|)"
                   R"((?:could|can) you (?:try|restart|clear|set))\b|试试|试一下|建议)";
        case Cue::action:
            return R"(^(?:so )?(?:(?:i|we)(?:'ve| have)? (?:just |also |then )?)?(?:switched|changed|set|added|removed|replaced|moved|raised|)"
                   R"(lowered|increased|reduced|bumped|pinned|upgraded|downgraded|disabled|enabled|wrapped|rewrote|updated|patched|tried)\b|)"
                   R"(^i(?:'ve| have)? (?:now |just )?(?:put|made|\w+ed) |\bi(?:'m| am) (?:now )?(?:wrapp|add|switch|chang|sett|rais|mov|replac)ing\b|)"
                   R"(^\w+ing .{3,80} (?:stops|avoids|prevents|removes|solves) |已经?(?:改|换|加|调)|)"
                   R"(^我?(?:已经?)?把.+[改调换加删])";
        case Cue::failure:
            return R"(\b(?:(?:didn't|did not|doesn't|does not|hasn't|won't) (?:help|work|fix|solve|resolve|change|matter|do anything|make a)|)"
                   R"(didn't \w+(?: \w+){0,3} either|no (?:effect|change|difference|luck|help|dice|joy)|did nothing|(?:same|identical) (?:error|problem|issue|result|thing)|)"
                   R"(still (?:fail|crash|hang|stall|broken|happen|nothing|the same|there|get|see|slow|no\b|not\b|\w+n't)\w*|)"
                   R"(made it worse|waste of|to no avail)|^(?:nope|still)\b|\b(?:died|failed|crashed|broke|happened) again|achieved nothing|照样|没啥[效用]|没用|不管用|不行|无效|没效果|没有效果|没解决|没有解决|还是(?:一样|报错|不|没|会|老))";
        case Cue::success:
            return R"(\b(?:(?:that|this|it|which)(?: finally)? (?:worked|did it|did the trick|works)|fixe[sd] (?:it|the|that|this)|)"
                   R"((?:solved|resolved|cured|stopped) (?:it|the)|(?:fixed|solved|resolved) by|(?:the )?(?:fix|solution|workaround)(?::| is| was)|)"
                   R"(what (?:\w+ )?(?:worked|fixed|helped)|works now|working (?:now|again)|now (?:works|succeeds)|succeed(?:s|ed)|went away|)"
                   R"((?:is|are|'s) gone|all green|green now|that was it)|^好了|解决了|修好了|修复了|可以了|搞定|成功了|正常了|就好了|管用了|解决办法|解决方案)";
        case Cue::approval:
            return R"(\b(?:nice one|perfect|brilliant|excellent|ship it|lgtm|spot on|sorted|matches|stable|greens?|passing|passes|clean|)"
                   R"(zero \w+|no more \w+|much (?:better|faster)|looks (?:good|right)|(?:fine|good|works?) (?:now|again))\b|稳了|稳定|正常|通过了|跑通|对上了|不\p{Han}了|没再)";
        case Cue::turning_point: return R"(\b(?:in the end|eventually|finally|ended up)\b|后来|最后)";
        case Cue::explanation:
            return R"(\b(?:so|because|happens? when|causes?|which means|each time|never)\b|: |因为|所以|导致|于是)";
        case Cue::discovery:
            return R"(^(?:found (?:it|the \w+)|there it is|that's (?:it|the \w+)|i see (?:it|the \w+)|找到了)[.!。！]*$)";
        case Cue::cause:
            return R"(\b(?:root cause|cause(?::| is| was)|caused by|culprit|turn(?:s|ed) out|(?:discover(?:ed)?|found) (?:out )?that|)"
                   R"(the (?:real |actual )?(?:problem|issue|bug|reason) (?:is|was)|(?:happens|fails|failed|failing) because|found it[:,])|原因是|根因|导致|找到了[：，]|问题出在|问题在于|是因为)";
        case Cue::method:
            return R"(^(?:to \w+[^,:]{0,50}[,:] (?:first |just |you |we |i )?\w+|(?:the )?(?:steps|procedure|checklist|process|way) (?:to|for)\b)|)"
                   R"(\b(?:checklist|procedure|runbook)(?: is)?:|(?:步骤|流程)(?:是|：|如下)|先.{2,30}[，,](?:再|然后).{2,}[，,](?:最后|再|然后))";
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
        R"(quick (?:note|update)|update:|note:|reminder:)(?:[,:]? )|另外|还有|对了|不过|而且)+)");
    const auto found = opener.find(text);
    return found.empty() ? text : text.substr(found[0].size());
}

}  // namespace reme
