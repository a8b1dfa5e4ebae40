// Trains the classifier, a logistic regression, as a step of the build. The same examples give the same weights.
//
// usage: train WEIGHTS EXAMPLES...
//        train --check EXAMPLES...    hold out each fifth in turn, and print the examples that are then misjudged

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <random>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "remarks/features.hpp"

using namespace reme;

namespace {

constexpr int epochs = 20;
constexpr double first_step = 2;
// Of each example's features, this share is hidden at each step, so that no one word decides.
constexpr unsigned hidden_percent = 30;
constexpr std::size_t folds = 5;

struct Example {
    std::string line;
    Setting setting;
    Label label;
    std::vector<std::size_t> rows;  // of its features
    double value;
};

struct Examples {
    std::vector<Example> all;
    std::map<std::uint32_t, std::size_t> rows;  // by feature
    std::vector<int> uses;                      // of each row

    void read(const std::string& file) {
        const auto setting = enum_named<Setting>(setting_names, split(file_name(file), '-').front());
        if (!setting) throw Error{"{}: the name must start with chat-, work- or reply-", file};
        for (const auto text = read_file(file); const auto line : split_lines(text)) {
            if (line.empty() || line.starts_with('#')) continue;
            const auto fields = split(line, '\t');
            const auto label = enum_named<Label>(label_names, fields[0]);
            if (fields.size() != 2 || !label || !occurs_in(*label, *setting))
                throw Error{"{}: not a label of this setting, a tab and a sentence: {}", file, line};
            const auto features = features_of(parse_sentence(std::string{fields[1]}), *setting);
            all.push_back({std::string{line}, *setting, *label, {}, feature_value(features.size())});
            for (const auto feature : features) {
                all.back().rows.push_back(rows.try_emplace(feature, rows.size()).first->second);
                uses.resize(rows.size());
                ++uses[all.back().rows.back()];
            }
        }
    }
};

using Weights = std::vector<LabelScores>;

LabelScores predict(const Weights& weights, const std::vector<std::size_t>& rows, double value, Setting setting) {
    LabelScores scores{};
    for (const std::size_t row : rows)
        for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += weights[row][i] * value;
    normalise(scores, setting);
    return scores;
}

// By stochastic gradient descent. A feature that only one example has gets no weight.
Weights train(const Examples& examples, std::optional<std::size_t> held_out = {}) {
    Weights weights(examples.rows.size());
    std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): it must repeat
    const std::size_t steps = epochs * examples.all.size();
    std::vector<std::size_t> rows;
    for (std::size_t step = 0; step < steps; ++step) {
        const std::size_t number = random() % examples.all.size();
        if (number % folds == held_out) continue;
        const Example& example = examples.all[number];
        rows.clear();
        for (const std::size_t row : example.rows)
            if (examples.uses[row] > 1 && random() % 100 >= hidden_percent) rows.push_back(row);
        const double value = example.value * 100 / (100 - hidden_percent);
        LabelScores errors = predict(weights, rows, value, example.setting);
        errors[static_cast<std::size_t>(example.label)] -= 1;
        const double rate = value * first_step * static_cast<double>(steps - step) / static_cast<double>(steps);
        for (const std::size_t row : rows)
            for (std::size_t i = 0; i < errors.size(); ++i) weights[row][i] -= rate * errors[i];
    }
    return weights;
}

std::string as_rows(const Weights& weights, const Examples& examples) {
    std::string bytes;
    for (const auto& [feature, row] : examples.rows) {
        if (std::ranges::all_of(weights[row], [](double weight) { return std::abs(weight) < weight_unit; })) continue;
        for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(feature >> shift);
        for (const double weight : weights[row])
            bytes += static_cast<char>(std::clamp(std::lround(weight / weight_unit), -127L, 127L));
    }
    return bytes;
}

void check(const Examples& examples) {
    std::size_t wrong = 0;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        const Weights weights = train(examples, fold);
        for (std::size_t number = fold; number < examples.all.size(); number += folds) {
            const Example& example = examples.all[number];
            const LabelScores scores = predict(weights, example.rows, example.value, example.setting);
            const auto best = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
            if (static_cast<Label>(best) == example.label) continue;
            std::fputs(fmt::format("{:.2f} {}\t{}\n", scores[best], label_names[best], example.line).c_str(), stdout);
            ++wrong;
        }
    }
    std::fputs(fmt::format("{} of {} misjudged\n", wrong, examples.all.size()).c_str(), stdout);
}

}  // namespace

int main(int count, char** words) try {
    if (count < 3) throw Error{"usage: train WEIGHTS|--check EXAMPLES..."};
    Examples examples;
    for (const auto& file : Strings(words + 2, words + count)) examples.read(file);
    if (std::string_view{words[1]} == "--check")
        check(examples);
    else
        write_file(words[1], as_rows(train(examples), examples));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "train: %s\n", error.what());
    return 2;
}
