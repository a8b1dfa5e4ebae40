#include "index/analysis.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "index/passages.hpp"
#include "language/tokens.hpp"
#include "language/word_set.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

// The walk that found the path followed no symbolic link.
std::string read_note(const Workspace& workspace, const std::string& path) {
    const Descriptor file{open((workspace.root + "/" + path).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0) throw_errno("read", path);
    if (static_cast<std::size_t>(status.st_size) > max_note_bytes)
        throw Error{"{}: skipped, as it is larger than {} MiB", path, max_note_bytes >> 20};
    return decode_text(read_all(file.get(), path));
}

void add_values(const Value& value, std::string& text) {
    if (!value.text().empty() && !contains(value.text(), "://"))
        text.append(without_links(value.text())).push_back('\n');
    for (const auto& item : value.items()) add_values(item, text);
}

std::string head_of(const Frontmatter& frontmatter, const NoteDetails& details) {
    static const WordSet left_out{"name title source_resource project"};
    std::string head = details.name + "\n";
    if (const auto stem = file_stem(details.path);
        !contains(ascii_lower(details.name), replace_all(ascii_lower(stem), "-", " ")))
        head.append(replace_all(stem, "-", " ")).push_back('\n');
    for (std::size_t i = 0; i < frontmatter.fields.keys().size(); ++i)
        if (const auto& key = frontmatter.fields.keys()[i]; !left_out.contains(key) && !is_bookkeeping_field(key))
            add_values(frontmatter.fields.items()[i], head);
    return head;
}

// From a folder or file name that starts with a date, else from the frontmatter.
std::int32_t day_of(std::string_view path, const Frontmatter& frontmatter) {
    auto candidates = split(path, '/');
    candidates.emplace_back(frontmatter.text("date"));
    for (const auto text : candidates)
        if (const auto date = Date::parse(text.substr(0, 10))) return date->days;
    return undated;
}

// The lines that code writes under Sources say nothing of their own.
std::string searchable_text(const Passage& passage) {
    std::string text;
    if (passage.kind == PassageKind::sources) {
        for (const auto line : split_lines(passage.text))
            if (!line.starts_with("- [[") && !line.starts_with('#')) text.append(without_links(line)).push_back('\n');
        return text;
    }
    for (const auto heading : passage.headings) text.append(without_links(heading)).push_back('\n');
    return text + without_links(passage.text);
}

void analyse_markdown(const Workspace& workspace, std::string_view text, AnalysedNote& note) {
    NoteDetails& details = note.details;
    Document document = parse_document(text, details.path);
    const Frontmatter& frontmatter = document.frontmatter;
    const bool day_index = drop_generated_part(document);
    details.name = name_of(document, details.path);
    details.description = shorten(frontmatter.text("description"), 400);
    details.project = frontmatter.text("project");
    details.tags = frontmatter.tags();
    details.problem = frontmatter.problem;
    details.links = links_of(document);
    note.row.day = day_of(details.path, frontmatter);
    if (is_under(details.path, workspace.folders.daily)) note.row.kind = NoteKind::daily;
    if (is_under(details.path, workspace.folders.digest)) note.row.kind = NoteKind::digest;
    if (!day_index) note.head = head_of(frontmatter, details);

    for (const auto& passage : split_passages(document)) {
        const auto speaker = terms_of(passage.speaker);
        details.passages.push_back(passage.lines);
        note.passages.push_back({searchable_text(passage),
                                 {0, passage.kind, speaker.empty() ? std::uint8_t{0} : speaker_code(speaker[0])}});
    }
    if (note.passages.empty() && frontmatter.lines > 0 && !day_index) {  // its fields are all that it says
        details.passages.push_back({1, static_cast<std::uint32_t>(frontmatter.lines)});
        note.passages.push_back({note.head, {}});
    }
}

}  // namespace

AnalysedNote analyse_file(const Workspace& workspace, const std::string& path) {
    AnalysedNote note;
    note.details.path = path;
    try {
        const auto text = read_note(workspace, path);
        note.details.content_hash = hash_bytes(text);
        analyse_markdown(workspace, text, note);
    } catch (const Error& error) {
        note.details.name = file_stem(path);
        note.details.problem = error.what();
        note.row.kind = NoteKind::skipped;
    }
    return note;
}

std::uint64_t content_hash_of(const Workspace& workspace, const std::string& path) {
    try {
        return hash_bytes(read_note(workspace, path));
    } catch (const Error&) {
        return 0;
    }
}

}  // namespace reme
