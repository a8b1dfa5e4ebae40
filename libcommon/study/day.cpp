#include "study/day.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/unicode.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

constexpr double high_risk = 0.3;
constexpr std::size_t max_suggestions = 6;

bool is_risky(const Item& point) { return point.scores && point.scores->risk >= high_risk; }

std::vector<Item> by_risk(std::vector<Item> items) {
    const auto risk = [](const Item& item) { return item.scores ? item.scores->risk : -1; };
    std::stable_sort(items.begin(), items.end(), [&](const Item& a, const Item& b) { return risk(a) > risk(b); });
    return items;
}

std::string summary_of(const StudyDay& day, Language say) {
    if (!day.summary.empty()) return day.summary;
    if (day.points.empty())
        return say("Nothing in the day's messages shows how the learner is doing.",
                   "今天的对话里没有能反映学习情况的内容。");
    std::size_t right = 0;
    std::size_t wrong = 0;
    Strings all;
    Strings weak;
    for (const auto& point : by_risk(day.points)) {
        right += point.right;
        wrong += point.wrong;
        if (all.size() < 10) all.push_back(point.label);
        if (is_risky(point) && weak.size() < 5) weak.push_back(point.label);
    }
    return say("Studied: {}.", "学习内容：{}。", say.list(all)) +
           (right + wrong == 0 ? "" : say(" Answers: {}.", "答题：{}。", format_tally(right, wrong, say))) +
           (weak.empty() ? "" : say(" Needs work: {}.", "需要加强：{}。", say.list(weak)));
}

Strings suggestions_of(const StudyDay& day, Language say) {
    if (!day.suggestions.empty()) return day.suggestions;
    Strings suggestions;
    for (const auto& point : by_risk(day.points))
        if (is_risky(point) && suggestions.size() < max_suggestions - 2)
            suggestions.push_back(say("Practise {} again.", "再练习{}。", point.label));
    for (const auto& error : by_risk(day.errors))
        if (suggestions.size() < max_suggestions)
            suggestions.push_back(say("Watch for: {}.", "注意避免：{}。", error.label));
    return suggestions;
}

// Lets the reader tell a text that code made, and will make again, from one that somebody wrote.
std::string stamp_of(const std::string& summary, const Strings& suggestions) {
    return hash_id({summary}).substr(0, 4) + hash_id({join(suggestions, "\n")}).substr(0, 4);
}

}  // namespace

StudyDay study_day_of(const Value& record, Date date) {
    StudyDay day{.date = date,
                 .summary = std::string{trim(record["learning_status_summary"].text())},
                 .suggestions = record["tomorrow_study_suggestions"].texts(),
                 .engine = record["engine"].text()};
    for (const auto& [key, kind, is_judged] : {std::tuple{"high_risk_knowledge_points", GraphKind::knowledge, true},
                                               {"other_knowledge_points", GraphKind::knowledge, false},
                                               {"high_frequency_error_types", GraphKind::error, true}})
        for (const auto& entry : record[key].items())
            if (const auto item = read_item(entry, kind, is_judged)) add_item(day.items(kind), *item, kind);
    const Value& taken = record["consolidated"];
    day.through = taken["through"].texts();
    day.results = static_cast<std::size_t>(std::max<std::int64_t>(taken["results"].integer().value_or(0), 0));
    const auto stamp = stamp_of(day.summary, day.suggestions);
    if (taken["texts"].text().starts_with(stamp.substr(0, 4))) day.summary.clear();
    if (taken["texts"].text().ends_with(stamp.substr(4))) day.suggestions.clear();
    return day;
}

StudyDay read_study_day(const Workspace& workspace, Date date) {
    const auto path = day_path(date, ".json");
    const auto text = workspace.read_text(path);
    if (!text) return {date};
    Value record = parse_json(*text, path);
    if (!record.is_map()) throw Error{"{}: must be a JSON object", path};
    for (const char* key : {"high_risk_knowledge_points", "other_knowledge_points", "high_frequency_error_types"})
        if (!record[key].is_null() && !record[key].is_list()) throw Error{"{}: {} must be a list", path, key};
    StudyDay day = study_day_of(record, date);
    day.stored = std::move(record);
    return day;
}

