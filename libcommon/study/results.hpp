#pragma once
#include "base/date.hpp"
#include "base/value.hpp"

namespace reme {

// One graded answer.
struct Result {
    Date day;
    std::string topic;
    bool is_right = false;
    std::string error;
    std::string question;
    std::string correction;
    Strings prerequisites;
};

struct ResultOptions {
    Date today;
    std::optional<Date> day;        // of rows that have none, if not today
    std::optional<bool> day_first;  // whether 03/04/2026 is in April
};

// "dmy" or "mdy".
bool parse_date_order(std::string_view text);

// Whether JSON records are results rather than messages.
bool are_results(const Value& records);

// From CSV as spreadsheets save it, or from JSON records. Secrets are redacted. One bad row refuses them all, by name.
std::vector<Result> read_results(std::string_view csv, std::string_view source, const ResultOptions& options);
std::vector<Result> read_results(const Value& records, std::string_view source, const ResultOptions& options);

Value result_record(const Result& result);

}  // namespace reme
