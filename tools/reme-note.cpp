#include <unistd.h>

#include <tuple>
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/yaml.hpp"
#include "cli/tool.hpp"
#include "config/assignment.hpp"
#include "notes/listing.hpp"
#include "notes/move.hpp"
#include "notes/read.hpp"
#include "notes/write.hpp"
#include "workspace/day_index.hpp"

using namespace reme;

namespace {

struct Options {
    std::optional<std::size_t> first_line;
    std::optional<std::size_t> last_line;
    Value fields = Value::map({{"name", ""}, {"description", ""}});
    Strings unset;
    std::optional<std::string> content;
    std::optional<std::string> old_text;
    std::optional<std::string> new_text;
    std::optional<Date> date;
    std::string session;
    ListRequest list;
    bool force = false;
    bool keep_links = false;
};

const Strings& operands(const Tool& tool, std::size_t least, std::size_t most, std::string_view what) {
    const Strings& given = tool.arguments.operands;
    if (given.size() < least || given.size() > most) throw Error{"give {}; see --help", what};
    return given;
}

// One that fails does not stop the others.
Exit for_each_operand(const Tool& tool, const std::function<void(const std::string&)>& work) {
    Strings failures;
    for (const auto& typed : operands(tool, 1, SIZE_MAX, "the path of a note")) {
        try {
            work(typed);
        } catch (const NotFound&) {
            if (typed == tool.arguments.operands.front()) tool.arguments.refuse_unknown_verb("a note");
            failures.push_back(no_note_at(typed));
        } catch (const Error& error) {
            failures.emplace_back(error.what());
        }
    }
    return tool.conclude(failures);
}

Exit tell(const Tool& tool, const Written& written, std::string_view what) {
    if (written.redacted) tool.observer.warn("a secret was redacted");
    tool.report(Value::map({{"path", written.path},
                            {"bytes", written.bytes},
                            {"created", !written.replaced},
                            {"count", written.count},
                            {"commit", text_or_null(written.commit)}}),
                fmt::format("{} {}", what, written.path));
    return Exit::ok;
}

std::string content_from_stdin() {
    if (isatty(STDIN_FILENO) != 0) throw Error{"give the text on stdin or with --content; see --help"};
    auto text = read_all(STDIN_FILENO, "stdin");
    if (text.empty()) throw Error{"stdin is empty; for an empty note pass --content ''"};
    return text;
}

Exit read_notes(const Tool& tool, const Workspace& workspace, const Options& options) {
    return for_each_operand(tool, [&](const std::string& typed) {
        const Excerpt excerpt = read_note(workspace, typed, options.first_line, options.last_line);
        if (tool.arguments.json)
            print_record(Value::map({{"path", excerpt.path},
                                     {"start_line", excerpt.first_line},
                                     {"end_line", excerpt.last_line},
                                     {"total_lines", excerpt.total_lines},
                                     {"text", excerpt.text}}));
        else if (excerpt.total_lines > 0)
            print(excerpt.text + "\n");
    });
}

struct Destination {
    std::string path;
    Value fields;
};

// For write, and for daily with a name.
Destination destination_in(const Workspace& workspace, const Tool& tool, const Options& options) {
    if (tool.arguments.verb == "write")
        return {note_path(workspace, operands(tool, 1, 1, "one path")[0], Access::write, Extension::markdown),
                options.fields};
    const std::string name = operands(tool, 1, 1, "one name, or none to list the day")[0];
    Value fields = options.fields;
    if (fields["name"].text().empty()) fields.set("name", name);
    auto path = daily_note_path(workspace, options.date.value_or(tool.clock.today()), name, options.session, fields);
    return {std::move(path), std::move(fields)};
}

Exit write_one(const Tool& tool, const Workspace& workspace, const Options& options) {
    const auto [path, fields] = destination_in(workspace, tool, options);
    return tell(tool, write_note(workspace, tool.clock, path, fields, *options.content), "wrote");
}

Exit edit(const Tool& tool, const Workspace& workspace, const Options& options) {
    if (!options.old_text || !options.new_text) throw Error{"give --old TEXT and --new TEXT"};
    return for_each_operand(tool, [&](const std::string& typed) {
        const Written written =
            replace_text(workspace, tool.clock, note_path(workspace, typed, Access::write, Extension::markdown),
                         *options.old_text, *options.new_text);
        tell(tool, written, fmt::format("replaced {} in", counted(written.count, "occurrence")));
    });
}

Exit move_one(const Tool& tool, const Workspace& workspace, const Options& options) {
    const Strings& typed = operands(tool, 2, 2, "the file and its new path");
    MoveRequest request{note_path(workspace, typed[0], Access::write, Extension::markdown), typed[1], options.force,
                        !options.keep_links};
    const MoveRequest begun = unfinished_move(workspace).value_or(MoveRequest{});
    if (!exists(workspace.file(request.from)) && request.from != begun.from) throw Error{"{}", no_note_at(typed[0])};
    if (typed[1].ends_with('/') || is_folder(workspace.file(workspace.path_of(typed[1]))))
        request.to += request.from.substr(request.from.rfind('/') + 1).insert(0, "/");
    request.to = note_path(workspace, request.to, Access::write,
                           is_markdown(request.from) ? Extension::markdown : Extension::as_given);
    if (!options.force && workspace.has_file(request.to) && request.to != request.from &&
        std::tie(request.from, request.to) != std::tie(begun.from, begun.to))
        throw Error{"{} exists; pass --force to replace it", request.to};
    const Moved moved = move_file(workspace, tool.clock, request);
    tool.report(Value::map({{"from", request.from},
                            {"path", request.to},
                            {"relinked", Value::list_of(moved.links, [](const auto& entry) { return entry.first; })},
                            {"commit", text_or_null(moved.commit)}}),
                fmt::format("moved {} to {}{}", request.from, request.to,
                            moved.links.empty() ? "" : ", and the links in " + counted(moved.links.size(), "note")));
    return Exit::ok;
}

Exit delete_notes(const Tool& tool, const Workspace& workspace, const Options& options) {
    return for_each_operand(tool, [&](const std::string& typed) {
        const auto path = note_path(workspace, typed, Access::write, Extension::unless_folder);
        if (is_folder(workspace.file(path)) && !options.list.recursive)
            throw Error{"{} is a folder; pass -r to delete it with all that it holds", path};
        const Deleted deleted = delete_path(workspace, tool.clock, path);
        Strings sources;
        for (const auto& [target, links] : deleted.broken_links)
            for (const auto& [source, count] : links) add_once(sources, source);
        tool.report(Value::map({{"path", path},
                                {"files", deleted.files},
                                {"broken_links", sources},
                                {"commit", text_or_null(deleted.commit)}}),
                    "deleted " + path);
        if (!sources.empty()) tool.observer.warn("links are now broken in " + join(sources, ", "));
    });
}

Exit list(const Tool& tool, const Workspace& workspace, const Options& options) {
    ListRequest request = options.list;
    for (const auto& typed : operands(tool, 0, 1, "one folder"))
        request.folder = note_path(workspace, typed, Access::read, Extension::as_given);
    const Strings paths = list_notes(workspace, request);
    for (const auto& path : paths) tool.result(Value::map({{"path", path}}), path);
    return paths.empty() ? Exit::nothing_found : Exit::ok;
}

Exit describe(const Tool& tool, const Workspace& workspace, const Options& /*options*/) {
    return for_each_operand(tool, [&](const std::string& typed) {
        const auto path = note_path(workspace, typed, Access::read, Extension::unless_folder);
        const FileFacts facts = describe_file(workspace, tool.clock, path);
        tool.result(Value::map({{"path", path},
                                {"type", facts.is_folder ? "dir" : "file"},
                                {"size", facts.bytes},
                                {"mtime", facts.modified}}),
                    fmt::format("{:>10}  {}  {}", facts.is_folder ? "folder" : std::to_string(facts.bytes),
                                facts.modified.substr(0, 19), path));
    });
}

Exit meta(const Tool& tool, const Workspace& workspace, const Options& options) {
    Value fields = options.fields;
    for (const char* key : {"name", "description"})
        if (fields[key].is_string() && fields[key].text().empty()) fields = fields.without(key);
    const bool writes = !fields.keys().empty() || !options.unset.empty();
    return for_each_operand(tool, [&](const std::string& typed) {
        const auto path = note_path(workspace, typed, writes ? Access::write : Access::read, Extension::markdown);
        if (writes) {
            const Written written = edit_fields(workspace, tool.clock, path, fields, options.unset);
            tell(tool, written, fmt::format("changed {} of", counted(written.count, "field")));
            return;
        }
        const Value own = read_fields(workspace, path);
        if (tool.arguments.json) return print_record(Value::map({{"path", path}, {"frontmatter", own}}));
        for (const auto& key : own.keys()) print(fmt::format("{}: {}\n", key, to_yaml(own[key])));
    });
}

Exit daily(const Tool& tool, const Workspace& workspace, const Options& options) {
    if (!tool.arguments.operands.empty()) return write_one(tool, workspace, options);
    const Strings paths = notes_of_day(workspace, options.date.value_or(tool.clock.today()));
    for (const auto& path : paths) {
        const Frontmatter frontmatter = frontmatter_at(workspace, path);
        tool.result(
            Value::map(
                {{"path", path}, {"name", frontmatter.text("name")}, {"description", frontmatter.text("description")}}),
            fmt::format("{}  {}", path, one_line(frontmatter.text("description"))));
    }
    return paths.empty() ? Exit::nothing_found : Exit::ok;
}

struct Verb {
    const char* name;
    Exit (*run)(const Tool&, const Workspace&, const Options&);
    const char* help;
};

constexpr Verb verbs[] = {
    {"read", read_notes, "Print a note, or some of its lines"},
    {"write", write_one, "Write stdin to a note, over any that is there"},
    {"edit", edit, "Replace a text in a note's body"},
    {"move", move_one, "Move or rename a file, and the links to it"},
    {"delete", delete_notes, "Delete a file, and name the notes that link to it"},
    {"list", list, "List the files in a folder"},
    {"stat", describe, "Print a file's size and time"},
    {"meta", meta, "Print a note's frontmatter, or change it"},
    {"daily", daily, "List a day's notes, or write stdin to the one named"},
};

}  // namespace