void add_to_day(StudyDay& day, const StudyDay& more) {
    for (const GraphKind kind : graph_kinds)
        for (const auto& item : more.items(kind)) add_item(day.items(kind), item, kind);
    if (!more.summary.empty()) day.summary = more.summary;
    if (!more.suggestions.empty()) day.suggestions = more.suggestions;
    day.suggestions.resize(std::min(day.suggestions.size(), max_suggestions));
}

Language tongue_of(const StudyDay& day, std::string_view language) {
    if (const auto lower = ascii_lower(language); !lower.empty())
        return {lower.starts_with("zh") || contains(lower, "chinese") || is_chinese(language)};
    std::string labels = day.summary;
    for (const auto& point : day.points) labels += point.label;
    return {is_chinese(labels)};
}

Value day_record(const StudyDay& day, Language say) {
    Value risky = Value::list();
    Value others = Value::list();
    for (const auto& point : by_risk(day.points))
        (is_risky(point) ? risky : others).push(item_record(point, GraphKind::knowledge, day.date));
    const StudyDay bare{day.date, day.points, day.errors};
    Value record = Value::map(
        {{"date", day.date.text()},
         {"high_risk_knowledge_points", risky},
         {"high_frequency_error_types",
          Value::list_of(by_risk(day.errors),
                         [&](const Item& error) { return item_record(error, GraphKind::error, day.date); })},
         {"learning_status_summary", summary_of(day, say)},
         {"tomorrow_study_suggestions", suggestions_of(day, say)},
         {"other_knowledge_points", others},
         {"engine", day.engine},
         {"consolidated", Value::map({{"through", day.through},
                                      {"results", day.results},
                                      {"texts", stamp_of(summary_of(bare, say), suggestions_of(bare, say))}})}});
    for (const auto& key : day.stored.keys())
        if (!record.has(key)) record.set(key, day.stored[key]);
    return record;
}

std::string format_tally(std::size_t right, std::size_t wrong, Language say) {
    return right + wrong == 0 ? "" : say("{0} of {1} right", "{1} 题对 {0} 题", right, right + wrong);
}

std::string format_day(const StudyDay& day, Language say) {
    const auto row = [](Strings cells) {
        std::erase(cells, "");
        return join(cells, " | ");
    };
    Strings risky;
    Strings others;
    Strings errors;
    for (const auto& point : by_risk(day.points)) {
        const Scores scores = point.scores.value_or(Scores{});
        (is_risky(point) ? risky : others)
            .push_back(row({point.label,
                            !point.scores ? ""
                                          : say("risk {:.2f} | mastery {:.2f} | importance {:.2f}",
                                                "风险 {:.2f} | 掌握 {:.2f} | 重要性 {:.2f}", scores.risk,
                                                scores.mastery, scores.importance),
                            format_tally(point.right, point.wrong, say), point.notes}));
    }
    for (const auto& error : by_risk(day.errors))
        errors.push_back(
            row({error.label, say("severity {:.2f}", "严重度 {:.2f}", error.scores.value_or(Scores{}).risk),
                 error.repeated ? say("repeated", "反复出现") : "", error.notes, error.classic_example,
                 error.corrections.empty() ? "" : error.corrections.back()}));
    return say("# Study on {}\n", "# {} 学习总结\n", day.date.text()) +
           format_section(say("How it went", "学习状态"), {summary_of(day, say)}, say) +
           format_section(say("Weak points", "高风险知识点"), risky, say) +
           format_section(say("Errors", "高频错误"), errors, say) +
           format_section(say("Other points", "其他知识点"), others, say) +
           format_section(say("For tomorrow", "明日建议"), suggestions_of(day, say), say);
}

std::string format_section(std::string_view title, const Strings& lines, Language say) {
    auto text = fmt::format("\n## {}\n\n", title);
    for (const auto& line : lines.empty() ? Strings{say("None.", "无。")} : lines)
        text += "- " + as_plain_line(line) + "\n";
    return text;
}

}  // namespace reme
