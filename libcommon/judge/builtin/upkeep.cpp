
#include "base/unicode.hpp"
#include "grammar/english.hpp"
#include "grammar/topics.hpp"
#include "judge/builtin/built_in_judge.hpp"
#include "judge/builtin/headings.hpp"
#include "judge/builtin/mentions.hpp"
#include "statements/statement.hpp"

namespace reme {

// By its sections and recurring topics.
std::vector<NotePart> BuiltInJudge::split(const std::string& path, const std::vector<DigestNote::Statement>& statements,
                                          Draft& draft) {
    constexpr std::size_t min_part_statements = 5;
    const auto subject = name_of(*draft.find(path), path);
    std::map<std::string, Strings> labels;  // by statement: its section and what it speaks of
    std::map<std::string, std::pair<std::size_t, std::string>> counts;
    for (const auto& statement : statements) {
        const auto count = [&](const std::string& key, const std::string& label) {
            if (key.empty() || contains(subject_key(subject), key) || contains(key, subject_key(subject)) ||
                has(labels[statement.id], key))
                return;
            labels[statement.id].push_back(key);
            ++counts.try_emplace(key, 0, label).first->second.first;
        };
        count(subject_key(statement.section), statement.section);
        for (const auto& phrase : parse_sentence(spoken_form(statement.text)).phrases)
            if (phrase.specific && figures_in(phrase.text).empty()) count(phrase.key, phrase.text);
    }
    std::vector<NotePart> parts;
    for (auto left = statements; !counts.empty();) {
        const auto best = std::max_element(
            counts.begin(), counts.end(), [](const auto& a, const auto& b) { return a.second.first < b.second.first; });
        const auto [key, found] = *best;
        counts.erase(best);
        if (found.first < min_part_statements) break;
        const auto rest = std::stable_partition(left.begin(), left.end(), [&, &wanted = key](const auto& statement) {
            return !has(labels[statement.id], wanted);
        });
        if (rest == left.begin() || static_cast<std::size_t>(left.end() - rest) < min_part_statements) continue;
        parts.push_back({subject + ": " + found.second,
                         describe_subject(subject, {found.second}, is_chinese(rest->text)),
                         {rest, left.end()}});
        left.erase(rest, left.end());
    }
    return parts;
}

Strings choose_tags(const std::string& name, const Strings& statements) {
    Strings sentences;
    sentences.reserve(statements.size());
    for (const auto& statement : statements) sentences.push_back(spoken_form(statement));
    Strings tags = tags_from(rank_topics(sentences));
    for (auto& tag : tags)
        if (name.starts_with(tag + " ") && is_capitalised(name)) tag = name;
    const bool spelt_so = contains(join(statements, "\n"), split(name, ' ').front());
    if (spelt_so && is_capitalised(name) &&
        (contains(name, " ") || !is_english_word(ascii_lower(split(name, '-').front()))))
        tags.push_back(name);
    std::stable_partition(tags.begin(), tags.end(), [&](const std::string& tag) { return tag == name; });
    return tidy_tags(tags);
}

std::vector<Strings> BuiltInJudge::tag(std::span<const UntaggedNote> notes) {
    std::vector<Strings> tagged;
    for (const auto& [path, note] : notes) {
        Strings statements;
        for (const auto& statement : note.statements()) statements.push_back(statement.text);
        tagged.push_back(choose_tags(name_of(note, path), statements));
    }
    return tagged;
}

}  // namespace reme
