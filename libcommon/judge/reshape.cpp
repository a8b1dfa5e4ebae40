#include "judge/reshape.hpp"

#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "changes/check.hpp"
#include "changes/placement.hpp"
#include "grammar/topics.hpp"
#include "judge/builtin/headings.hpp"
#include "judge/builtin/mentions.hpp"
#include "judge/builtin/subjects.hpp"
#include "judge/engine.hpp"
#include "judge/prompts.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

using Statements = std::vector<DigestNote::Statement>;

constexpr std::size_t min_part_statements = 5;

struct Part {
    std::string name;
    std::string description;
    Statements statements;
};

Statements dreamt_statements(const DigestNote& note) {
    std::set<std::string> backed;
    for (const auto& backing : note.backings()) backed.insert(backing.id);
    Statements statements = note.statements();
    std::erase_if(statements,
                  [&](const auto& statement) { return !statement.stands_alone || backed.erase(statement.id) == 0; });
    return statements;
}

// "Maya" and "Maya Chen", "Postgres" and "PostgreSQL", "DRC" and "Democratic Republic of the Congo".
bool are_akin(std::string one, std::string other) {
    if (one.size() > other.size()) std::swap(one, other);
    const Strings few = words_of(one);
    const Strings many = words_of(other);
    std::string capitals;
    std::string initials;
    std::copy_if(other.begin(), other.end(), std::back_inserter(capitals), is_upper);
    for (const auto& word : many) initials += word.front();
    const auto joined = join(few, "");
    return joined == ascii_lower(capitals) || joined == initials ||
           (joined.size() > 3 && join(many, "").starts_with(joined)) ||
           std::all_of(few.begin(), few.end(), [&](const std::string& word) { return has(many, word); });
}

std::optional<Change> checked_move(Change change, const Statements& statements, const std::string& to, Draft& draft) {
    change.action = Action::move;
    for (const auto& statement : statements)
        change.edits.push_back({.op = Edit::Op::move, .old = statement.text, .to = to});
    try {
        assume(change, check_change(change, draft), draft);
        return change;
    } catch (const Error&) {
        return std::nullopt;  // the notes stay as they are, which does no harm
    }
}

std::vector<Part> parts_by_model(const std::string& path, Statements statements, Model& model, Draft& draft) {
    const auto note = draft.find(path);
    Value numbered = Value::list();
    std::size_t bytes = 0;
    for (const auto& statement : statements) {
        if ((bytes += statement.text.size()) > model.input_bytes()) break;
        numbered.push(Value::map({{"id", numbered.items().size() + 1},
                                  {"section", statement.section},
                                  {"text", redact(spoken_form(statement.text))}}));
    }
    std::vector<Part> parts;
    const auto accept = [&](const Value& reply) {
        parts.clear();
        std::set<std::size_t> taken;
        for (const auto& record : reply["parts"].items()) {
            Part part{one_line(redact(record["name"].text())), one_line(redact(record["description"].text()))};
            for (const auto& id : record["statements"].items()) {
                const auto number = static_cast<std::size_t>(id.integer().value_or(0));
                if (number < 1 || number > numbered.items().size())
                    throw Error{"there is no statement with the id {}", id.text()};
                if (taken.insert(number).second) part.statements.push_back(statements[number - 1]);
            }
            if (!part.name.empty() && !part.statements.empty()) parts.push_back(std::move(part));
        }
        if (taken.size() == note->statements().size())
            throw Error{"the statements on the note's own subject must stay in it"};
    };
    model.ask({"split", embedded::split_txt, embedded::split_json, Purpose::dream},
              Value::map({{"name", redact(name_of(*note, path))},
                          {"description", redact(note->frontmatter().text("description"))},
                          {"statements", numbered}}),
              accept);
    return parts;
}

