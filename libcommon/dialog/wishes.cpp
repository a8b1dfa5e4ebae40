#include "dialog/wishes.hpp"

#include "base/pattern.hpp"
#include "dialog/voices.hpp"
#include "grammar/cues.hpp"

namespace reme {
namespace {

constexpr std::string_view turn_mark = "[off the record]";
constexpr std::string_view rest_mark = "[this conversation is off the record]";
constexpr std::size_t bare_bytes = 80;

// Empty if the prompt is to be kept.
std::string_view mark_for(const Message& prompt) {
    static const Pattern wish{
        R"((?im)(?:^|[.!?,;:(] *|\s[-–—] )(?:(?:please|pls|and|but|oh|ok|btw) )*(?:(?:do not|don['’]?t) )"
        R"((?:(?:remember|memori[sz]e) (?:any of )?(?:this|that|what follows)(?: (conversation|chat|session)| \w+)?|)"
        R"((?:save|store|keep|record) (?:any of )?(?:this|that)(?: (conversation|chat|session))? (?:to|in) (?:your )?memory)|)"
        R"((?:(?:this|that) is |keep this )?off the record)(?: please)?\s*(?:$|[.!,;:)]|[-–—] |but )|(?:不要|别|不用)记(?:住|录|下)(?:这段(对话)|这))"};
    if (!wish.occurs_in(prompt.text) || taken_back_by(prompt.text) == TakenBack::last_turn) return {};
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
    if (follows && !stored.empty() && is_off_record(stored.back().text)) mark = stored.back().text;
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

bool is_off_record(std::string_view prompt) { return prompt == turn_mark || prompt == rest_mark; }

TakenBack taken_back_by(std::string_view prompt) {
    if (prompt == rest_mark) return TakenBack::conversation;
    if (prompt.size() > bare_bytes) return TakenBack::nothing;
    static const Pattern bare{
        R"((?i)(?:(?:please|pls|no|nah|oh|oops|whoops|ah|ok|actually|wait|sorry|hm+|nvm|never ?mind)[,.!]? )*(?:)"
        R"((?:forget|scratch) (?:(?:about )?that(?: last \w+| rule| one)?|what I just said|I said that)(?:[,.!] .*| please)?|)"
        R"((?:forget|(?:do not|don['’]?t) remember) (?:that|this|what I just said)(?:,? please)?)[.!]*|(?:忘掉|忘记|忘了)刚才(?:说的|那句|的话)[。！吧]*)"};
    return bare.matches(trim(prompt)) ? TakenBack::last_turn : TakenBack::nothing;
}

bool asks_to_forget(std::string_view prompt) {
    static const Pattern wish{
        R"((?i)(?:^|[.!?,;:] *|\b(?:please|you|and|just|to) )(?:forget|(?:do not|don['’]?t) remember)\b|\b(?:erase|delete|remove|wipe)\b.* memory|忘掉|忘记|忘了)"};
    static const Pattern reminder{R"((?i)\b(?:not|n['’]?t|never) (?:to )?forget\b|别忘)"};
    return is_off_record(prompt) || (wish.occurs_in(prompt) && !reminder.occurs_in(prompt));
}

bool withdraws_something(std::string_view prompt) {
    static const Pattern wish{
        R"((?i)\b(?:(?:drop|remove|delete|scrap|ignore|undo|retract) (?:\S+ ){0,5}(?:rule|note|memory|what I said)|take (?:that|it|this) back|scratch that|)"
        R"((?:is|was|['’]s) (?:wrong|outdated|obsolete|out of date|not true)))"};
    return asks_to_forget(prompt) || wish.occurs_in(prompt) || has_cue(prompt, Cue::ending);
}

}  // namespace reme
