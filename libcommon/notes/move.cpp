#include "notes/move.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "graph/attachments.hpp"
#include "graph/links.hpp"
#include "history/record.hpp"
#include "index/refresh.hpp"
#include "notes/editor.hpp"
#include "notes/paths.hpp"
#include "notes/relinking.hpp"
#include "statements/digest_note.hpp"
#include "statements/statement.hpp"
#include "workspace/day_index.hpp"
#include "workspace/git_files.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

// For each note that links to a file, the ways in which it spells the target.
using Spellings = std::map<std::string, std::vector<Link>>;

std::map<std::string, Spellings> links_to(const Workspace& workspace, const Strings& targets) {
    std::map<std::string, Spellings> found;
    with_index(workspace, Freshness::refresh, {}, [&](Index& index) {
        found.clear();
        const Snapshot& snapshot = index.snapshot();
        const Links links{snapshot, workspace.links};
        Attachments attachments{workspace};
        for (const auto& target : targets) {
            for (const NoteId source : links.possible_sources(target)) {
                const NoteDetails note = snapshot.details(source);
                for (const auto& link : note.links) {
                    const auto id = links.resolve(link, note.path);
                    const auto file = id                    ? std::string{snapshot.path(*id)}
                                      : is_markdown(target) ? std::optional<std::string>{}
                                                            : attachments.resolve(link, note.path);
                    if (file.value_or(link.is_relative ? link.beside(note.path) : link.target) == target)
                        add_once(found[target][note.path], link);
                }
            }
        }
    });
    return found;
}

// In the frontmatter and outside code, in order. The generated part of a day index is made again anyway.
std::vector<Wikilink> links_in(const std::string& text, const std::vector<Link>& spellings) {
    Document document = parse_document(text, {});
    drop_generated_part(document);
    auto links = find_wikilinks(std::string_view{text}.substr(0, document.frontmatter.bytes));
    for (const auto& block : document.blocks)
        for (const auto& link : block.kind == Block::Kind::code ? std::vector<Wikilink>{} : find_wikilinks(block.text))
            links.push_back(link);
    std::erase_if(links, [&](const Wikilink& link) {
        return !has(spellings, Link{std::string{link.target}, std::string{link.anchor}});
    });
    return links;
}

// A link by name stays one. A dreamt statement must read as before, since its words are its id.
std::string retargeted(const std::string& text, const std::vector<Wikilink>& links, const MoveRequest& move,
                       bool name_is_free) {
    const DigestNote note{text};
    std::string edited;
    std::size_t done = 0;
    for (const auto& link : links) {
        std::string target = move.to;
        if (link.target != move.from && !contains(link.target, "/") && name_is_free) target = file_name(move.to);
        if (is_markdown(target) && !is_markdown(link.target)) target.resize(target.size() - 3);
        const std::size_t begin = begin_in(text, link.target);
        const std::size_t end = end_in(text, link.whole) - 2;
        edited += text.substr(done, begin - done) + target +
                  text.substr(end_in(text, link.target), end - end_in(text, link.target));
        done = end;

        const std::size_t line_begin = text.rfind('\n', begin) + 1;
        const auto line = std::string_view{text}.substr(line_begin, text.find('\n', begin) - line_begin);
        const auto held = DigestNote::as_it_held(line);
        if (link.label.empty() && file_stem(move.to) != file_stem(move.from) && begin < line_begin + held.size() &&
            !note.sources_of(statement_id(held)).empty())
            edited.append("|").append(link.shown());
    }
    return edited + text.substr(done);
}

// Both kinds of link in the note at `path`.
Relinked pointed_anew(const std::string& text, const std::string& path, const std::vector<Link>& spellings,
                      const MoveRequest& move, bool name_is_free) {
    const auto links = links_in(text, spellings);
    Relinked result = with_links_to(retargeted(text, links, move, name_is_free), path, spellings, move.from, move.to);
    result.links += links.size();
    return result;
}

// As a change of the dream's, so that what was said of the note's statements follows them.
std::string message_for(const Workspace& workspace, const MoveRequest& move, const std::string& change) {
    const auto& digest = workspace.folders.digest;
    if (!is_under(move.from, digest) || !is_under(move.to, digest) || !is_markdown(move.to))
        return fmt::format("Move {} to {}\n", one_line(move.from), one_line(move.to));
    Citation moved{.to = move.to};
    for (const auto& statement : DigestNote{workspace.read_text(move.to).value_or("")}.recorded())
        moved.statements.push_back(statement.id);
    return Record{.action = "MOVE",
                  .path = move.from,
                  .summary = "rename to " + move.to,
                  .citations = {moved},
                  .model = "none",
                  .change = change}
        .message();
}

// It has the move that is under way, with the notes that it touches.
std::string journal_of(const Workspace& workspace) { return State{workspace}.local_file("move.json"); }

void collect_files(const Workspace& workspace, const std::string& path, Strings& files) {
    const auto spelt = unfollowed_file(workspace, path);
    if (ascii_lower(file_name(path)) == ".git")
        throw Error{"{} is a git repository, and is not deleted this way", parent_of(path)};
    if (is_symbolic_link(spelt) || !is_folder(spelt)) return files.push_back(path);
    for (const auto& name : list_folder(spelt)) collect_files(workspace, fmt::format("{}/{}", path, name), files);
}

