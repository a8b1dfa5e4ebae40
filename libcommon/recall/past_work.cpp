#include "recall/past_work.hpp"

#include "base/path.hpp"
#include "dialog/deeds.hpp"
#include "dialog/dialog.hpp"
#include "recall/handover.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

constexpr std::size_t hits_read = 12;
constexpr std::size_t report_bytes = 400;

// Paths and line numbers may differ.
bool is_same_error(std::string_view old, std::string_view seen) {
    const Strings before = content_terms_of(old);
    const Strings now = content_terms_of(seen);
    const auto shared = std::ranges::count_if(before, [&](const std::string& term) { return has(now, term); });
    return shared >= 2 && 5 * shared >= 4 * std::ssize(before);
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
        if (is_same_error(error_in_repair(hit.text), error))
            return {fmt::format("{}:{}-{}", hit.path, hit.lines.first, hit.lines.last), hit.date, {hit.text}};
    return {};
}

Quotation PastWork::last_change_to(const std::string& path) const {
    const auto is_it = [&](const std::string& file) {
        return ("/" + file).ends_with("/" + path) || path.ends_with("/" + file);
    };
    for (const auto& hit : newest_hits(fmt::format("{}{}", edits_label, file_name(path)))) {
        if (!contains(hit.text, file_name(path)) || !contains(hit.text, edits_label)) continue;
        const auto lines = read_dialog_lines(workspace_, hit.path, clock_);
        std::string file;
        for (std::size_t place = hit.lines.first - 1; place < lines.size(); ++place) {
            const auto& message = lines[place].message;
            if (!message || message->speaker.role != Role::assistant) break;
            if (message->deed == Deed::edits)
                for (const auto& item : items_under(edits_label, message->text))
                    if (is_it(item)) file = item;
            if (file.empty()) break;
            if (!message->deed)
                return {fmt::format("{}:{}-{}", hit.path, hit.lines.first, place + 1),
                        hit.date,
                        {fmt::format("After editing {}, the assistant said: {}", file,
                                     lead_of_reply(message->text, report_bytes))}};
        }
    }
    return {};
}

}  // namespace reme
