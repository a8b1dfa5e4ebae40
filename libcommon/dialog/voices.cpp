#include "dialog/voices.hpp"

#include <fmt/format.h>

#include <map>

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "dialog/wishes.hpp"
#include "grammar/english.hpp"
#include "grammar/people.hpp"
#include "text/sentences.hpp"

namespace reme {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t heading_bytes = 40;
constexpr std::size_t lead_in_bytes = 300;
// "Please remember:" comes before the user's own words, and "Proofread this note:" does not.
constexpr std::size_t stress_bytes = 17;
// Hardly anybody types more than this to a coding agent.
constexpr std::size_t typed_at_work_bytes = 2500;

// A chat log may carry its speakers in the text, as "Maya: ...". And an assistant's name makes it one of the people
// only where the other side has a name too.
void settle_names(std::vector<Message>& messages) {
    Strings labels;
    const bool labelled = std::all_of(messages.begin(), messages.end(), [&](const Message& message) {
        const auto speech = leading_speaker(message.text);
        if (speech && !speech->speaker.name.empty()) add_once(labels, speech->speaker.name);
        // "Error: ..." is no speaker.
        const auto word = speech ? ascii_lower(speech->speaker.name) : "";
        return !word.empty() && (is_given_name(word) || !is_english_word(word)) && !message.verbatim &&
               labels.size() < messages.size();
    });
    bool user_named = false;
    for (auto& message : messages) {
        if (labelled && labels.size() > 1) {
            const Speech speech = *leading_speaker(message.text);
            message.speaker.name = speech.speaker.name;
            message.text = std::string{speech.text};
        }
        user_named = user_named || (message.speaker.role == Role::user && !message.speaker.name.empty());
    }
    for (auto& message : messages)
        if (!user_named) message.speaker.name.clear();
}

// A host rewinds by giving the next prompt the parent of an earlier one, and the user by saying "forget that".
void empty_rewound(std::vector<Message>& messages) {
    std::map<std::string, std::size_t> by_parent;
    std::size_t last_prompt = 0;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        if (messages[i].speaker == Speaker{} && !messages[i].verbatim) {
            const TakenBack taken = taken_back_by(messages[i].text);
            const std::size_t last = std::exchange(last_prompt, i);
            const std::size_t first = taken == TakenBack::conversation ? 0 : taken == TakenBack::last_turn ? last : i;
            if (first < i || is_off_record(messages[i].text))
                for (std::size_t place = first; place <= i; ++place) messages[place].text.clear();
        }
        if (messages[i].parent.empty()) continue;
        auto& first = by_parent.try_emplace(messages[i].parent, i).first->second;
        for (; first < i; ++first) messages[first].text.clear();
    }
}

bool is_blank(const std::vector<std::string_view>& lines, std::size_t place) {
    return place >= lines.size() || trim(lines[place]).empty();
}

