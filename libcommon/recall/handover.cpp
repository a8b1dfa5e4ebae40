#include "recall/handover.hpp"

#include <ranges>

#include "base/path.hpp"
#include "base/pattern.hpp"
#include "dialog/deeds.hpp"
#include "dialog/dialog.hpp"
#include "dialog/voices.hpp"
#include "recall/relevance.hpp"
#include "text/sentences.hpp"

namespace reme {
namespace {

constexpr std::size_t line_bytes = 180;
constexpr std::size_t max_open = 3;
constexpr std::size_t max_files = 6;
constexpr std::size_t report_bytes = 200;  // a shorter reply mostly says only that a chore is done

// What a prompt asks for, or the title of the plan that it brings. Empty for "go on" and its like.
std::string request_in(const Message& prompt) {
    static const Pattern title{R"((?m)^#{1,2} +(?:Plan: )?(.{12,160})$)"};
    constexpr std::size_t enough_terms = 2;
    std::string typed;
    for (const auto& piece : by_voice(std::span{&prompt, 1})) {
        if (piece.text.starts_with("> ")) return {};  // an answer to the agent's form
        if (piece.speaker.role == Role::user)
            for (const auto& sentence : split_sentences(piece.text)) typed += sentence.text + " ";
        else if (const auto found = title.find(piece.text); !found.empty() && typed.size() < line_bytes / 3)
            return one_line(found[1]);
    }
    static const Pattern address{R"((?:https?://|@)\S+)"};
    const bool says_enough = telling_terms(address.replace(typed, "")).size() >= enough_terms;
    return says_enough && asking_of(typed) != Asking::recap ? shorten(typed, line_bytes) : "";
}

Strings open_ends_in(const std::string& reply) {
    static const Pattern is_open{
        R"((?i)\b(?:still (?:needs? (?:to|\w+ing)|fail\w*|open|to|missing|pending|broken)|not yet|remain(?:s|ing)\b.* (?:is|are|to)|next steps? (?:is|would)|left to do|yet to|ha(?:ve|s)(?: not|n't)|(?:did|could)(?: not|n't) (?:run|test|verify|finish|get to)|you(?:'ll| will) need to|want me to|shall I|should I)\b|^(?:next|todo|to do|remaining|open)\b[\w ]{0,12}:|还需要|还没|尚未|下一步)"};
    Strings open;
    for (const auto& sentence : split_sentences(reply))
        if (!sentence.text.ends_with(':') && is_open.occurs_in(sentence.text)) open.push_back(sentence.text);
    return open;
}

// From the last turn that did anything. The agent's own list tells best.
void find_ending(std::span<const Message> messages, HandOver& hand_over) {
    const Message* last_reply = nullptr;
    const Message* report = nullptr;
    std::size_t turns = 0;
    bool is_final = true;  // no later reply is in this turn
    for (const auto& message : messages | std::views::reverse) {
        if (message.speaker.role == Role::user) {
            if (!std::exchange(is_final, true) && (report != nullptr || ++turns == 3)) break;
        } else if (message.deed) {
            if (hand_over.open.empty() && turns == 0) hand_over.open = items_under(open_label, message.text);
        } else if (std::exchange(is_final, false)) {
            if (last_reply == nullptr) last_reply = &message;
            if (message.text.size() >= report_bytes) report = &message;
        }
    }
    if (last_reply == nullptr) return;
    if (report != nullptr && report != last_reply)
        hand_over.outcome = lead_of_reply(report->text, line_bytes) + " Then: ";
    hand_over.outcome +=
        lead_of_reply(last_reply->text, hand_over.outcome.empty() ? line_bytes * 3 / 2 : line_bytes / 2);
    if (!hand_over.open.empty()) return;
    for (auto& end : open_ends_in(last_reply->text))
        if (!contains(hand_over.outcome, end)) hand_over.open.push_back(std::move(end));
}

std::optional<HandOver> hand_over_of(std::vector<Message> messages) {
    settle_speakers(messages);
    std::erase_if(messages, [](const Message& message) { return message.text.empty(); });
    HandOver hand_over;
    std::string request;
    for (const auto& message : messages) {
        hand_over.day = message.day;
        if (!message.branch.empty()) hand_over.branch = message.branch;
        if (message.speaker.role == Role::user) {
            if (auto own = request_in(message); !own.empty()) request = std::move(own);
            if (hand_over.goal.empty()) hand_over.goal = request;
        } else if (message.deed == Deed::summary) {
            hand_over.goal = join(items_under(goal_label, message.text), " ");
        } else if (message.deed == Deed::edits) {
            // The latest first.
            Strings files = items_under(edits_label, message.text);
            for (const auto& file : hand_over.files) add_once(files, file);
            hand_over.files = std::move(files);
        }
    }
    find_ending(messages, hand_over);
    if (request != hand_over.goal) hand_over.last_request = request;
    if (hand_over.goal.empty() && hand_over.files.empty()) return std::nullopt;
    return hand_over;
}

}  // namespace

std::string lead_of_reply(const std::string& reply, std::size_t bytes) {
    std::string lead;
    for (const auto& [text, in_list] : split_sentences(reply)) {
        if (text.ends_with(':') || text.ends_with('?') || text.starts_with("Let me ") || telling_terms(text).empty())
            continue;
        if (!lead.empty() && lead.size() + text.size() > bytes) break;
        lead += text + (is_alnum(text.back()) ? ". " : " ");
    }
    return shorten(lead.empty() ? reply : lead, bytes);
}

std::vector<HandOver> last_hand_overs(const HandOverRequest& request, const Workspace& workspace, const Clock& clock) {
    const auto& days = request.days;
    const auto is_wanted = [&](const Message& last) {
        return last.project == request.project && (!days || last.day >= days->first);
    };
    std::vector<HandOver> found;
    // Some conversations did no work, or began after the days that are asked about.
    for (const auto& session : latest_sessions(workspace, (days ? 10 : 2) * request.limit + 1, clock, is_wanted)) {
        if (found.size() == request.limit) break;
        if (request.but != nullptr && request.but->is_session(session)) continue;
        auto messages = read_dialog(workspace, session, clock).messages;
        std::erase_if(messages, [&](const Message& message) {
            return message.project != request.project ||
                   (days && (message.day < days->first || message.day > days->last));
        });
        if (auto hand_over = hand_over_of(std::move(messages))) {
            hand_over->path = dialog_path(workspace, session);
            found.push_back(std::move(*hand_over));
        }
    }
    return found;
}

Quotation quotation_of(const HandOver& hand_over, bool in_full) {
    Quotation passage{hand_over.path, hand_over.day};
    const auto add = [&](std::string_view label, const std::string& text) {
        if (!text.empty()) passage.lines.push_back(fmt::format("{}: {}", label, text));
    };
    const auto first = [](Strings items, std::size_t most, std::string_view separator) {
        const std::size_t more = items.size() - std::min(items.size(), most);
        items.resize(items.size() - more);
        for (auto& item : items) item = shorten(item, line_bytes * 2 / 3);
        return join(items, separator) + (more > 0 ? fmt::format(" (and {} more)", more) : "");
    };
    add("Goal of that conversation", hand_over.goal);
    if (in_full) add("Last asked", hand_over.last_request);
    add("Outcome", hand_over.outcome);
    add("Left open", first(hand_over.open, in_full ? max_open : 1, "; "));
    const auto files = in_full ? first(hand_over.files, max_files, ", ") : "";
    if (hand_over.branch.empty())
        add("Files", files);
    else
        add("Branch", hand_over.branch + (files.empty() ? "" : "; files: " + files));
    return passage;
}

}  // namespace reme
