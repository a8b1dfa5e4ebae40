#include "judge/tagging.hpp"

#include <span>
#include "grammar/english.hpp"
#include "grammar/topics.hpp"
#include "judge/builtin/mentions.hpp"
#include "judge/prompts.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"

namespace reme {
namespace {

constexpr std::size_t excerpt_bytes = 1500;

struct Untagged {
    std::string path;
    DigestNote note;
};

std::vector<Untagged> find_untagged(const Workspace& workspace) {
    std::vector<Untagged> found;
    for (const auto& path : workspace.notes_under(workspace.folders.digest)) {
        const auto text = workspace.read_text(path).value_or("");
        if (contains(text, "\nmemory_tags:")) continue;
        if (DigestNote note{text}; note.has_backed_statements() && !note.frontmatter().fields.has("memory_tags"))
            found.push_back({path, std::move(note)});
    }
    return found;
}

// A tag that the note does not spell out is dropped.
void tag_by_model(std::span<const Untagged> notes, Model& model, std::vector<TaggedNote>& tagged) {
    const Value input = Value::list_of(notes, [](const Untagged& item) {
        return Value::map({{"path", item.path}, {"text", shorten(redact(item.note.current_text()), excerpt_bytes)}});
    });
    const Value reply =
        model.ask({"tag", embedded::tag_txt, embedded::tag_json, Purpose::dream}, Value::map({{"notes", input}}));
    for (const auto& [path, note] : notes) {
        Strings tags;
        for (const auto& answer : reply["notes"].items())
            if (answer["path"].text() == path) tags = answer["tags"].texts();
        const auto text = comparable(redact(note.current_text()));
        std::erase_if(tags, [&](const std::string& tag) { return !contains(text, comparable(tag)); });
        tagged.push_back({path, tidy_tags(tags)});
    }
}

}  // namespace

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

std::vector<TaggedNote> propose_tags(const Workspace& workspace, Engine& engine) {
    const auto untagged = find_untagged(workspace);
    std::vector<TaggedNote> tagged;
    if (untagged.empty()) return tagged;
    if (Model* model = engine.model()) {
        const std::size_t per_call = std::max<std::size_t>(model->input_bytes() / excerpt_bytes, 1);
        for (std::size_t first = 0; first < untagged.size(); first += per_call)
            tag_by_model(std::span{untagged}.subspan(first, std::min(per_call, untagged.size() - first)), *model,
                         tagged);
        return tagged;
    }
    for (const auto& [path, note] : untagged) {
        Strings statements;
        for (const auto& statement : note.statements()) statements.push_back(statement.text);
        tagged.push_back({path, choose_tags(name_of(note, path), statements)});
    }
    return tagged;
}

void write_tags(const std::vector<TaggedNote>& notes, const Workspace& workspace, History& history,
                const std::string& model, const std::string& run) {
    history.begin();
    std::vector<FileContent> texts;
    for (auto [path, tags] : notes) {
        const auto text = workspace.read_text(path);
        if (!text) continue;
        // The note may have changed while the model was at work.
        std::erase_if(tags, [&](const std::string& tag) { return !contains(comparable(*text), comparable(tag)); });
        texts.push_back({path, with_field(*text, "memory_tags", tags)});
    }
    const auto subject = notes.size() == 1 ? one_line(notes[0].path) : counted(notes.size(), "digest note");
    history.write_and_commit(texts, fmt::format("Tag {}\n\nReme-Model: {}\nReme-Run: {}\n", subject, model, run));
}

}  // namespace reme
