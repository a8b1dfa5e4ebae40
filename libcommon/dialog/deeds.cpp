#include "dialog/deeds.hpp"

#include <fmt/core.h>
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "secrets/redaction.hpp"
#include "text/sentences.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

constexpr std::size_t max_files = 30;
constexpr std::size_t max_tasks = 5;
constexpr std::size_t max_commands_between = 2;
constexpr std::size_t max_failures = 4;
constexpr std::size_t item_bytes = 200;
constexpr std::string_view item_separator = "; ";

// Without what only chooses the folder or trims the output.
std::string core_of_command(const std::string& command) {
    static const Pattern trimming{R"(^cd \S+ && | 2>&1| 2>/dev/null| ?\| ?(?:head|tail)\b[^|;&]*$)"};
    return trimming.replace(one_line(command), "");
}

std::string_view program_of(std::string_view command) { return command.substr(0, command.find(' ')); }

bool only_looks(std::string_view command) {
    static const Pattern look{
        R"(^(?:ls|cat|head|tail|grep|rg|find|which|echo|pwd|wc|sleep|sed -n|git (?:-C \S+ )?(?:status|log|diff|show|branch$))\b)"};
    return look.occurs_in(command);
}

// Whether `worked` is another try at the same thing: it adds to the failed command, or changes its program or a word
// that the error names. "make lint" after "make test" is none.
bool is_retry(const std::string& failed, std::string_view error, const std::string& worked) {
    const Strings before = words_of(failed);
    const Strings after = words_of(worked);
    Strings dropped;
    for (const auto& word : before)
        if (!has(after, word)) dropped.push_back(word);
    constexpr std::size_t most_changed = 4;  // two long commands share many words, such as a commit's message
    if (before.empty() || 2 * dropped.size() > before.size() || dropped.size() > most_changed) return false;
    const Strings named = words_of(error);
    return dropped.empty() || program_of(failed) != program_of(worked) ||
           std::ranges::any_of(dropped, [&](const std::string& word) { return has(named, word); });
}

// A long command from a little before the place where it differs from the other.
std::string as_code(const std::string& command, const std::string& other) {
    constexpr std::size_t lead_bytes = 50;
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(command, other).in1 - command.begin());
    const std::size_t cut = command.size() > item_bytes && shared > 2 * lead_bytes && shared < command.size()
                                ? command.rfind(' ', shared - lead_bytes)
                                : std::string::npos;
    const auto text =
        cut == std::string::npos || cut < lead_bytes ? command : shorten(command, lead_bytes) + command.substr(cut);
    return "`" + replace_all(shorten(text, item_bytes), "`", "'") + "`";
}

std::string listed(std::string_view label, const Strings& items) {
    Strings plain;
    for (const auto& item : items)
        plain.push_back(replace_all(shorten(redact(item), item_bytes), item_separator, ", "));
    return std::string{label} + join(plain, item_separator);
}

}  // namespace

void TurnDeeds::edited(const std::string& path) {
    if (!path.empty()) add_once(edited_, path);
    failures_.clear();  // whatever works now may owe that to the edit
}

void TurnDeeds::ran(const std::string& command, bool has_failed, std::string_view output) {
    if (!has_failed && failures_.empty()) return;
    const auto core = core_of_command(redact(command));
    // The status of "a; b" or "a | b" is that of b, and says nothing of a.
    static const Pattern masks{R"((?:; | \|\| | \| (?:head|tail|grep)\b))"};
    if (!has_failed && masks.occurs_in(core)) return;
    if (only_looks(core) && !(has_failed && contains(core, "|"))) return;
    if (has_failed) {
        if (auto error = error_line_in(output); !error.empty() && failures_.size() < max_failures)
            failures_.push_back({core, std::move(error)});
        return;
    }
    for (const auto& [failed, error, since] : failures_) {
        if (core == failed ? since.empty() : !is_retry(failed, error, core)) continue;
        Strings remedy;
        for (const auto& step : since) remedy.push_back(as_code(step, ""));
        add_once(repairs_, fmt::format("{} failed with \"{}\", and {}.", as_code(failed, core), error,
                                       core == failed ? "worked after " + join(remedy, " and ")
                                                      : as_code(core, failed) + " worked"));
        return failures_.clear();
    }
    for (auto& failure : failures_) failure.since.push_back(core);
    std::erase_if(failures_, [&](const Failure& failure) {
        return failure.command == core || failure.since.size() > max_commands_between;
    });
}

