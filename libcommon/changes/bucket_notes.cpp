#include "changes/bucket_notes.hpp"

#include "base/path.hpp"
#include "changes/unit.hpp"
#include "grammar/phrases.hpp"

namespace reme {
namespace {

std::string first_word(const std::string& key) { return key.substr(0, key.find(' ')); }

}  // namespace

const std::set<std::string>& BucketNotes::paths() {
    if (!paths_) {
        paths_ = digest_.paths();
        std::erase_if(*paths_, [&](const std::string& path) { return !bucket_of(digest_.workspace(), path); });
    }
    return *paths_;
}

void BucketNotes::add_names(const std::string& path) {
    if (const auto note = find(path))
        for (const auto& key : keys_of(*note, path)) (*by_first_word_)[first_word(key)].insert(path);
}

std::set<std::string> BucketNotes::named_like(const Strings& keys) {
    if (!by_first_word_) {
        by_first_word_.emplace();
        for (const auto& path : paths()) add_names(path);
    }
    std::set<std::string> found;
    for (const auto& key : keys)
        for (const auto& path : (*by_first_word_)[first_word(key)])
            if (paths().contains(path)) found.insert(path);
    return found;
}

void BucketNotes::put(const EditedNotes& notes) {
    paths();
    for (const auto& [path, note] : notes) {
        digest_.put(path, note);
        edited_.insert(path);
        if (!note) paths_->erase(path);
        if (!note || !bucket_of(digest_.workspace(), path)) continue;
        paths_->insert(path);
        if (by_first_word_) add_names(path);
    }
    digest_.take_edits();
}

void BucketNotes::reread_edited() {
    EditedNotes stored;
    for (const auto& path : edited_) stored[path] = note_from(digest_.workspace().read_text(path));
    put(stored);
    edited_.clear();
}

std::string name_of(const DigestNote& note, const std::string& path) {
    const auto& name = note.frontmatter().text("name");
    return name.empty() ? replace_all(file_stem(path), "-", " ") : name;
}

Strings keys_of(const DigestNote& note, const std::string& path) {
    Strings keys{subject_key(name_of(note, path))};
    for (const auto& alias : note.frontmatter().fields["aliases"].texts()) keys.push_back(subject_key(alias));
    return keys;
}

}  // namespace reme
