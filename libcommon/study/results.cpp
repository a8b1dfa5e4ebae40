#include "study/results.hpp"

#include <map>
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "documents/cell_date.hpp"
#include "documents/table.hpp"
#include "secrets/redaction.hpp"
#include "text/dates.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

// A row's cells by our names for the columns.
struct Row {
    std::string place;
    std::map<std::string_view, std::string> cells;

    // Of "Day" and "Date", the one with our own name counts.
    void add(std::string_view heading, std::string cell);
};

// Empty for a column that is not ours.
std::string_view column_named(std::string_view heading) {
    constexpr std::string_view columns[] = {"date day timestamp datetime time when 日期 时间",
                                            "topic knowledgepoint concept 知识点 主题",
                                            "result outcome correct score mark 结果 对错 得分",
                                            "error errortype mistake 错误 错误类型 错因",
                                            "question problem example 题目",
                                            "correction 订正 改正",
                                            "prerequisites prerequisite 前置知识"};
    const auto bare = bare_letters(heading.substr(0, heading.find('(')));
    if (bare.starts_with("date") || bare.ends_with("date") || bare.ends_with("日期")) return "date";
    for (const auto names : columns)
        if (has(split(names, ' '), bare)) return names.substr(0, names.find(' '));
    return {};
}

void Row::add(std::string_view heading, std::string cell) {
    const auto column = column_named(heading);
    if (!cells.contains(column) || bare_letters(heading) == column) cells[column] = std::move(cell);
}

std::optional<bool> is_right(std::string_view cell) {
    static const WordSet right{"right correct true yes y 1 1.0 pass passed t ok ✅ ☑ ✓ ✔ √ 对 正确 是"};
    static const WordSet wrong{"wrong incorrect false no n 0 0.0 fail failed f ❌ ✖ ✗ ✘ × x 错 错误 否"};
    const auto word = fold(cell);
    if (right.contains(word)) return true;
    // A mark, such as 70% or 7/10.
    static const Pattern mark{R"(^(\d+(?:[.,]\d+)?) ?(?:%|(?:/|out of|of) ?(\d+))$)"};
    constexpr double pass_share = 0.6;
    if (const auto found = mark.find(word); !found.empty()) {
        const double share =
            parse_number(replace_all(found[1], ",", ".")).value_or(0) / parse_number(found[2]).value_or(100);
        if (share <= 1) return share >= pass_share;
    }
    return wrong.contains(word) ? std::optional{false} : std::nullopt;
}

Result result_of(Row& row, const ResultOptions& options) {
    static const WordSet blank{"- – — n/a na none null 无"};
    const auto text = [&](std::string_view column, std::size_t bytes) {
        return blank.contains(ascii_lower(row.cells[column])) ? "" : shorten(compose(redact(row.cells[column])), bytes);
    };
    const auto& date = row.cells["date"];
    const auto day =
        date.empty() ? options.day.value_or(options.today) : cell_date(date, options.day_first, options.today);
    if (!day) throw Error{"'{}' is not a date such as 2026-03-09", shorten(date, 40)};
    if (*day > options.today + 1) throw Error{"{} is in the future", day->text()};
    const auto right = is_right(row.cells["result"]);
    if (!right)
        throw Error{"the result must be right, wrong or a mark such as 70%, not '{}'",
                    shorten(row.cells["result"], 40)};
    Result result{*day,
                  text("topic", 160),
                  *right,
                  *right ? "" : text("error", 160),
                  text("question", 300),
                  text("correction", 300)};
    if (result.topic.empty()) throw Error{"the topic is missing"};
    const auto listed = replace_all(replace_all(text("prerequisites", 600), "；", ";"), "、", ";");
    for (const auto label : split(listed, ';'))
        if (!trim(label).empty()) result.prerequisites.emplace_back(trim(label));
    return result;
}

std::vector<Result> results_of(std::vector<Row> rows, ResultOptions options) {
    Strings dates;
    for (auto& row : rows) dates.push_back(row.cells["date"]);
    if (!options.day_first) options.day_first = is_day_first(dates);
    std::vector<Result> results;
    for (auto& row : rows) {
        try {
            results.push_back(result_of(row, options));
        } catch (const Error& error) {
            throw Error{"{}: {}", row.place, error.what()};
        }
    }
    return results;
}

}  // namespace

bool parse_date_order(std::string_view text) {
    if (text != "dmy" && text != "mdy") throw Error{"'{}' is not dmy or mdy", shorten(text, 40)};
    return text == "dmy";
}

bool are_results(const Value& records) {
    const Strings keys = records.items().empty() ? Strings{} : records.items()[0].keys();
    return !has(keys, "role") && std::any_of(keys.begin(), keys.end(), [](const auto& key) {
        return column_named(key) == "topic" || column_named(key) == "result";
    });
}

std::vector<Result> read_results(std::string_view csv, std::string_view source, const ResultOptions& options) {
    if (static_cast<std::size_t>(std::count(csv.begin(), csv.end(), '\n')) > max_result_rows)
        throw Error{"{}: it holds more than {} rows; give it in parts", source, max_result_rows};
    const Table table = read_csv(csv, source, [](std::string_view cell) { return !column_named(cell).empty(); });
    for (const std::string_view needed : {"topic", "result"})
        if (std::none_of(table.columns.begin(), table.columns.end(),
                         [&](const auto& name) { return column_named(name) == needed; }))
            throw Error{
                "{}: there is no column named {}; give JSON messages, or results under the header date,topic,result,error",
                source, needed};
    std::vector<Row> rows;
    std::string date;
    for (const auto& [line, cells] : table.rows) {
        Row row{fmt::format("{}:{}", source, line)};
        for (std::size_t i = 0; i < cells.size(); ++i) row.add(table.columns[i], cells[i]);
        static const WordSet totals{"total totals sum 合计 总计"};
        if (totals.contains(fold(row.cells["date"])) ||
            (totals.contains(fold(row.cells["topic"])) && !is_right(row.cells["result"])))
            continue;
        date = row.cells["date"] = row.cells["date"].empty() ? date : row.cells["date"];  // as merged cells are saved
        rows.push_back(std::move(row));
    }
    return results_of(std::move(rows), options);
}

std::vector<Result> read_results(const Value& records, std::string_view source, const ResultOptions& options) {
    std::vector<Row> rows;
    for (const auto& record : records.items()) {
        rows.push_back({fmt::format("{}: item {}", source, rows.size() + 1)});
        for (const auto& key : record.keys()) rows.back().add(key, one_line(join(record[key].texts(), ";")));
    }
    return results_of(std::move(rows), options);
}

Value result_record(const Result& result) {
    Value record = Value::map(
        {{"date", result.day.text()}, {"topic", result.topic}, {"result", result.is_right ? "right" : "wrong"}});
    for (const auto& [key, text] :
         {std::pair{"error", &result.error}, {"question", &result.question}, {"correction", &result.correction}})
        if (!text->empty()) record.set(key, *text);
    if (!result.prerequisites.empty()) record.set("prerequisites", result.prerequisites);
    return record;
}

}  // namespace reme
