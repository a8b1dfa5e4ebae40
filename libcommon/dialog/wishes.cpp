#include "dialog/wishes.hpp"

#include "base/pattern.hpp"
#include "dialog/voices.hpp"
#include "grammar/cues.hpp"

namespace reme {
namespace {

constexpr std::string_view turn_mark = "[off the record]";
constexpr std::string_view rest_mark = "[off the record from here on]";
constexpr std::size_t bare_bytes = 80;

// Empty if the prompt is to be kept.
std::string_view mark_for(const Message& prompt) {
    static const Pattern wish{
        R"((?im)(?:^|[.!?,;:(] *|\s[-–—] )(?:(?:please|pls|and|but|oh|ok|btw) )*(?:(?:do not|don['’]?t) )"
        R"((?:(?:remember|memori[sz]e) (?:any of )?(?:this|that|what follows)(?: (conversation|chat|session)| \w+)?|)"
        R"((?:save|store|keep|record) (?:any of )?(?:this|that)(?: (conversation|chat|session))? (?:to|in) (?:your )?memory)|)"
        R"((?:(?:this|that) is |keep this )?off the record)(?: please)?\s*(?:$|[.!,;:)]|[-–—] |but )|(?:不要|别|不用)记(?:住|录|下)(?:这段(对话)|这))"};
    if (!wish.occurs_in(prompt.text) || takes_back_last(prompt.text)) return {};
    for (const auto& piece : by_voice(std::span{&prompt, 1}))
        if (const auto found = wish.find(piece.text); !found.empty() && piece.speaker.role == Role::user)
            return found[1].empty() && found[2].empty() && found[3].empty() ? turn_mark : rest_mark;
    return {};
}

}  // namespace

void keep_off_record(std::vector<Message>& batch, const std::vector<Message>& stored) {
    // A batch may repeat what is stored, and then it has the prompt too.
    const bool follows = !batch.empty() && std::ranges::count(stored, batch.front().id, &Message::id) == 0;
    std::string_view mark;
    if (follows && !stored.empty() && (stored.back().text == turn_mark || stored.back().text == rest_mark))
        mark = stored.back().text;
    std::vector<Message> kept;
    for (auto& message : batch) {
        const bool is_prompt = message.speaker == Speaker{} && !message.verbatim;
        if (mark == rest_mark || (!mark.empty() && !is_prompt)) continue;
        mark = is_prompt ? mark_for(message) : "";
        if (!mark.empty()) message.text = mark;
        kept.push_back(std::move(message));
    }
    batch = std::move(kept);
}

bool takes_back_last(std::string_view prompt) {
    if (prompt.size() > bare_bytes) return false;
    static const Pattern bare{
        R"((?i)(?:(?:please|no|oh|ok|actually|wait|sorry|hm+)[,.!]? )*(?:(?:forget|(?:do not|don['’]?t) remember) )"
        R"((?:(?:about )?that(?: last \w+| rule| one)?|what I just said|I said that))(?:,? please)?[.!]*|(?:忘掉|忘记|忘了)刚才(?:说的|那句|的话)[。！吧]*)"};
    return bare.matches(trim(prompt));
}

bool asks_to_forget(std::string_view prompt) {
    static const Pattern wish{
        R"((?i)(?:^|[.!?,;:] *|\b(?:please|you|and|just|to) )(?:forget|(?:do not|don['’]?t) remember)\b|\b(?:erase|delete|remove|wipe)\b.* memory|忘掉|忘记|忘了)"};
    static const Pattern reminder{R"((?i)\b(?:not|n['’]?t|never) (?:to )?forget\b|别忘)"};
    return prompt == turn_mark || prompt == rest_mark || (wish.occurs_in(prompt) && !reminder.occurs_in(prompt));
}

bool withdraws_something(std::string_view prompt) {
    static const Pattern wish{
        R"((?i)\b(?:(?:drop|remove|delete|scrap|ignore|undo|retract) (?:\S+ ){0,5}(?:rule|note|memory|what I said)|take (?:that|it|this) back|scratch that|)"
        R"((?:is|was|['’]s) (?:wrong|outdated|obsolete|out of date|not true)))"};
    return asks_to_forget(prompt) || wish.occurs_in(prompt) || has_cue(prompt, Cue::ending);
}

}  // namespace reme
