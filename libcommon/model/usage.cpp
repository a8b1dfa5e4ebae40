#include "model/usage.hpp"

#include <map>
#include <tuple>

#include "base/json.hpp"
#include "base/path.hpp"
#include "model/request.hpp"

namespace reme {
namespace {

constexpr int days_kept = 7;

}  // namespace

std::string Usage::today_file() const { return state_.local_file("spent/" + clock_.today().text() + ".json"); }

Usage::Today Usage::read_today() const {
    const Value record = read_record_file(today_file());
    const auto count = [&](std::string_view key) { return record[key].integer().value_or(0); };
    return {{count("calls"), count("tokens")}, {count("other_calls"), count("other_tokens")}};
}

void Usage::add(Today today, Purpose purpose, Spent more) const {
    const auto folder = parent_of(today_file());
    for (const auto& name : today.all.calls == 0 ? list_folder(folder) : Strings{})
        if (Date::parse(file_stem(name)) < clock_.today() - days_kept) remove_file(fmt::format("{}/{}", folder, name));
    const Spent others = purpose == Purpose::dream ? Spent{} : more;
    write_file(today_file(),
               to_json(Value::map({{"calls", today.all.calls + more.calls},
                                   {"tokens", today.all.tokens + more.tokens},
                                   {"other_calls", today.others.calls + others.calls},
                                   {"other_tokens", today.others.tokens + others.tokens}})),
               Sync::no);
}

void Usage::reserve(Purpose purpose, std::int64_t tokens) const {
    const Lock lock = state_.lock("usage");
    const Today today = read_today();
    const auto require_room = [&](std::string_view what, std::int64_t Spent::*field, std::int64_t more,
                                  std::int64_t limit) {
        if (today.all.*field + more > limit)
            throw ModelUnavailable{"today's budget of {0} {1} is spent; work goes on tomorrow, or raise budget.{1}",
                                   limit, what};
        if (purpose != Purpose::dream && today.others.*field + more > limit - limit / 3)
            throw ModelUnavailable{
                "the rest of today's budget of {0} {1} is kept for dreaming; work goes on tomorrow, or raise budget.{1}",
                limit, what};
    };
    if (budget_.enabled) {
        require_room("calls", &Spent::calls, 1, budget_.calls);
        require_room("tokens", &Spent::tokens, tokens, budget_.tokens);
    }
    add(today, purpose, {1, tokens});
}

void Usage::settle(Purpose purpose, std::int64_t reserved, const Call& call) const {
    const Lock lock = state_.lock("usage");
    add(read_today(), purpose, {0, call.input_tokens + call.output_tokens - reserved});
    Value entry = Value::map({{"time", clock_.text(clock_.now())},
                              {"task", call.task},
                              {"model", call.model},
                              {"answered", call.answered},
                              {"input_tokens", call.input_tokens},
                              {"output_tokens", call.output_tokens}});
    if (call.estimated) entry.set("estimated", true);
    append_lines(state_.local_file("usage.jsonl"), to_json(entry) + "\n", Sync::no);
}

Spent Usage::spent_today() const { return read_today().all; }

std::vector<UsageRow> Usage::rows_since(Date first) const {
    std::map<std::tuple<Date, std::string, std::string>, UsageRow> rows;
    const auto log = read_file_if_any(state_.local_file("usage.jsonl")).value_or("");
    for (const auto line : split_lines(log)) {
        const Value entry = try_parse_json(line).value_or(Value{});
        const auto day = Date::parse(entry["time"].text().substr(0, 10));
        if (!day || *day < first) continue;
        const UsageRow empty{*day, entry["task"].text(), entry["model"].text()};
        UsageRow& row = rows.try_emplace({*day, empty.task, empty.model}, empty).first->second;
        ++row.calls;
        row.failures += entry["answered"].boolean().value_or(false) ? 0 : 1;
        row.input_tokens += entry["input_tokens"].integer().value_or(0);
        row.output_tokens += entry["output_tokens"].integer().value_or(0);
        row.estimated = row.estimated || entry.has("estimated");
    }
    std::vector<UsageRow> listed;
    listed.reserve(rows.size());
    for (auto& [key, row] : rows) listed.push_back(std::move(row));
    return listed;
}

}  // namespace reme
