#include "judge/merge.hpp"

#include "base/pattern.hpp"
#include "changes/check.hpp"
#include "judge/builtin/headings.hpp"
#include "judge/builtin/mentions.hpp"
#include "judge/builtin/subjects.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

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

}  // namespace

std::optional<Change> checked_move(Change change, const std::vector<DigestNote::Statement>& statements,
                                   const std::string& to, Draft& draft) {
    change.action = Action::move;
    for (const auto& statement : statements)
        change.edits.push_back({.op = Edit::Op::move, .old = statement.text, .to = to});
    try {
        draft.assume(change, check_change(change, draft));
        return change;
    } catch (const Error&) {
        return std::nullopt;  // the notes stay as they are, which does no harm
    }
}

std::optional<Change> merge_notes(const std::string& from, const std::string& into, const std::string& engine,
                                  Draft& draft, const std::vector<Evidence>& evidence) {
    const auto note = draft.find(from);
    if (!note || !draft.find(into) || note->backings().empty() || has(draft.family_of(into), from) ||
        has(draft.family_of(from), into) || draft.table().has_move(from, into) || draft.table().has_move(into, from))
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

}  // namespace reme
