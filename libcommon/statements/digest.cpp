#include "statements/digest.hpp"

#include "base/pattern.hpp"
#include "workspace/wikilink.hpp"

namespace reme {

NotePointer Digest::find(const std::string& path) {
    if (const auto known = notes_.find(path); known != notes_.end()) return known->second;
    auto note = note_from(workspace().read_text(path));
    return notes_[path] = std::move(note);
}

const std::set<std::string>& Digest::paths() {
    if (!paths_) {
        const Strings found = workspace().notes_under(workspace().folders.digest);
        paths_.emplace(found.begin(), found.end());
    }
    return *paths_;
}

void Digest::put(const std::string& path, NotePointer note) {
    paths();
    if (note)
        paths_->insert(path);
    else
        paths_->erase(path);
    edits_[path] = notes_[path] = std::move(note);
}

void Digest::remove(const std::string& path, const std::string& heir) {
    put(path, nullptr);
    for (const auto& other : paths()) {
        const auto note = find(other);
        const auto text = note ? note->text() : "";
        if (const auto moved = with_links_moved(text, path, other == heir ? "" : heir); moved != text)
            put(other, DigestNote{moved});
    }
}

std::string with_links_moved(std::string_view note, const std::string& from, const std::string& to) {
    if (!contains(note, from)) return std::string{note};
    const Document document = parse_document(note, {});
    const auto link_to = [&](const std::string& path) { return path.empty() ? path : "[[" + path + "]]"; };
    auto moved = replace_all(note.substr(0, document.frontmatter.bytes), link_to(from), link_to(to));
    std::size_t done = document.frontmatter.bytes;
    for (const auto& block : document.blocks) {
        for (const auto& link :
             block.kind == Block::Kind::code ? std::vector<Wikilink>{} : find_wikilinks(block.text)) {
            if (link.target != from) continue;
            moved += note.substr(done, begin_in(note, link.whole) - done);
            done = end_in(note, link.whole);
            if (to.empty()) {
                moved += link.shown();
                continue;
            }
            const auto after_target = link.whole.substr(end_in(link.whole, link.target));
            const auto renamed = fmt::format("[[{}{}", to, after_target);
            const bool reads_alike = without_links(renamed) == link.shown();
            moved +=
                reads_alike ? renamed : fmt::format("{}|{}]]", renamed.substr(0, renamed.size() - 2), link.shown());
        }
    }
    return moved.append(note.substr(done));
}

}  // namespace reme
