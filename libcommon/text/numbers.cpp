#include "text/numbers.hpp"

#include <map>
#include <optional>
#include <utility>

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace reme {
namespace {

std::optional<double> value_of(std::string_view word) {
    static const auto values = [] {
        std::map<std::string_view, double> table{
            {"dozen", 12}, {"hundred", 100}, {"thousand", 1e3}, {"k", 1e3},    {"million", 1e6}, {"billion", 1e9},
            {"once", 1},   {"twice", 2},     {"couple", 2},     {"half", 0.5}, {"两", 2},        {"十", 10},
            {"百", 100},   {"千", 1e3},      {"万", 1e4},       {"亿", 1e8},   {"半", 0.5}};
        const auto add = [&](std::string_view words, double first, double step) {
            for (const auto name : split(words, ' ')) table[name] = std::exchange(first, first + step);
        };
        add("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
            "eighteen nineteen",
            0, 1);
        add("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1, 1);
        add("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10);
        add("零 一 二 三 四 五 六 七 八 九", 0, 1);
        return table;
    }();
    if (is_digit(word[0])) return parse_number(replace_all(word, ",", ""));
    const auto found = values.find(word);
    return found == values.end() ? std::nullopt : std::optional{found->second};
}

// Adds up the words of one number, from the left.
struct Sum {
    double large = 0;  // thousands and above
    double small = 0;  // below that
    double last = 0;   // not yet multiplied

    double total() const { return large + small + last; }

    void multiply(double factor) {
        const double count = factor >= 1000 ? small + std::exchange(last, 0) : std::exchange(last, 0);
        if (factor < 1000) {
            small += (count == 0 ? 1 : count) * factor;
            return;
        }
        small = 0;
        large = large < factor ? std::max(large + count, count > 0 ? 0.0 : 1.0) * factor : large + count * factor;
    }
};

}  // namespace

std::vector<double> spelt_numbers(std::string_view text) {
    static const Pattern piece{R"(\d+(?:,\d{3})*(?:\.\d+)?|[a-z]+|[^\s-])"};
    const auto lower = ascii_lower(text);
    std::vector<double> numbers;
    std::optional<Sum> sum;
    const auto end_number = [&] {
        if (sum) numbers.push_back(std::exchange(sum, std::nullopt)->total());
    };
    for (const auto& found : piece.find_all(lower)) {
        const auto word = found[0];
        const auto value = value_of(word);
        if (!value && !(word == "and" && sum && sum->last == 0)) end_number();
        if (!value) continue;
        const bool multiplies = !is_digit(word[0]) && (*value >= 100 || word == "十" || word == "dozen");
        if (sum && !multiplies && sum->last != 0 && !(sum->last >= 20 && *value < 10)) end_number();
        if (!sum) sum.emplace();
        if (multiplies)
            sum->multiply(*value);
        else
            sum->last += *value;
    }
    end_number();
    return numbers;
}

}  // namespace reme
