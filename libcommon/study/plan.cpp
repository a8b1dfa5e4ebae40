#include "study/plan.hpp"

#include <cmath>

namespace reme {
namespace {

constexpr std::size_t points_a_day = 4;
constexpr int week = 7;
constexpr int abandoned_days = 45;  // for an archived point

class Planner {
public:
    explicit Planner(const StudyGraphs& graphs) : graphs_{graphs} {
        for (const Node* point : graphs.ranked(GraphKind::knowledge)) {
            const bool is_dormant = point->status == Node::Status::archived &&
                                    (point->status_on(graphs.as_of()) == Node::Status::archived ||
                                     point->last_seen < graphs.as_of() - abandoned_days);
            if (point->retention) retention_[point] = *point->retention;
            if (point->retention && !is_dormant) points_.push_back(point);
        }
    }

    std::vector<Review> plan(Date first) && {
        for (Date day = first; day < first + week; day = day + 1) {
            auto due = points_;
            std::erase_if(due, [&](const Node* point) {
                return retention_[point].falls_to(point->is_mastered() ? 0.8 : 0.9) > day;
            });
            // What has had no turn this week goes first, so that a few weak points do not take every place.
            const auto order = [&](const Node* point) {
                return std::tuple{point->is_mastered(), planned_.contains(point), -point->judged().risk};
            };
            std::stable_sort(due.begin(), due.end(), [&](const Node* a, const Node* b) { return order(a) < order(b); });
            today_.clear();
            for (const Node* point : due) add(point, nullptr, day);
        }
        return std::move(reviews_);
    }

private:
    // False if the day is full. A circle of prerequisites is cut where it closes.
    bool add(const Node* point, const Node* needed_by, Date day) {
        if (!today_.insert(point).second) return true;
        bool is_ready = true;
        for (const Node* needed : graphs_.linked(*point, Relation::prerequisite)) {
            const bool is_due = retention_.contains(needed) && retention_[needed].falls_to(0.9) <= day;
            const bool is_fresh = retention_.contains(needed) && retention_[needed].reviewed >= day;
            if (!needed->is_mastered() && !is_fresh && (is_due || !planned_.contains(needed)))
                is_ready = is_ready && add(needed, point, day);
        }
        const auto count =
            std::count_if(reviews_.begin(), reviews_.end(), [&](const Review& review) { return review.day == day; });
        if (!is_ready || static_cast<std::size_t>(count) >= points_a_day) return false;
        const auto before = retention_.contains(point) ? std::optional{retention_[point]} : std::nullopt;
        reviews_.push_back(
            {day, point, needed_by, before ? before->recall_on(day) : 1, !planned_.insert(point).second});
        retention_[point] = after_review(before, day, Grade::good);
        return true;
    }

