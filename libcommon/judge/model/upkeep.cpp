
#include "judge/model/model_judge.hpp"
#include "judge/prompts.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"

namespace reme {

std::vector<NotePart> ModelJudge::split(const std::string& path, const std::vector<DigestNote::Statement>& statements,
                                        Draft& draft) {
    const auto note = draft.find(path);
    Value numbered = Value::list();
    std::size_t bytes = 0;
    for (const auto& statement : statements) {
        if ((bytes += statement.text.size()) > model_.input_bytes()) break;
        numbered.push(Value::map({{"id", numbered.items().size() + 1},
                                  {"section", statement.section},
                                  {"text", redact(spoken_form(statement.text))}}));
    }
    std::vector<NotePart> parts;
    const auto accept = [&](const Value& reply) {
        parts.clear();
        std::set<std::size_t> taken;
        for (const auto& record : reply["parts"].items()) {
            NotePart part{one_line(redact(record["name"].text())), one_line(redact(record["description"].text()))};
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
    model_.ask({"split", embedded::split_txt, embedded::split_json, Purpose::dream},
               Value::map({{"name", redact(name_of(*note, path))},
                           {"description", redact(note->frontmatter().text("description"))},
                           {"statements", numbered}}),
               accept);
    return parts;
}

// A tag that the note does not spell out is dropped.
std::vector<Strings> ModelJudge::tag(std::span<const UntaggedNote> notes) {
    constexpr std::size_t excerpt_bytes = 1500;
    const std::size_t per_call = std::max<std::size_t>(model_.input_bytes() / excerpt_bytes, 1);
    std::vector<Strings> tagged;
    while (tagged.size() < notes.size()) {
        const auto batch = notes.subspan(tagged.size(), std::min(per_call, notes.size() - tagged.size()));
        const Value input = Value::list_of(batch, [](const UntaggedNote& item) {
            return Value::map(
                {{"path", item.path}, {"text", shorten(redact(item.note.current_text()), excerpt_bytes)}});
        });
        const Value reply =
            model_.ask({"tag", embedded::tag_txt, embedded::tag_json, Purpose::dream}, Value::map({{"notes", input}}));
        for (const auto& [path, note] : batch) {
            Strings tags;
            for (const auto& answer : reply["notes"].items())
                if (answer["path"].text() == path) tags = answer["tags"].texts();
            const auto text = comparable(redact(note.current_text()));
            std::erase_if(tags, [&](const std::string& tag) { return !contains(text, comparable(tag)); });
            tagged.push_back(tidy_tags(tags));
        }
    }
    return tagged;
}

}  // namespace reme
