#include "judge/model/model_judge.hpp"

#include "judge/prompts.hpp"
#include "remarks/classifier.hpp"
#include "secrets/redaction.hpp"
#include "text/sentences.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

constexpr std::size_t earlier_bytes = 400;  // of each earlier message
constexpr std::size_t report_bytes = 1600;
constexpr std::ptrdiff_t rules_shown = 40;

Value said(const Speaker& speaker, std::string_view text) {
    return Value::map({{"speaker", speaker.label()}, {"text", text}});
}

// A speaker that the model made up counts as the assistant, whose words carry the least weight.
Speaker speaker_labelled(const std::string& label, const WriteUpRequest& request) {
    const auto wanted = ascii_lower(trim(label));
    const bool has_typed_words = std::ranges::any_of(
        request.messages, [](const Message& message) { return message.speaker.role == Role::user; });
    for (const auto messages : {request.messages, request.earlier})
        for (const auto& message : messages)
            if (wanted == ascii_lower(message.speaker.label()) ||
                (!wanted.empty() && wanted == ascii_lower(message.speaker.name)))
                return message.speaker;
    return {wanted == "user" && has_typed_words ? Role::user : Role::assistant, {}};
}

bool names_cause(const std::string& reply) {
    return std::ranges::any_of(split_sentences(reply), [](const SentenceText& sentence) {
        return Odds{sentence.text, Setting::reply}.of(Label::cause) >= 0.9;
    });
}

// At work, most of the text is narration, reports and plans. What an agent says on its way is left out,
// unless it names the cause of a fault, and so is the middle of a long report or plan.
std::vector<Message> worth_reading(const WriteUpRequest& request) {
    std::vector<Message> kept;
    for (std::size_t i = 0; i < request.messages.size(); ++i) {
        Message message = request.messages[i];
        if (!request.project.empty() && !request.among_people && message.speaker.role != Role::user) {
            const bool is_interim = message.speaker.role == Role::assistant && !message.deed &&
                                    i + 1 < request.messages.size() &&
                                    request.messages[i + 1].speaker.role == Role::assistant;
            if (is_interim && !names_cause(message.text)) continue;
            const auto pieces = split_by_size(message.text, report_bytes / 4);
            if (pieces.size() > 5)
                message.text = fmt::format("{}{}{}\n[...]\n{}{}", pieces[0], pieces[1], pieces[2],
                                           pieces[pieces.size() - 2], pieces.back());
        }
        kept.push_back(std::move(message));
    }
    return kept;
}

WriteUp write_up_in_pieces(const WriteUpRequest& request, std::size_t piece_bytes, Model& model) {
    std::vector<Value> batches(1, Value::list());
    std::size_t bytes = 0;
    for (const auto& message : request.messages) {
        for (const auto piece : split_by_size(message.text, piece_bytes)) {
            if ((bytes += piece.size()) > piece_bytes) {
                batches.push_back(Value::list());
                bytes = piece.size();
            }
            batches.back().push(said(message.speaker, piece));
        }
    }

    WriteUp write_up{request.note_name, request.note_description};
    for (const auto& batch : batches) {
        const Value input = Value::map(
            {{"date", request.day.text()},
             {"weekday", request.day.weekday_name()},
             {"hint", request.hint},
             {"project", text_or_null(project_name(request.project))},
             {"standing_rules",
              Strings{request.rules.end() - std::min(std::ssize(request.rules), rules_shown), request.rules.end()}},
             {"note_so_far", write_up.name.empty()
                                 ? Value{}
                                 : Value::map({{"name", write_up.name}, {"description", write_up.description}})},
             {"earlier_messages", Value::list_of(request.earlier,
                                                 [](const Message& message) {
                                                     return said(message.speaker, shorten(message.text, earlier_bytes));
                                                 })},
             {"messages", batch}});
        const Value reply = model.ask({"write_up", embedded::write_up_txt, embedded::write_up_json}, input);
        if (reply["facts"].items().empty() && reply["rules"].items().empty()) continue;
        if (write_up.name.empty()) write_up.name = reply["name"].text();
        if (!reply["description"].text().empty()) write_up.description = reply["description"].text();
        for (const auto& tag : reply["tags"].texts()) write_up.tags.push_back(tag);
        for (const auto& fact : reply["facts"].items())
            if (!trim(fact["text"].text()).empty())
                write_up.lines.push_back({speaker_labelled(fact["speaker"].text(), request), fact["text"].text()});
        for (const auto& rule : reply["rules"].items()) {
            const auto text = one_line(redact(rule["text"].text()));
            if (text.empty()) continue;
            write_up.lines.push_back({speaker_labelled("user", request), text});
            write_up.rules.push_back({text, rule["replaces"].text()});
        }
    }
    return write_up;
}

}  // namespace

// One call, or several if a single message is too long for one.
WriteUp ModelJudge::write_up(const WriteUpRequest& request) {
    const auto messages = worth_reading(request);
    WriteUpRequest shorter = request;
    shorter.messages = messages;
    std::size_t bytes = 0;
    for (const auto& message : messages) bytes += message.text.size();
    WriteUp write_up;
    model_.fit(bytes, [&](std::size_t piece_bytes) { write_up = write_up_in_pieces(shorter, piece_bytes, model_); });
    return write_up;
}

}  // namespace reme
