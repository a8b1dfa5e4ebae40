#include "forget/documents.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "documents/content.hpp"
#include "index/scope.hpp"
#include "resource/inventory.hpp"
#include "resource/resource_note.hpp"

namespace reme {
namespace {

std::string without_rows(std::string_view table, const TextTest& test) {
    std::string rest;
    for (const auto row : split_lines(table))
        if (!test(row)) rest.append(row).push_back('\n');
    return test(rest) ? "" : rest;
}

std::optional<DocumentEdit> edit_document(const Workspace& workspace, const std::string& path, bool is_copy,
                                          const TextTest& test) {
    const Format format = format_of(path);
    const bool is_rendered = has_rendition(workspace, path);
    if (format == Format::image && !is_rendered) return std::nullopt;
    require_size(format, file_size(workspace.file(path)));
    const auto bytes = is_rendered && !is_copy ? "" : read_file(workspace.file(path));
    const auto own = is_binary(format) ? "" : decode_as(format, bytes);
    if (!is_rendered && !is_binary(format) && !test(own)) return std::nullopt;
    const auto text = is_rendered ? workspace.read_text(rendition_of(workspace, path)).value_or("")
                                  : read_content(format, bytes, path).text;
    if (!test(text) && !test(own)) return std::nullopt;

    const bool in_place = is_copy && (format == Format::markdown || format == Format::text || format == Format::csv);
    const auto& whole = in_place ? own : text;
    return DocumentEdit{path,
                        in_place  ? path
                        : is_copy ? path + ".md"
                                  : "",
                        format == Format::csv ? without_rows(whole, test) : without_sentences(whole, test) + "\n"};
}

}  // namespace

std::vector<DocumentEdit> edit_documents(const Workspace& workspace, const TextTest& holds_words) {
    Inventory inventory{workspace};
    std::vector<DocumentEdit> edits;
    for (const auto& [path, stamp] : list_resources(workspace)) {
        try {
            if (auto edit = edit_document(workspace, path, inventory.entries[path].is_copy, holds_words))
                edits.push_back(std::move(*edit));
        } catch (const Error&) {
            continue;  // it has no text that ReMe can read, and the report names it if its bytes have the words
        }
    }
    return edits;
}

void save_document(const DocumentEdit& edit, const Workspace& workspace) {
    const auto rendition = workspace.file(rendition_of(workspace, edit.path));
    if (edit.copy.empty()) {
        make_ignored_folder(workspace.file(rendition_folder(workspace)));
        return write_file(rendition, edit.text);
    }
    // With its new hash, so that the next scan leaves its note alone.
    Inventory inventory{workspace};
    inventory.entries[edit.copy] = {
        .hash = hash_id({edit.text}), .url = inventory.entries[edit.path].url, .is_copy = true};
    inventory.save();
    remove_file(rendition);
    write_file(workspace.file(edit.copy), edit.text);
    if (edit.copy == edit.path) return;
    for (const auto& [resource, note] : find_resource_notes(workspace))
        if (resource == edit.path || resource == edit.copy) follow_rename(workspace, note.path, edit.path, edit.copy);
    remove_file(workspace.file(edit.path));
}

}  // namespace reme