int main(int argc, char** argv) {
    Options options;
    Command command{"reme-note", "[VERB] PATH[:FIRST-LAST]...",
                    "Read and change notes, without leaving the workspace. A change to the digest is a commit."};
    for (const auto& verb : verbs) command.verb(verb.name, verb.help);
    const Strings with_fields{"write", "meta", "daily"};
    const auto field_into = [&](const char* key) {
        return [&, key](const std::string& text) { options.fields.set(key, text); };
    };
    command.option("--start-line", "N", count_into(options.first_line, 1), "Start at line N", {"read"});
    command.option("--end-line", "N", count_into(options.last_line, 1), "Stop after line N", {"read"});
    command.option("--content", "TEXT", text_into(options.content), "The text, in place of stdin", {"write", "daily"});
    command.option("--name", "TEXT", field_into("name"), "The note's name", with_fields);
    command.option("--description", "TEXT", field_into("description"), "Its description", with_fields);
    command.option(
        "--field", "KEY=VALUE",
        [&](const std::string& text) {
            const auto [key, value] = parse_assignment(text);
            options.fields.set(key, typed_by_look(decode_text(value)));
        },
        "Set a field of the frontmatter (repeatable)", with_fields);
    command.option("--unset", "KEY", each_into(options.unset), "Take a field out (repeatable)", {"meta"});
    command.option("--old", "TEXT", text_into(options.old_text), "What to replace, wherever it occurs", {"edit"});
    command.option("--new", "TEXT", text_into(options.new_text), "What takes its place", {"edit"});
    command.flag("-f,--force", options.force, "Replace a file that is in the way", {"move"});
    command.flag("--keep-links", options.keep_links, "Leave the links to it as they are", {"move"});
    command.flag("-r,--recursive", options.list.recursive, "With the folders below", {"list", "delete"});
    command.option("--extension", "EXT", each_into(options.list.extensions), "Only such files (repeatable)", {"list"});
    command.flag("-t,--newest", options.list.newest_first, "The latest first", {"list"});
    command.option("--date", "DATE", date_into(options.date), "The day (today)", {"daily"});
    command.option("-s,--session", "ID", text_into(options.session), "The conversation that it is from", {"daily"});

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        const std::string& name = tool.arguments.verb;
        const bool creates = name == "write" || (name == "daily" && !tool.arguments.operands.empty());
        if (tool.arguments.operands.empty() && name != "list" && name != "daily")
            throw Error{"give the path of a note; see --help"};
        if (creates && !options.content) options.content = content_from_stdin();
        // A path that will be refused is no reason to make a workspace.
        if (creates && !exists(find_workspace(tool.arguments.workspace, tool.settings)))
            destination_in(intended_workspace(tool.arguments.workspace, tool.settings), tool, options);
        const auto* verb =
            std::find_if(std::begin(verbs), std::end(verbs), [&](const Verb& one) { return one.name == name; });
        return verb->run(tool, tool.workspace(creates ? Access::write : Access::read), options);
    });
}