Moved make_move(const Workspace& workspace, const Clock& clock, const MoveRequest& request) {
    Editor editor{workspace, clock};
    const auto begun = unfinished_move(workspace);
    const bool goes_on = begun && begun->from == request.from && begun->to == request.to;
    if (!goes_on) require_file(workspace, request.from);
    const auto target = workspace.file(request.to);
    if (target == workspace.file(request.from)) throw Error{"the source and the destination are the same file"};
    if (is_folder(target)) throw Error{"{} is a folder; give the file's new path", request.to};
    if (exists(target) && !request.overwrite && !goes_on) throw Error{"destination exists; pass overwrite=True"};

    const Spellings inbound = request.retarget ? links_to(workspace, {request.from})[request.from] : Spellings{};
    if (!inbound.empty() && request.to.find_first_of("[]|#") != std::string::npos)
        throw Error{"no link can lead to {}, since it has one of [ ] | #", request.to};
    bool name_is_free = false;
    if (workspace.links == LinkResolution::name)
        with_index(workspace, Freshness::refresh, {}, [&](Index& index) {
            const auto namesakes = index.snapshot().notes_with(name_term(request.to));
            name_is_free = std::all_of(namesakes.begin(), namesakes.end(),
                                       [&](NoteId id) { return index.snapshot().path(id) == request.from; });
        });
    if (name_is_free && !is_markdown(request.to))
        name_is_free = Attachments{workspace}.named(file_name(request.to), request.from).empty();
    Strings paths{request.from, request.to};
    for (const auto& [source, spellings] : inbound) paths.push_back(source);
    Value journal = goes_on ? read_record_file(journal_of(workspace)) : Value{};
    if (goes_on) editor.resume(journal["paths"].texts());
    editor.prepare(paths);
    if (!goes_on) {
        const auto change = hash_id({request.from, request.to, history_position(workspace.root)}).substr(0, 12);
        journal = Value::map({{"from", request.from}, {"to", request.to}, {"paths", paths}, {"change", change}});
        write_file(journal_of(workspace), to_json(journal));
    }

    if (workspace.has_file(request.from)) {
        if (exists(target) && MappedFile{target}.bytes() != MappedFile{workspace.file(request.from)}.bytes())
            editor.keep({request.to}, {.verb = "Move over"});
        editor.copy(request.from, request.to);
    }
    Moved moved{file_size(target)};
    if (request.retarget && is_markdown(request.from) && is_markdown(request.to) && workspace.has_file(request.from)) {
        const auto [text, links] =
            with_links_from(workspace.read_text(request.to).value_or(""), request.from, request.to,
                            [&](const std::string& path) { return workspace.has_file(path); });
        if (links > 0) editor.write(request.to, text);
        if (links > 0) moved.links[request.to] = links;
    }
    for (const auto& [source, spellings] : inbound) {
        if (source == request.to) continue;
        const auto& path = source == request.from ? request.to : source;
        const auto [text, links] =
            pointed_anew(workspace.read_text(path).value_or(""), path, spellings, request, name_is_free);
        if (links == 0) continue;
        editor.write(path, text);
        moved.links[path] += links;
    }
    editor.remove(request.from);
    moved.commit = editor.finish(message_for(workspace, request, journal["change"].text()));
    return moved;
}

}  // namespace

std::optional<MoveRequest> unfinished_move(const Workspace& workspace) {
    const Value journal = read_record_file(journal_of(workspace));
    const MoveRequest move{journal["from"].text(), journal["to"].text()};
    return journal.is_map() && workspace.has_file(move.to) ? std::optional{move} : std::nullopt;
}

Moved move_file(const Workspace& workspace, const Clock& clock, const MoveRequest& request) {
    Moved moved = make_move(workspace, clock, request);
    remove_file(journal_of(workspace));
    return moved;
}

void follow_move(const Workspace& workspace, const Clock& clock, const std::string& from, const std::string& to) {
    Editor editor{workspace, clock};
    const Spellings inbound = links_to(workspace, {from})[from];
    for (const auto& [source, spellings] : inbound) {
        const auto [text, links] =
            pointed_anew(workspace.read_text(source).value_or(""), source, spellings, {from, to}, false);
        if (links > 0) editor.write(source, text);
    }
    editor.finish(fmt::format("Link to {}\n", one_line(to)));
}

Deleted delete_path(const Workspace& workspace, const Clock& clock, const std::string& path) {
    const auto spelt = unfollowed_file(workspace, path);
    if (holds_own_folder(workspace, path))
        throw Error{"{} is one of the workspace's own folders; delete what is in it", path};
    Editor editor{workspace, clock};
    if (!exists(spelt) && !is_symbolic_link(spelt)) throw NotFound{"{} not found", path};
    Deleted deleted{is_folder(spelt) && !is_symbolic_link(spelt)};
    collect_files(workspace, path, deleted.files);
    for (const auto& [target, inbound] : links_to(workspace, deleted.files))
        for (const auto& [source, spellings] : inbound)
            if (!is_under(source, path))
                deleted.broken_links[target][source] =
                    links_in(workspace.read_text(source).value_or(""), spellings).size() +
                    static_cast<std::size_t>(std::ranges::count(spellings, true, &Link::is_relative));

    Strings regular = deleted.files;
    std::erase_if(regular, [&](const std::string& file) { return is_symbolic_link(unfollowed_file(workspace, file)); });
    editor.prepare(regular);
    editor.keep(regular, {.verb = "Delete"});
    for (const auto& file : deleted.files) editor.remove(file);
    remove_folder(spelt);
    deleted.commit = editor.finish(fmt::format("Delete {}\n", one_line(path)));
    return deleted;
}

}  // namespace reme
