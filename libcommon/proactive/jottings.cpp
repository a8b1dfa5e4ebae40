#include "proactive/jottings.hpp"

#include <map>
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "index/analysis.hpp"
#include "index/scope.hpp"
#include "index/walk.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"
#include "workspace/day_index.hpp"
#include "workspace/names.hpp"
#include "workspace/speaker.hpp"
#include "workspace/vault.hpp"

namespace reme {
namespace {

Jotting read_jotting(const SpokenBlock& voice, const Frontmatter& frontmatter, Date day) {
    static const Pattern box{R"(^\s*(?:(?:[-*+]|\d+[.)]) +)?\[([ xX-])\] +)"};
    const auto found = box.find(voice.text);
    Jotting jotting{hash_id({day.text(), frontmatter.text("project"), one_line(voice.text)}),
                    spoken_form(one_line(voice.text.substr(found.empty() ? 0 : found[0].size()))),
                    voice.speaker.label()};
    if (!found.empty()) jotting.box = found[1] == " " ? Jotting::Box::open : Jotting::Box::ticked;
    if (jotting.text.starts_with("~~") && jotting.text.ends_with("~~")) jotting.box = Jotting::Box::ticked;
    if (voice.labelled && frontmatter.text("kind") != "remembered")
        jotting.occasion = frontmatter.text("project").empty() ? Occasion::conversation : Occasion::work;
    if (voice.speaker.role == Role::assistant || voice.speaker.role == Role::pasted)
        jotting.occasion = Occasion::assistant;
    return jotting;
}

// Logseq writes a word in place of the box.
std::vector<Jotting> tasks_in(const Document& document, std::string_view path) {
    static const Pattern open_word{R"(^(\s*- )(?:TODO|LATER|NOW|DOING) (.*)(?s:.*))"};
    static const Pattern done_word{R"(^(\s*- )(?:DONE|CANCELL?ED) (.*)(?s:.*))"};
    std::vector<Jotting> tasks;
    for (const auto& block : document.blocks) {
        if (block.kind != Block::Kind::paragraph || !block.in_list || block.text.starts_with('>')) continue;
        const auto text = done_word.replace(open_word.replace(block.text, "\\1[ ] \\2"), "\\1[x] \\2");
        Jotting jotting = read_jotting({.text = text}, document.frontmatter, {});
        jotting.id = hash_id({path, one_line(text)});
        if (jotting.box != Jotting::Box::none) tasks.push_back(std::move(jotting));
    }
    return tasks;
}

}  // namespace

std::vector<DayNote> read_day(const Workspace& workspace, Date day) {
    Strings paths = workspace.notes_under(workspace.day_folder(day));
    paths.push_back(workspace.day_folder(day) + ".md");
    const IgnoreRules ignored{workspace.read_text(".remeignore").value_or("")};
    std::multimap<std::string, DayNote> by_start;
    for (const auto& path : paths) {
        if (file_name(path).starts_with('_') || ignored.hides(path) ||
            file_size(workspace.file(path)) > max_source_bytes)
            continue;
        const auto text = redact(workspace.read_text(path).value_or(""));
        Document document = parse_document(text, path);
        drop_generated_part(document);
        const Frontmatter& frontmatter = document.frontmatter;
        DayNote note{path, day, frontmatter.text("project"), frontmatter.tags(),
                     frontmatter.fields.has("source_resource")};
        const auto voices = speakers_of(document);
        std::vector<Speaker> speakers;
        for (const auto& voice : voices) add_once(speakers, voice.speaker);
        note.is_among_people = are_people(speakers);
        for (std::size_t i = 0; i < voices.size(); ++i)
            if (document.blocks[i].kind == Block::Kind::paragraph && !document.blocks[i].text.starts_with('>'))
                note.jottings.push_back(read_jotting(voices[i], frontmatter, day));
        if (!note.jottings.empty()) by_start.emplace(frontmatter.text("started_at"), std::move(note));
    }
    std::vector<DayNote> notes;
    notes.reserve(by_start.size());
    for (auto& [start, note] : by_start) notes.push_back(std::move(note));
    return notes;
}

std::vector<DayNote> read_tasks_elsewhere(const Workspace& workspace, Period days, const std::set<std::string>& paths,
                                          const Clock& clock) {
    std::vector<DayNote> notes;
    const Listing listing = list_files(workspace, Scope{workspace, Area::notes});
    for (const auto& found : listing.files) {
        if (!is_in_vault(workspace, found.path) || is_template(found.path)) continue;
        const std::string path{found.path};
        const auto file = workspace.root + "/" + path;
        const Date saved = std::min(clock.day_of({modified_seconds(file)}), days.last);
        const bool is_followed = paths.contains(path);
        if ((!is_followed && date_of_note(path, {}).value_or(saved) < days.first) || file_size(file) > max_source_bytes)
            continue;
        const auto text = redact(workspace.read_text(path).value_or(""));
        const Document document = parse_document(text, path);
        const Date day = date_of_note(path, document.frontmatter).value_or(saved);
        DayNote note{.path = path,
                     .day = day,
                     .tags = document.frontmatter.tags(),
                     .is_elsewhere = true,
                     .jottings = tasks_in(document, path)};
        if (!note.jottings.empty() && day <= days.last && (is_followed || day >= days.first))
            notes.push_back(std::move(note));
    }
    std::ranges::sort(notes, {}, [](const DayNote& note) { return std::pair{note.day, note.path}; });
    return notes;
}

}  // namespace reme