void TurnDeeds::set_task(const std::string& id, const std::string& title, bool is_done) {
    if (!title.empty()) tasks_.emplace_back(id, title);
    if (is_done) std::erase_if(tasks_, [&](const auto& task) { return task.first == id; });
}

std::vector<std::pair<Deed, std::string>> TurnDeeds::take(const std::string& folder) {
    const TurnDeeds turn = std::exchange(*this, {});
    std::vector<std::pair<Deed, std::string>> deeds;
    Strings items;
    for (const auto& path : turn.edited_)
        if (items.size() < max_files && (is_under(path, folder) || !contains(path, "/.claude/")))
            items.push_back(is_under(path, folder) && path != folder ? path.substr(folder.size() + 1) : path);
    if (!items.empty()) deeds.emplace_back(Deed::edits, listed(edits_label, std::exchange(items, {})));
    for (const auto& repair : turn.repairs_) deeds.emplace_back(Deed::repair, repair);
    for (const auto& [id, title] : turn.tasks_)
        if (items.size() < max_tasks) items.push_back(title);
    if (!items.empty()) deeds.emplace_back(Deed::tasks, listed(open_label, items));
    return deeds;
}

bool tells_of_error(std::string_view line) {
    static const Pattern tells{
        R"((?i)(?:\b|[a-z])(?:error|exception)s?\b|\b(?:ERR|fatal|panic|failed|cannot|can't|could not|unable to|not found|no such|denied|refused|illegal|invalid|unknown|unrecognized|unsupported|missing|no module|no rule)\b|^×)"};
    return tells.occurs_in(trim(line));
}

std::string error_line_in(std::string_view output) {
    static const Pattern status{R"(^(?:Error: )?(?:Exit code|Process exited with code|Wall time|Chunk ID|\$ |> ))"};
    constexpr std::size_t read_bytes = 20000;
    const auto head =
        redact(output.substr(0, output.size() > read_bytes ? output.rfind('\n', read_bytes) + 1 : read_bytes));
    for (const auto line : split_lines(head))
        if (!status.occurs_in(trim(line)) && tells_of_error(line)) return shorten(line, item_bytes);
    return {};
}

std::string_view error_in_repair(std::string_view text) {
    static const Pattern repair{R"re(^(?:assistant: )?`[^`]*` failed with "(.*)", and (?:`|worked after))re"};
    const auto found = repair.find(text);
    return found.empty() ? std::string_view{} : found[1];
}

Strings items_under(std::string_view label, std::string_view text) {
    Strings items;
    for (const auto line : split_lines(text))
        if (line.starts_with(label)) {
            const auto apart = replace_all(line.substr(label.size()), item_separator, "\n");
            for (const auto item : split_lines(apart)) items.emplace_back(item);
        }
    return items;
}

std::string gist_of_summary(std::string_view summary) {
    static const Pattern heading{R"((?m)^(?:#+ |\d+\. )\**([A-Z][\w /]{3,40}?)\**(?::\**|$))"};
    static const Pattern names_goal{R"((?i)request|goal|objective)"};
    static const Pattern names_rest{R"((?i)pending|remaining|next steps)"};
    static const Pattern nothing{
        R"((?i)^(?:none|no (?:\w+ )*tasks|there (?:are|is) no|all )\b|✅|\(done\)|\bcompleted\b)"};
    Strings goal;
    Strings open;
    const auto headings = heading.find_all(summary);
    for (std::size_t i = 0; i < headings.size(); ++i) {
        const std::size_t begin = end_in(summary, headings[i][0]);
        const std::size_t end = i + 1 < headings.size() ? begin_in(summary, headings[i + 1][0]) : summary.size();
        const bool is_goal = names_goal.occurs_in(headings[i][1]);
        if (!is_goal && !names_rest.occurs_in(headings[i][1])) continue;
        Strings& items = is_goal ? goal : open;
        items.clear();  // the summary may follow a draft of itself
        for (const auto line : split_lines(summary.substr(begin, end - begin)))
            for (const auto& sentence : split_sentences(trim(line)))
                if (items.size() < (is_goal ? 1 : max_tasks) && !sentence.text.ends_with(':') &&
                    !nothing.occurs_in(sentence.text))
                    items.push_back(sentence.text);
    }
    if (goal.empty()) return {};
    return listed(goal_label, goal) + (open.empty() ? "" : "\n" + listed(open_label, open));
}

}  // namespace reme
