#include "dream/tagging.hpp"

#include <span>
#include "statements/statement.hpp"
#include "workspace/settled.hpp"

namespace reme {
namespace {

std::vector<UntaggedNote> find_untagged(const Workspace& workspace, Access access) {
    std::vector<UntaggedNote> found;
    Settled settled{workspace, "tags"};
    for (const auto& path : workspace.notes_under(workspace.folders.digest)) {
        const auto stamp = settled.stamp_of({workspace.root + "/" + path});
        if (settled.contains(stamp)) continue;
        const auto text = workspace.read_text(path).value_or("");
        if (DigestNote note{contains(text, "\nmemory_tags:") ? "" : text};
            note.has_backed_statements() && !note.frontmatter().fields.has("memory_tags"))
            found.push_back({path, std::move(note)});
        else
            settled.add(stamp);
    }
    if (access == Access::write) settled.save();
    return found;
}

}  // namespace

std::vector<TaggedNote> propose_tags(const Workspace& workspace, Access access, Engine& engine) {
    const auto untagged = find_untagged(workspace, access);
    std::vector<TaggedNote> tagged;
    if (untagged.empty()) return tagged;
    const auto tags = engine.judge().tag(untagged);
    for (std::size_t i = 0; i < untagged.size(); ++i) tagged.push_back({untagged[i].path, tags[i]});
    return tagged;
}

void write_tags(const std::vector<TaggedNote>& notes, const Workspace& workspace, History& history,
                const std::string& model, const std::string& run) {
    history.begin();
    std::vector<NoteWrite> texts;
    for (auto [path, tags] : notes) {
        const auto text = workspace.read_text(path);
        if (!text) continue;
        // The note may have changed while the model was at work.
        std::erase_if(tags, [&](const std::string& tag) { return !contains(comparable(*text), comparable(tag)); });
        texts.push_back({path, text, with_field(*text, "memory_tags", tags)});
    }
    const auto subject = notes.size() == 1 ? one_line(notes[0].path) : counted(notes.size(), "digest note");
    history.write_and_commit(texts, fmt::format("Tag {}\n\nReme-Model: {}\nReme-Run: {}\n", subject, model, run));
}

}  // namespace reme