std::vector<Part> parts_by_wording(const std::string& subject, const Statements& statements) {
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
    std::vector<Part> parts;
    for (Statements left = statements; !counts.empty();) {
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

}  // namespace

std::optional<Change> merge_notes(const std::string& from, const std::string& into, const std::string& engine,
                                  Draft& draft, const std::vector<Evidence>& evidence) {
    const auto note = draft.find(from);
    if (!note || !draft.find(into) || note->backings().empty() || has(draft.family_of(into), from) ||
        has(draft.family_of(from), into) || draft.ledger().has_move(from, into) || draft.ledger().has_move(into, from))
        return std::nullopt;
    Change change{.path = from, .summary = "merge into " + into, .model = engine};
    const auto keys = keys_of(*draft.find(into), into);
    const auto own = keys_of(*note, from);
    const bool same_name = has(keys, own.front()) || has(own, keys.front());
    const auto one = name_of(*note, from);
    const auto other = name_of(*draft.find(into), into);
    const auto equates = [&](const Evidence& item) {
        static const Pattern identity{
            R"((?i)\b(?:same|a\.?k\.?a|known as|also called|renamed|short for|nickname|codename|(?:his|her|its|their|another|old|new|real|full)(?: \w+)? name)\b|就是|又叫|也叫|改名|同一|全名|昵称)"};
        return identity.occurs_in(item.quote) && has_words(item.quote, words_of(one)) &&
               has_words(item.quote, words_of(other));
    };
    if (!same_name && (engine == extractive_name ||
                       (!are_akin(one, other) && std::none_of(evidence.begin(), evidence.end(), equates))))
        change.doubt = "the two notes may be about different subjects";
    return checked_move(std::move(change), note->statements(), into, draft);
}

std::optional<Change> merge_namesake(const std::string& path, const std::string& engine, Draft& draft) {
    const auto note = draft.find(path);
    const auto bucket = bucket_of(draft.workspace(), path);
    if (!note) return std::nullopt;
    const auto name = name_of(*note, path);
    const auto keys = keys_of(*note, path);
    const auto first_name = [](const std::string& full) { return full.substr(0, full.find(' ')); };
    Strings with_first_name{path};
    for (const auto& other : draft.named_like(keys)) {
        const auto candidate = draft.find(other);
        const auto other_bucket = bucket_of(draft.workspace(), other);
        if (other == path || !candidate || (bucket == Bucket::procedure) != (other_bucket == Bucket::procedure) ||
            candidate->frontmatter().text("project") != note->frontmatter().text("project"))
            continue;
        const auto other_name = name_of(*candidate, other);
        if (has(keys, subject_key(other_name)) || has(keys_of(*candidate, other), keys.front()))
            return candidate->statements().size() < note->statements().size() ? merge_notes(other, path, engine, draft)
                                                                              : merge_notes(path, other, engine, draft);
        if (other_bucket == Bucket::personal && first_name(other_name) == first_name(name) &&
            is_capitalised(other_name) && !is_stock_name(other_name))
            with_first_name.push_back(other);
    }
    if (engine != extractive_name || bucket != Bucket::personal || !is_capitalised(name) || with_first_name.size() != 2)
        return std::nullopt;
    const auto& other = with_first_name[1];
    const auto& brief = name == first_name(name) ? path : other;
    const auto brief_note = draft.find(brief);
    if (name_of(*brief_note, brief) != first_name(name) || !full_name_in(*brief_note, first_name(name)).empty())
        return std::nullopt;
    return merge_notes(brief, brief == path ? other : path, engine, draft);
}

std::string split_mark(const std::string& path, Draft& draft) {
    const auto note = draft.find(path);
    std::size_t bytes = 0;
    for (const auto& statement : note ? dreamt_statements(*note) : Statements{}) bytes += statement.text.size();
    if (bytes <= outgrown_bytes) return {};
    return hash_id(
        {"split", path, std::to_string(draft.family_of(path).size()), std::to_string(2 * bytes / outgrown_bytes)});
}

std::vector<Change> split_note(const std::string& path, Model* model, Draft& draft) {
    const auto note = draft.find(path);
    const auto parts = model != nullptr ? parts_by_model(path, dreamt_statements(*note), *model, draft)
                                        : parts_by_wording(name_of(*note, path), dreamt_statements(*note));
    std::vector<Change> changes;
    for (const auto& part : parts) {
        const auto to =
            path_for({part.name, *bucket_of(draft.workspace(), path), {}, note->frontmatter().text("project")}, draft);
        // A part that was proposed before and is not there has been turned down.
        if (draft.ledger().has_move(path, to) && !draft.find(to)) continue;
        const Change change{.path = path,
                            .name = part.name,
                            .description = part.description,
                            .summary = fmt::format("split off {}", to),
                            .model = model != nullptr ? model->name() : std::string{extractive_name}};
        if (auto move = checked_move(change, part.statements, to, draft)) changes.push_back(std::move(*move));
    }
    return changes;
}

}  // namespace reme
