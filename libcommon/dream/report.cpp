#include "dream/report.hpp"

namespace reme {
namespace {

using Result = Outcome::Status;

std::string line_for(const Outcome& outcome) {
    const Change& change = outcome.change;
    if (outcome.status == Result::held)
        return fmt::format("held    {} {} on branch {}{}: {}\n", action_name(change.action), change.path,
                           review_branch_prefix, change.id(), outcome.reason);
    return fmt::format("{} {} {}: {}\n", outcome.commit.substr(0, 7), action_name(change.action), change.path,
                       shorten(change.summary, 60));
}

}  // namespace

std::string format_report(const DreamReport& report, bool dry_run) {
    std::string text;
    for (const auto& outcome : report.outcomes) {
        if (dry_run && outcome.status == Result::held) text += fmt::format("would be held, as {}:\n", outcome.reason);
        if (outcome.status == Result::applied || outcome.status == Result::held)
            text += dry_run ? outcome.diff : line_for(outcome);
    }
    const std::size_t applied = report.count(Result::applied);
    const std::size_t held = report.count(Result::held);
    Strings parts;
    if (!report.notes_read.empty()) parts.push_back(counted(report.notes_read.size(), "daily note") + " read");
    if (applied > 0 || !parts.empty())
        parts.push_back(counted(applied, "change") + (dry_run ? " to apply" : " applied"));
    if (held > 0) parts.push_back(fmt::format("{} {} for review", held, dry_run ? "to hold" : "held"));
    if (!report.tagged.empty())
        parts.push_back(counted(report.tagged.size(), "note") + (dry_run ? " to tag" : " tagged"));
    if (report.deferred_units > 0) parts.push_back(counted(report.deferred_units, "unit") + " left for the next run");
    if (applied + held > 0 || !report.tagged.empty() || troubles_in(report).empty())
        text += (parts.empty() ? "nothing new" : join(parts, ", ")) + "\n";
    if (report.waiting > 0)
        text += fmt::format("{} held in all; see reme-review pending\n", counted(report.waiting, "change"));
    return text;
}

Strings troubles_in(const DreamReport& report) {
    Strings lines;
    for (const auto& [change, status, reason, commit, diff] : report.outcomes)
        if (status == Result::refused)
            lines.push_back(fmt::format("refused {} {}: {}", action_name(change.action), change.path, reason));
    lines.insert(lines.end(), report.failures.begin(), report.failures.end());
    return lines;
}

}  // namespace reme
