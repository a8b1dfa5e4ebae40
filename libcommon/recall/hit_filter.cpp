#include "recall/hit_filter.hpp"

#include <map>

#include "base/path.hpp"
#include "base/pattern.hpp"
#include "dialog/dialog.hpp"
#include "index/records.hpp"
#include "recall/relevance.hpp"
#include "remarks/classifier.hpp"
#include "text/sentences.hpp"
#include "workspace/day_index.hpp"
#include "workspace/project.hpp"
#include "workspace/speaker.hpp"

namespace reme {
namespace {

constexpr std::size_t long_bytes = 300;

bool is_said_by(std::string_view line, Role role) {
    const auto speech = leading_speaker(line);
    return speech && speech->speaker == Speaker{role};
}

bool is_question(std::string_view text) { return text.ends_with('?') || text.ends_with("？"); }

bool is_one_question(std::string_view line) { return is_question(line) && sentences_of_line(line).size() == 1; }

bool only_assents(std::string_view line) {
    constexpr std::size_t short_bytes = 20;
    const auto speech = leading_speaker(line);
    constexpr std::size_t option_bytes = 2;  // as in "B."
    return speech && speech->text.size() <= short_bytes &&
           (speech->text.size() <= option_bytes || telling_terms(speech->text).empty());
}

// What the user said last before this line of the assistant's.
Strings said_before(const std::string& line, const Hit& hit, const Workspace& workspace) {
    const auto text = workspace.read_text(hit.path).value_or("");
    const bool is_dialog = is_under(hit.path, workspace.dialog_folder());
    const auto lines = split_lines(is_dialog ? line_range(text, 1, hit.lines.first)
                                             : std::string_view{text}.substr(0, text.find(line)));
    Strings said;
    for (auto earlier = lines.rbegin(); earlier != lines.rend(); ++earlier) {
        auto words = is_dialog ? read_record(*earlier).value_or(SpokenRecord{}).text : std::string{*earlier};
        if (is_said_by(words, Role::user))
            said.push_back(std::move(words));
        else if (!said.empty() && !trim(words).empty())
            break;
    }
    return said;
}

}  // namespace

Strings lines_worth_telling(std::string_view text, std::string_view query) {
    static const Pattern furniture{R"(^\s*(?:$|#{1,6} |---\s*$|<!--|[-*] \[\[[^\]]*\]\]\s*(?:<!--.*)?$))"};
    Strings lines;
    std::string_view section;
    for (const auto line : split_lines(text)) {
        if (line.starts_with("## ")) section = line.substr(3);
        if (!furniture.occurs_in(line) && !only_assents(line) &&
            !(is_said_by(line, Role::user) && is_one_question(line)))
            lines.push_back(with_section(line, section));
    }
    const auto first =
        std::find_if(lines.begin(), lines.end(), [&](const std::string& line) { return is_about(line, query); });
    if (first != lines.end() && text.size() > long_bytes) lines.erase(lines.begin(), first);
    return lines;
}

void thin_out_work(std::vector<Hit>& hits) {
    constexpr int passages_of_message = 2;
    std::map<std::pair<std::string, std::size_t>, int> given;
    const auto narrates = [](const SentenceText& sentence) {
        return sentence.text.ends_with(':') || Odds{sentence.text, Setting::reply}.favour(Label::chatter);
    };
    std::vector<Hit> kept;
    for (auto& hit : hits) {
        const auto speech = hit.kind == PassageKind::assistant ? leading_speaker(hit.text) : std::nullopt;
        if (speech && hit.text.size() <= long_bytes && std::ranges::all_of(split_sentences(speech->text), narrates))
            continue;
        if (++given[{hit.path, hit.lines.first}] <= passages_of_message) kept.push_back(std::move(hit));
    }
    hits = std::move(kept);
}

Quotation quotation_from(Hit hit, std::string_view query, Standard standard, const Workspace& workspace,
                         const AlreadyShown& shown) {
    const bool was_cut = !hit.outdated.empty();
    if (!keep_only_current(hit)) return {};
    Quotation passage{fmt::format("{}:{}-{}", hit.path, hit.lines.first, hit.lines.last), hit.date,
                      lines_worth_telling(hit.text, query)};
    if (standard <= Standard::same_error) {
        const bool is_work = hit.note_kind == NoteKind::dialog ||
                             (hit.note_kind == NoteKind::daily &&
                              is_host_session(frontmatter_at(workspace, hit.path).text("session_id")));
        const auto bears = [&](const std::string& line) {
            return is_work ? standard == Standard::same_error && has_error(line, query)
                           : bears_on_chore(hit.name + "\n" + line, query);
        };
        if (std::ranges::none_of(passage.lines, bears)) return {};
    }
    if (hit.note_kind == NoteKind::digest && !passage.date) passage.date = last_confirmed(workspace, hit.path);
    const bool is_whole =
        !was_cut && std::ranges::none_of(passage.lines, [&](const std::string& line) { return shown.has(line); });
    if (standard == Standard::lenient && is_whole) return passage;
    const auto project = hit.project.empty() ? "" : project_name(hit.project);
    const bool is_reply = !passage.lines.empty() && is_said_by(passage.lines.front(), Role::assistant);
    // An answer need not share a word with its question.
    const bool answers = is_reply && is_question(query) &&
                         is_about(join(said_before(passage.lines.front(), hit, workspace), "\n"), query);
    // The lines of a conversation are about many things, so there one line must do.
    const auto bears = [&](const std::string& line) { return is_about(fmt::format("{}\n{}", project, line), query); };
    const bool is_talk = is_reply || (!passage.lines.empty() && is_said_by(passage.lines.front(), Role::user));
    if (!answers && !(is_talk ? std::any_of(passage.lines.begin(), passage.lines.end(), bears)
                              : is_about(fmt::format("{}\n{}\n{}", hit.name, project, hit.text), query)))
        return {};
    const std::size_t dropped = std::erase_if(passage.lines, [&](const std::string& line) { return shown.has(line); });
    const auto rest = join(passage.lines, "\n");
    // An assistant narrates every chore in the words of the order, so two of those words show nothing.
    const bool is_narration = is_reply && !is_question(query);
    if ((dropped > 0 || was_cut || is_narration) && !is_about(rest, query, is_narration ? 3 : 2)) passage.lines.clear();
    return passage;
}

}  // namespace reme
