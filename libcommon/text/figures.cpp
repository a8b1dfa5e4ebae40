#include "text/figures.hpp"

#include <fmt/core.h>

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "text/dates.hpp"
#include "text/numbers.hpp"

namespace reme {
namespace {

std::string canonical(std::string_view digits) {
    auto figure = replace_all(digits, ",", "");
    if (std::count(figure.begin(), figure.end(), '.') == 1) {
        while (figure.ends_with('0')) figure.pop_back();
        if (figure.ends_with('.')) figure.pop_back();
    }
    while (figure.size() > 1 && figure[0] == '0' && is_digit(figure[1])) figure.erase(0, 1);
    return figure;
}

}  // namespace

Strings figures_in(std::string_view text) {
    static const Pattern figure{
        R"((?m)(^[ \t>*-]*\d{1,2}[.)] )|(\d{4}-\d\d(?:-\d\d)?\b)|(\d+(?:,\d{3}\b)*(?:\.\d+)*)(?::00\b)?)"};
    const auto folded = fold(text);
    Strings figures;
    for (const auto& found : figure.find_all(folded))
        if (found[1].empty()) add_once(figures, found[2].empty() ? canonical(found[3]) : std::string{found[2]});
    return figures;
}

void KnownFigures::add(std::string_view text, std::optional<Date> day) {
    const auto add_date = [&](Date date) {
        const auto parts = date.parts();
        figures_.insert({date.text(), date.text().substr(0, 7), std::to_string(parts.year), std::to_string(parts.month),
                         std::to_string(parts.day)});
    };
    for (auto& figure : figures_in(text)) {
        if (const auto date = Date::parse(figure)) add_date(*date);
        figures_.insert(std::move(figure));
    }
    for (const double number : spelt_numbers(text)) figures_.insert(canonical(fmt::format("{:f}", number)));
    if (!day) return;
    add_date(*day);
    for (const auto& period : periods_in(text, *day))
        for (Date date = period.first; date <= period.last; date = date + 1) add_date(date);
}

}  // namespace reme