    const StudyGraphs& graphs_;
    std::vector<const Node*> points_;
    std::map<const Node*, Retention> retention_;
    std::set<const Node*> planned_;
    std::set<const Node*> today_;
    std::vector<Review> reviews_;
};

long percent(double share) { return std::lround(100 * share); }

std::string day_name(Date day, Language say) {
    constexpr std::string_view in_chinese[] = {"一", "二", "三", "四", "五", "六", "日"};
    return say("{0} {1}", "{1} 周{2}", day.weekday_name(), day.text(), in_chinese[day.parts().weekday]);
}

Strings advice_on_difficulty(const std::map<Date, StudyDay>& days, Date last, Language say) {
    std::size_t right = 0;
    std::size_t wrong = 0;
    std::size_t studied = 0;
    for (auto day = days.lower_bound(last - week + 1); day != days.upper_bound(last); ++day, ++studied) {
        for (const auto& point : day->second.points) {
            right += point.right;
            wrong += point.wrong;
        }
    }
    if (right + wrong == 0)
        return {say("No answers were graded in these seven days, so keep the level as it is.",
                    "这七天没有批改记录，难度保持不变。")};
    const long share = percent(static_cast<double>(right) / static_cast<double>(right + wrong));
    return {say("In these seven days: {} ({}%), with study on {} of them.", "这七天：{}（{}%），学习了 {} 天。",
                format_tally(right, wrong, say), share, studied),
            share < 70 ? say("Ease off: start each point from a worked example.", "降低难度：每个知识点先从例题开始。")
            : share > 85 ? say("Step up: add harder problems that mix topics.", "提高难度：加入综合题。")
                         : say("The level is about right.", "难度合适。")};
}

}  // namespace

std::vector<Review> plan_reviews(const StudyGraphs& graphs, Date first) { return Planner{graphs}.plan(first); }

std::vector<const Node*> errors_of(const Node& point, const StudyGraphs& graphs) {
    auto errors = graphs.ranked(GraphKind::error);
    std::erase_if(errors, [&](const Node* error) {
        return error->is_mastered() || error->status == Node::Status::archived ||
               !has(graphs.linked(*error, Relation::corresponds_to), &point);
    });
    return errors;
}

std::string reason_for(const Review& review, const StudyGraphs& graphs, Language say) {
    const Node& point = *review.point;
    Strings reasons;
    if (review.needed_by != nullptr) reasons.push_back(say("needed for {}", "是{}的前置知识", review.needed_by->label));
    if (!point.scores) reasons.push_back(say("not tested yet", "还没有测过"));
    if (point.scores) reasons.push_back(say("mastery {}%", "掌握度 {}%", percent(point.scores->mastery)));
    if (point.retention)
        reasons.push_back(say("last practised on {}, chance of recall {}%", "上次练习是 {}，记住的概率 {}%",
                              point.retention->reviewed.text(), percent(review.recall)));
    if (const auto errors = errors_of(point, graphs); !errors.empty())
        reasons.push_back(say("watch for: {}", "注意：{}", errors.front()->label));
    return join(reasons, say("; ", "；"));
}

Value review_record(const Review& review, const StudyGraphs& graphs, Language say) {
    return Value::map({{"date", review.day.text()},
                       {"id", review.point->id()},
                       {"label", review.point->label},
                       {"reason", reason_for(review, graphs, say)},
                       {"risk", rounded_to(review.point->judged().risk, 4)},
                       {"mastery", rounded_to(review.point->judged().mastery, 4)},
                       {"recall", rounded_to(review.recall, 4)},
                       {"needed_by", review.needed_by != nullptr ? Value{review.needed_by->label} : Value{}},
                       {"repeat", review.is_repeat}});
}

std::string format_plan(const std::map<Date, StudyDay>& days, const StudyGraphs& graphs, Date last, Language say) {
    constexpr std::size_t max_listed = 6;
    const auto reviews = plan_reviews(graphs, last + 1);
    std::map<Date, Strings> by_day;
    Strings weak;
    Strings fading;
    Strings first;
    for (const auto& review : reviews) {
        by_day[review.day].push_back(review.point->label);
        if (review.is_repeat) continue;
        (review.point->is_mastered() ? fading : weak).push_back(review.point->label);
        if (first.size() < max_listed)
            first.push_back(review.point->label + say(": ", "：") + reason_for(review, graphs, say));
    }
    Strings goals;
    if (!weak.empty()) goals.push_back(say("Bring to 80% mastery: {}", "掌握度提高到 80%：{}", say.list(weak)));
    if (!fading.empty()) goals.push_back(say("Refresh before it fades: {}", "趁没忘记复习一次：{}", say.list(fading)));
    if (goals.empty())
        goals.push_back(say("No review falls due. Go on to something new.", "没有到期的复习，可以学习新内容。"));
    Strings schedule;
    for (Date day = last + 1; day <= last + week; day = day + 1)
        schedule.push_back(
            day_name(day, say) + say(": ", "：") +
            (by_day.contains(day) ? say.list(by_day[day]) : say("new material, or rest", "学习新内容或休息")));
    Strings errors;
    for (const Node* error : graphs.ranked(GraphKind::error))
        if (error->status != Node::Status::archived && !error->is_mastered() && error->occurrences() > 0 &&
            errors.size() < max_listed)
            errors.push_back(say("{} (days seen: {})", "{}（出现 {} 天）", error->label, error->occurrences()) +
                             (error->corrections.empty() ? "" : say(": ", "：") + error->corrections.back()));
    const auto practice = say("Three to five problems a review, without notes. Reviews this week: {}.",
                              "每次复习不看笔记做三到五题。本周共 {} 次复习。", reviews.size());
    return say("# Study plan for {} to {}\n", "# 学习计划：{} 至 {}\n", (last + 1).text(), (last + week).text()) +
           format_section(say("Goals", "本周目标"), goals, say) +
           format_section(say("Day by day", "每日主题"), schedule, say) +
           format_section(say("Review first", "优先复习"), first, say) +
           format_section(say("Errors to correct", "重点纠错"), errors, say) +
           format_section(say("Practice", "练习量"), {practice}, say) +
           format_section(say("Difficulty", "难度调整"), advice_on_difficulty(days, last, say), say);
}

}  // namespace reme
