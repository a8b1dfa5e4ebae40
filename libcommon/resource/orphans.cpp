#include "resource/orphans.hpp"

#include "base/hash.hpp"
#include "history/history.hpp"
#include "history/record.hpp"
#include "statements/digest_note.hpp"

namespace reme {

std::size_t withdraw_source(const Workspace& workspace, const Clock& clock, const std::string& note) {
    Strings citing = workspace.notes_under(workspace.folders.digest);
    std::erase_if(citing, [&](const auto& path) {
        return !contains(workspace.read_text(path).value_or(""), "[[" + note + "]]");
    });
    if (citing.empty()) return 0;

    History history{workspace, clock};
    history.require_committable(citing);
    history.begin();
    std::vector<NoteWrite> unlinked;
    std::vector<FileContent> retracted;
    Citation orphans{note};
    for (const auto& path : citing) {
        const auto before = workspace.read_text(path);
        DigestNote digest{before.value_or("")};
        Strings ids;
        for (const auto& backing : digest.backings()) {
            if (backing.source != note) continue;
            digest.unback(backing.id, note);
            if (digest.states(backing.id) && digest.sources_of(backing.id).empty()) ids.push_back(backing.id);
        }
        digest = DigestNote{replace_all(digest.text(), "- [[" + note + "]]\n", "")};
        unlinked.push_back({path, before, digest.text()});
        for (const auto& id : ids)
            while (const auto statement = digest.statement(id)) digest.remove_line(statement->line);
        if (!ids.empty())
            retracted.push_back({path, digest.recorded().empty() ? std::nullopt : std::optional{digest.text()}});
        orphans.statements.insert(orphans.statements.end(), ids.begin(), ids.end());
    }
    const auto commit =
        history.write_and_commit(unlinked, fmt::format("Stop citing {}, whose resource was deleted\n", one_line(note)));
    if (retracted.empty()) return 0;
    const Record record{.action = "RETRACT",
                        .path = retracted.front().path,
                        .summary = counted(orphans.statements.size(), "statement") + " from a deleted resource",
                        .citations = {orphans},
                        .held_because = "the resource behind " + note + " was deleted, and nothing else backs this",
                        .change = hash_id({commit, note})};
    history.hold_for_review(record.change, retracted, record.message());
    return orphans.statements.size();
}

}  // namespace reme
