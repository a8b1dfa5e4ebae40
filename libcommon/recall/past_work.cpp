#include "recall/past_work.hpp"

#include "base/path.hpp"
#include "dialog/deeds.hpp"
#include "dialog/dialog.hpp"
#include "recall/handover.hpp"
#include "recall/relevance.hpp"
#include "remarks/classifier.hpp"
#include "text/sentences.hpp"

namespace reme {
namespace {

constexpr std::size_t hits_read = 12;
constexpr std::size_t work_report_bytes = 400;

// What it says of a fault's cause and fix. A short reply on a small change is all about that change.
std::string lessons_in(const std::string& reply, bool is_small_change) {
    std::string lessons;
    for (const auto& [text, in_list] : split_sentences(reply))
        if (const Odds odds{text, Setting::reply}; odds.of(Label::cause) + odds.of(Label::fix) >= 0.7 &&
                                                   !text.ends_with(':') && !in_list &&
                                                   lessons.size() + text.size() <= work_report_bytes)
            lessons += text + " ";
    return is_small_change && reply.size() <= work_report_bytes ? lead_of_reply(reply, work_report_bytes)
                                                                : std::string{trim(lessons)};
}

}  // namespace

std::vector<Hit> PastWork::newest_hits(const std::string& query) const {
    SearchRequest request{
        .query = query, .limit = hits_read, .max_links = 0, .areas = {Area::session}, .today = clock_.today()};
    request.filter.accepts_project = [this](std::string_view project) { return project == conversation_.project; };
    request.filter.accepts_path = [this](std::string_view path) { return !conversation_.is_session(file_stem(path)); };
    auto hits = search(index_, workspace_, request).hits;
    std::erase_if(hits, [](const Hit& hit) { return hit.kind != PassageKind::assistant; });
    std::ranges::stable_sort(hits, std::greater{}, &Hit::date);
    return hits;
}

Quotation PastWork::repair_for(const std::string& error) const {
    for (const auto& hit : newest_hits(error + " failed worked"))
        if (has_error(error, error_in_repair(hit.text)))
            return {fmt::format("{}:{}-{}", hit.path, hit.lines.first, hit.lines.last), hit.date, {hit.text}};
    return {};
}

Quotation PastWork::last_change_to(const std::string& path) const {
    if (is_markdown(path)) return {};  // nothing is learnt by editing a document
    const auto is_it = [&](const std::string& file) {
        return ("/" + file).ends_with("/" + path) || path.ends_with("/" + file);
    };
    for (const auto& hit : newest_hits(fmt::format("{}{}", edits_label, file_name(path)))) {
        if (!contains(hit.text, file_name(path)) || !contains(hit.text, edits_label)) continue;
        const auto lines = read_dialog_lines(workspace_, hit.path, clock_);
        if (hit.lines.first > lines.size() || !lines[hit.lines.first - 1].message) continue;
        const Strings files = items_under(edits_label, lines[hit.lines.first - 1].message->text);
        const auto file = std::ranges::find_if(files, is_it);
        std::size_t place = hit.lines.first;
        while (place < lines.size() && lines[place].message && lines[place].message->deed) ++place;
        if (file == files.end() || place == lines.size()) continue;
        const auto& reply = lines[place].message;
        if (!reply || reply->speaker.role != Role::assistant) continue;
        if (const auto lessons = lessons_in(reply->text, files.size() <= 2); !lessons.empty())
            return {fmt::format("{}:{}-{}", hit.path, hit.lines.first, place + 1),
                    hit.date,
                    {fmt::format("After editing {}, the assistant said: {}", *file, lessons)}};
    }
    return {};
}

}  // namespace reme
