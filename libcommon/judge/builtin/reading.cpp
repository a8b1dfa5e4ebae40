#include "judge/builtin/reading.hpp"

#include "base/files.hpp"
#include "dialog/dialog.hpp"
#include "dialog/voices.hpp"
#include "remarks/trimming.hpp"
#include "statements/statement.hpp"
#include "statements/table.hpp"
#include "text/sentences.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

std::vector<Message> messages_behind(const Source& note, const DreamContext& context) {
    if (note.remembered || note.from_document || !is_file_name(note.session) ||
        !exists(context.workspace.file(dialog_path(context.workspace, note.session))))
        return {};
    auto messages = read_dialog(context.workspace, note.session, context.clock).messages;
    std::erase_if(messages, [&](const Message& message) { return message.day && message.day != note.day; });
    return messages;
}

// Those of the note's sentences that the user did not say in these words. The assistant's never last by themselves.
std::vector<Turn> unheard_turns(const Reading& reading, const std::vector<Message>& messages) {
    const Source& note = reading.note();
    std::string heard;
    for (const auto& message : messages)
        if (message.speaker.role == Role::user || reading.among_people) heard += comparable(message.text);
    std::vector<Turn> turns;
    for (const auto& block : note.blocks) {
        const bool is_reply = block.speaker.role == Role::assistant && !reading.among_people;
        const bool at_work = !note.project.empty() && !note.session.empty() && !note.remembered;
        Turn& turn = turns.emplace_back(Turn{{},
                                             is_reply  ? Setting::reply
                                             : at_work ? Setting::work
                                                       : Setting::chat,
                                             block.speaker.name,
                                             note.remembered,
                                             messages.empty() && !at_work});
        if (block.speaker.role == Role::pasted) continue;
        turn.text = spoken_form(block.text);
        if (heard.empty() || is_reply) continue;
        const auto text = std::exchange(turn.text, {});
        for (const auto sentence : sentences_of_line(text))
            if (!contains(heard, quoted_words(sentence))) turn.text += sentence;
    }
    return turns;
}

// Gives each remark the block that quotes it, and drops those that have none.
void add_heard(std::vector<Remark> heard, const std::vector<Turn>& turns, Reading& reading) {
    const auto& blocks = reading.note().blocks;
    Strings texts;
    for (const auto& block : blocks) texts.push_back(comparable(block.text));
    std::size_t episodes = 0;
    for (const auto& remark : reading.remarks) episodes = std::max(episodes, remark.episode);
    std::size_t place = 0;
    for (auto& remark : heard) {
        if (remark.worth == Remark::Worth::none) continue;
        const auto words = quoted_words(remark.sentence.text);
        const Turn& turn = turns[remark.turn];
        for (std::size_t step = 0; step < blocks.size(); ++step) {
            const std::size_t at = (place + step) % blocks.size();
            const Speaker& speaker = blocks[at].speaker;
            const bool is_reply = speaker.role != Role::user && !reading.among_people;
            if (is_reply != (turn.setting == Setting::reply) || speaker.name != turn.speaker ||
                !contains(texts[at], words))
                continue;
            remark.turn = place = at;
            remark.episode += remark.episode > 0 ? episodes : 0;
            remark.sentence.text = as_sentence(std::move(remark.sentence.text));
            reading.remarks.push_back(std::move(remark));
            break;
        }
    }
    std::ranges::stable_sort(reading.remarks, {}, &Remark::turn);
}

}  // namespace

Reading read_note(const PendingNote& pending, const KnownNames& names, const DreamContext& context) {
    Reading reading{pending, pending.note.is_among_people()};
    auto messages = messages_behind(pending.note, context);
    reading.remarks = read_turns(unheard_turns(reading, messages), names);
    if (messages.empty()) return reading;
    settle_speakers(messages);
    const auto turns = turns_of(by_voice(messages), are_among_people(messages));
    add_heard(read_turns(turns, names), turns, reading);
    return reading;
}

}  // namespace reme