// Where a mail, a page, a plan, a terminal's output or a reviewer's finding begins.
std::size_t start_of_document(std::string_view text) {
    static const Pattern mail{
        R"(^(?:(?:From|Subject|发件人|主题)[:：] ?\S|-+ ?(?:Forwarded|Original) [Mm]essage|On .{6,80} wrote:$|(?:Dear|尊敬的).{1,40}[,:：，]$))"};
    static const Pattern terminal{R"(^(?:[❯⏺⎿●➜✻] |=== |\S+@\S+ .*[$%] |(?:\[\S+\] )?[\w./-]+\.\w+:\d+:\d+:))"};
    static const Pattern review{
        R"(^\W*(?:(?:Low|Medium|High|Critical) Severity|Potential issue)\b)"};  // under its title
    static const Pattern greeting{R"(^(?:Hi|Hello|Hey)(?: \S+){0,2},$)"};
    static const Pattern marked_heading{R"(^(?:#{1,6} \S|\*\*[^*]+\*\*:?$))"};
    static const Pattern bare_heading{R"(^[A-Z][\w '’&/-]*$)"};
    const auto lines = split_lines(text);
    std::size_t first_heading = nowhere;
    bool in_code = false;
    for (std::size_t i = 0; i < lines.size() && lines.size() > 1; ++i) {
        const auto line = trim(lines[i]);
        if (line.starts_with("```")) in_code = !in_code;
        if (in_code || line.empty()) continue;
        if (review.occurs_in(line)) return i <= 2 ? 0 : std::min(first_heading, begin_in(text, lines[i - 2]));
        if (mail.occurs_in(line) || terminal.occurs_in(line) || (i > 0 && greeting.occurs_in(line)))
            return std::min(first_heading, begin_in(text, line));
        const bool stands_apart = i > 0 && is_blank(lines, i - 1) && is_blank(lines, i + 1) &&
                                  !is_blank(lines, i + 2) && line.size() <= heading_bytes &&
                                  lines[i + 2].size() > 2 * heading_bytes;
        if (!marked_heading.occurs_in(line) && !(stands_apart && bare_heading.occurs_in(line))) continue;
        if (first_heading != nowhere) return first_heading;
        first_heading = begin_in(text, line);
    }
    return nowhere;
}

// Where the text after "Translate this:" begins. A block of code or a quotation is set apart already, and
// boxes to tick are the user's own.
std::size_t end_of_lead_in(std::string_view text, Setting setting) {
    static const Pattern pause{R"(:\s+|：\s*|\n\s*\n\s*)"};
    static const Pattern set_apart{R"(^(?:```|>|[-*] \[[ xX]\] ))"};
    static const Pattern stresses{
        R"((?i)\b(?:remember(?: this)?|memori[sz]e|remind(?:er)?|note|nb|important|rule|fyi|btw|ps|heads up|going forward|from now on)\W*$|记住|注意)"};
    for (const auto& found : pause.find_all(text)) {
        const auto rest = text.substr(end_in(text, found[0]));
        auto before = text.substr(0, end_in(text, found[0]));
        if (std::ranges::count(before, '`') % 2 == 1 || rest.empty() || set_apart.occurs_in(rest)) continue;
        before = trim(before);
        const auto sentences = sentences_of_line(before.substr(before.rfind('\n') + 1));
        if (!sentences.empty() && sentences.back().size() <= lead_in_bytes &&
            !(sentences.back().size() <= stress_bytes && stresses.occurs_in(sentences.back())) &&
            Odds{sentences.back(), setting}.favour(Label::brings))
            return begin_in(text, rest);
    }
    return nowhere;
}

std::size_t typed_bytes(std::string_view text, Setting setting) {
    std::size_t end = std::min(text.size(), start_of_document(text));
    if (setting == Setting::work && end > typed_at_work_bytes) {
        const std::size_t first_line = text.find('\n');
        end = first_line < typed_at_work_bytes ? first_line : 0;
    }
    return std::min(end, end_of_lead_in(text.substr(0, std::min(end, 4 * typed_at_work_bytes)), setting));
}

Setting setting_of(const Message& message) { return message.project.empty() ? Setting::chat : Setting::work; }

