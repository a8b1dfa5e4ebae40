#include "import/host_memory.hpp"

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "capture/flush.hpp"
#include "dialog/byte_stream.hpp"
#include "dialog/conversation.hpp"
#include "hosts/options.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

struct Memory {
    std::string file;
    std::string folder;  // of its project
    std::string text;
    Strings rules;
};

// The name of Claude Code's folder for a project cannot be turned back into a path. A transcript in it tells, and
// once those have expired, a search of the folders that fit.
std::string folder_behind(const std::string& slug, const std::string& above = {}) {
    static const Pattern other{"[^A-Za-z0-9]"};
    for (const auto& name : list_folder(above + "/")) {
        auto path = fmt::format("{}/{}", above, name);
        const auto own = other.replace(path, "-");
        if (!(slug + "-").starts_with(own + "-") || !is_folder(path)) continue;
        if (own == slug) return path;
        if (auto found = folder_behind(slug, path); !found.empty()) return found;
    }
    return {};
}

std::string folder_of_project(const std::string& top) {
    std::string folder;
    for (const auto& name : list_folder(top))
        if (folder.empty() && name.ends_with(".jsonl"))
            ByteStream::of_file(fmt::format("{}/{}", top, name))
                .for_each_line(
                    [&](std::string_view line) {
                        if (folder.empty() && holds(line, R"("cwd")"))
                            folder = parse_leniently(line).value_or(Value{})["cwd"].text();
                    },
                    true);
    if (folder.empty()) folder = folder_behind(std::string{file_name(top)});
    // Even if it is gone, what was kept for it must not hold everywhere.
    return folder.empty() ? "/" + std::string{trim(file_name(top), "-")} : folder;
}

// A topic to a file. MEMORY.md is an index of them, and in older versions has the notes themselves.
std::vector<Memory> claude_memories() {
    static const Pattern index_line{R"((?m)^(?:\s*[-*] \[[^\]]*\]\([^)]*\.md\).*|# .*)\n?)"};
    std::vector<Memory> memories;
    const auto projects = host_folder(Host::claude) + "/projects/";
    for (const auto& slug : list_folder(projects)) {
        const auto top = projects + slug;
        const Strings names = list_folder(top + "/memory");
        const auto folder = names.empty() ? "" : folder_of_project(top);
        for (const auto& name : names) {
            const auto file = fmt::format("{}/memory/{}", top, name);
            if (!is_markdown(name) || is_folder(file)) continue;
            const auto text = decode_text(read_file(file));
            const Frontmatter head = parse_frontmatter(text, file);
            Memory memory{file, folder, index_line.replace(text.substr(head.bytes), "")};
            const auto body = trim(memory.text);
            if (head.text("type") == "feedback" || head.fields["metadata"]["type"].text() == "feedback")
                memory.rules = {one_line(body.substr(0, std::min(body.find("\n\n"), body.find("\n**"))))};
            memories.push_back(std::move(memory));
        }
    }
    return memories;
}

// One file, with a top heading for each group of tasks and a line that names the group's folder.
std::vector<Memory> codex_memories() {
    static const Pattern applies{R"(^applies_to: *(?:cwd=(/[^;,\n]*))?)"};
    static const Pattern bookkeeping{R"((?i)^#+ (?:rollout_summary_files|keywords))"};
    static const Pattern task_mark{R"( ?\[Task \d+\])"};
    const auto file = host_folder(Host::codex) + "/memories/MEMORY.md";
    const auto text = decode_text(read_file_if_any(file).value_or(""));
    std::vector<Memory> memories;
    std::string_view heading;
    for (const auto line : split_lines(text)) {
        if (memories.empty() || line.starts_with("# ")) memories.push_back({file});
        if (line.starts_with('#')) heading = line;
        if (const auto found = applies.find(line); !found.empty())
            memories.back().folder = found[1].empty() ? "/codex-memory" : trim(found[1]);
        else if (!line.starts_with('#') && !bookkeeping.occurs_in(heading))
            memories.back().text += task_mark.replace(line, "") + "\n";
    }
    return memories;
}

}  // namespace

HostMemoryReport import_host_memory(Host host, Engine& engine, const DreamContext& context) {
    const Workspace& workspace = context.workspace;
    HostMemoryReport report;
    Places places{workspace};
    std::set<std::string> files;
    for (const auto& memory : host == Host::claude ? claude_memories() : codex_memories()) {
        const Place place{memory.folder, {}, true};
        const auto project = places.project_of(place);
        if (trim(memory.text).empty() || std::ranges::any_of(all_hosts, [&](Host one) {
                return read_options(one).excludes(project, memory.folder);
            }))
            continue;
        try {
            places.settle(place, project);
            const Date day = context.clock.day_of({modified_seconds(memory.file)});
            Capture batch = statement_to_remember(memory.text, day, project, Role::assistant);
            const auto session = batch.session =
                fmt::format("memory-of-{}-{}", name_of(host), hash_id({project}).substr(0, 6));
            batch.messages.front().id = hash_id({session, batch.messages.front().text});
            if (capture(workspace, std::move(batch), context.clock, [](const std::string&) {}) > 0)
                files.insert(memory.file);
            std::ranges::move(flush_sessions(workspace, {session}, {}, engine, context.clock, {}).failures,
                              std::back_inserter(report.failures));
            for (const auto& rule : memory.rules)
                if (save_statement({.text = rule, .kind = StatementKind::rule, .day = day}, {project, true}, engine,
                                   context)
                        .status == Outcome::Status::held)
                    ++report.held;
        } catch (const Error& error) {
            report.failures.push_back(fmt::format("{}: {}", memory.file, error.what()));
        }
    }
    report.files = files.size();
    return report;
}

}  // namespace reme