void add_pieces(const Message& message, std::vector<Message>& pieces) {
    // A host's mark for a paste, a wrapper's own tags, and a quotation.
    static const Pattern marked{
        R"((?s)<pasted_content[^>]*>(.*?)(?:</pasted_content[^>]*>|\z)|(?m:^)<[a-zA-Z][\w-]*(?: [^>\n]*)?>\n(.*)\n</[a-zA-Z][\w-]*>(?m:$)|((?:(?m:^)> [^\n]*\n?)+))"};
    const auto text = without_machinery(message.text);
    Message piece{.id = message.id,
                  .time = message.time,
                  .day = message.day,
                  .project = message.project,
                  .is_relayed = message.is_relayed};
    const auto add = [&](std::string_view part, bool is_typed) {
        piece.text = trim(part);
        piece.speaker = is_typed ? message.speaker : Speaker{Role::pasted, {}};
        if (!piece.text.empty()) pieces.push_back(piece);
    };
    const auto add_unmarked = [&](std::string_view part) {
        const std::size_t typed = message.is_brought_in ? 0 : typed_bytes(part, setting_of(message));
        add(part.substr(0, typed), true);
        add(part.substr(typed), false);
        return typed == part.size();
    };
    std::size_t done = 0;
    for (const auto& found : marked.find_all(text)) {
        const std::size_t begin = begin_in(text, found[0]);
        if (!add_unmarked(trim(std::string_view{text}.substr(done, begin - done))))
            return add(text.substr(begin), false);
        add(fmt::format("{}{}{}", found[1], found[2], found[3]), false);
        done = end_in(text, found[0]);
    }
    add_unmarked(trim(std::string_view{text}.substr(done)));
}

}  // namespace

std::string without_machinery(const std::string& text) {
    static const Pattern by_host{
        R"(^\s*(?:<(?:local-command-\w+|bash-\w+|task-notification|hook_prompt|environment_context|turn_aborted|subagent_notification)[ >]|)"
        R"(\[Request interrupted by user|Tool loaded\.$|\{"task_id":|(?:[^\n]*:\n)?<(?:teammate|cross-session)-message[ >]))"};
    static const Pattern command{
        R"((?s)^\s*(?:<command-message>.*?)?<command-name>(.*?)</command-name>(?:.*<command-args>(.*)</command-args>)?)"};
    static const Pattern around{
        R"((?s)<ide_\w+>.*?</ide_\w+>|\A.*## My request(?: for Codex)?:|\s*If you need specific details from before exiting plan mode.*)"};
    if (by_host.occurs_in(text)) return {};
    if (const auto found = command.find(text); !found.empty())
        return trim(found[2]).empty() ? "" : fmt::format("{} {}", found[1], trim(found[2]));
    return std::string{trim(around.replace(text, ""))};
}

void settle_speakers(std::vector<Message>& messages) {
    settle_names(messages);
    empty_rewound(messages);
}

std::vector<Message> by_voice(std::span<const Message> messages) {
    std::vector<Message> pieces;
    for (const auto& message : messages) {
        if (message.speaker.role == Role::user && !message.verbatim)
            add_pieces(message, pieces);
        else if (!message.text.empty() && message.deed.value_or(Deed::repair) == Deed::repair)
            pieces.push_back(message);
    }
    return pieces;
}

std::vector<Message> typed_pieces(std::vector<Message> messages) {
    settle_speakers(messages);
    std::erase_if(messages,
                  [](const Message& message) { return message.speaker.role != Role::user || message.is_relayed; });
    auto pieces = by_voice(messages);
    std::erase_if(pieces, [](const Message& piece) { return piece.speaker.role != Role::user; });
    return pieces;
}

bool are_among_people(std::span<const Message> messages) {
    std::vector<Speaker> speakers;
    for (const auto& message : messages) add_once(speakers, message.speaker);
    return are_people(speakers);
}

std::vector<Turn> turns_of(std::span<const Message> messages, bool among_people) {
    std::vector<Turn> turns;
    for (const auto& message : messages) {
        const bool is_reply = message.speaker.role == Role::assistant && !among_people;
        turns.push_back({message.speaker.role == Role::pasted ? "" : message.text,
                         is_reply ? Setting::reply : setting_of(message), message.speaker.name});
        // A question that the user quotes, as capture does with those of the agent's form.
        const Message* before = turns.size() > 1 ? &messages[turns.size() - 2] : nullptr;
        if (before != nullptr && before->speaker.role == Role::pasted && before->id == message.id &&
            before->text.starts_with("> ") && !contains(before->text, "\n") &&
            (before->text.ends_with('?') || before->text.ends_with("？")))
            turns.back().question = before->text.substr(2);
    }
    return turns;
}

}  // namespace reme
