#include "index/analysis.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <map>

#include <set>
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "dialog/wishes.hpp"
#include "index/passages.hpp"
#include "index/places.hpp"
#include "index/records.hpp"
#include "index/scope.hpp"
#include "remarks/remarks.hpp"
#include "statements/digest_note.hpp"
#include "text/dates.hpp"
#include "text/tokens.hpp"
#include "text/word_set.hpp"
#include "workspace/day_index.hpp"
#include "workspace/markdown_link.hpp"
#include "workspace/tags.hpp"

namespace reme {
namespace {

constexpr std::size_t max_heading_bytes = 200;  // that count in each passage below it

// The walk that found the path followed no symbolic link.
std::string read_bytes(const Workspace& workspace, const std::string& path) {
    const Descriptor file{open((workspace.root + "/" + path).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0) throw_errno("read", path);
    const std::size_t limit = area_of(workspace, path) == Area::session ? max_dialog_bytes : max_note_bytes;
    if (static_cast<std::size_t>(status.st_size) > limit)
        throw Error{"{}: skipped, as it is larger than {} MiB", path, limit >> 20};
    return read_all(file.get(), path);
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

std::int32_t day_of(std::string_view path, const Frontmatter& frontmatter) {
    const auto date = date_of_note(path, frontmatter);
    return date ? date->days : undated;
}

// The lines that code writes under Sources say nothing of their own.
std::string searchable_text(const Passage& passage) {
    std::string text;
    if (passage.kind == PassageKind::sources) {
        for (const auto line : split_lines(passage.text))
            if (!line.starts_with("- [[") && !line.starts_with('#')) text.append(without_links(line)).push_back('\n');
        return text;
    }
    for (const auto heading : passage.headings)
        text.append(without_links(shorten(heading.substr(0, 2 * max_heading_bytes), max_heading_bytes)))
            .push_back('\n');
    return text + without_links(passage.text);
}

void add_passage(AnalysedNote& note, const PassagePlace& place, std::string text, PassageKind kind,
                 const std::optional<std::string>& speaker) {
    const auto name = terms_of(speaker.value_or(""));
    const std::uint16_t code = !name.empty() ? speaker_code(name[0]) : speaker ? 1 : 0;
    const auto key = trim(text).empty() ? no_passage_key : hash_bytes(text);
    note.row.has_speakers = note.row.has_speakers || speaker;
    note.details.passages.push_back(place);
    const PassageRow row{0, speaker && (contains(text, "?") || contains(text, "？")), kind, code};
    note.passages.push_back({std::move(text), row, key});
}

// Each message is cut up as a note of its own would be.
void analyse_dialog(std::string_view text, AnalysedNote& note) {
    constexpr std::size_t judged_bytes = 1000;
    note.details.name = file_stem(note.details.path);
    note.row.kind = NoteKind::dialog;
    const auto withdraw_from = [&](std::size_t first) {
        for (auto& passage : std::span{note.passages}.subspan(first)) passage.row.kind = PassageKind::withdrawn;
    };
    std::map<std::string, std::size_t> by_parent;  // the first passage of each prompt
    std::optional<std::size_t> reply;
    std::size_t last_prompt = 0;
    std::uint32_t line_number = 0;
    for (const auto line : split_lines(text)) {
        ++line_number;
        const auto record = read_record(line);
        if (!record) continue;
        const std::int32_t day = record->day ? record->day->days : undated;
        if (note.passages.empty()) note.row.day = day;
        if (note.details.project.empty()) note.details.project = record->project;
        const bool is_reply = record->speaker == Speaker{Role::assistant, {}};
        const auto said = record->speaker == Speaker{} && record->text.size() <= judged_bytes
                              ? read_turns({{std::string{leading_speaker(record->text)->text},
                                             record->project.empty() ? Setting::chat : Setting::work}})
                              : std::vector<Remark>{};
        if (reply && turns_down(said)) withdraw_from(*reply);
        if (record->speaker == Speaker{}) {
            const auto prompt = leading_speaker(record->text)->text;
            const std::size_t last = std::exchange(last_prompt, note.passages.size());
            if (const TakenBack taken = taken_back_by(prompt); taken != TakenBack::nothing)
                withdraw_from(taken == TakenBack::conversation ? 0 : last);
            if (is_off_record(prompt)) continue;
        }
        if (!record->parent.empty())
            withdraw_from(by_parent.try_emplace(record->parent, note.passages.size()).first->second);
        reply = is_reply ? std::optional{note.passages.size()} : std::nullopt;
        const auto kind = is_reply ? PassageKind::assistant : only_asks(said) ? PassageKind::prompt : PassageKind::text;
        for (const auto& passage : split_passages(parse_document(record->text, {})))
            add_passage(note, {passage.lines, line_number, day}, std::string{passage.text}, kind, record->speaker.name);
    }
}

// The rows of a table are found by the names of its columns too, which are in its first rows.
class TableHead {
public:
    // For each passage in turn. Gives the head of the table in which it begins, if that is in an earlier one.
    std::string before(std::string_view passage) {
        constexpr std::size_t head_rows = 3;
        auto head = passage.starts_with('|') && rows_ > 0 ? shorten(head_, max_heading_bytes) + "\n" : "";
        for (const auto line : split(passage, '\n')) {
            rows_ = line.starts_with('|') ? rows_ + 1 : 0;
            if (rows_ == 1) head_ = line;
            if (rows_ > 1 && rows_ <= head_rows + 1 && std::ranges::none_of(line, is_digit)) head_ += line;
        }
        return head;
    }

private:
    std::string head_;
    std::size_t rows_ = 0;
};

// A resource that is not Markdown is cut between its lines, and always where a new page or sheet begins.
void analyse_plain_text(std::string_view text, AnalysedNote& note) {
    note.head = note.details.name = file_name(note.details.path);
    note.row.day = day_of(note.details.path, {});
    std::size_t begin = 0;
    std::uint32_t first_line = 1;
    const auto end_place = [&](std::size_t end) {
        Document document;
        document.blocks.push_back(as_one_block(text.substr(begin, end - begin), first_line));
        TableHead head;
        for (const auto& passage : split_passages(document))
            add_passage(note, {passage.lines}, head.before(passage.text).append(passage.text), PassageKind::text,
                        std::nullopt);
    };
    std::uint32_t number = 0;
    for (const auto line : split_lines(text)) {
        if (++number; !is_place_mark(line)) continue;
        end_place(std::max(begin, begin_in(text, line)));
        begin = std::min(end_in(text, line) + 2, text.size());
        first_line = number + 2;
    }
    end_place(text.size());
}

// Logseq spells the page a/b as the file a___b.md, and a page's first lines may give it other names.
Strings logseq_names(const Document& document, std::string_view path) {
    static const Pattern property{R"((?m)^(?:- )?(alias|title):: *(.+))"};
    Strings names;
    if (auto name = url_decoded(replace_all(file_stem(path), "___", "/")); name != file_stem(path))
        names.push_back(name);
    if (const auto& title = document.frontmatter.text("title"); !title.empty()) names.push_back(title);
    for (const auto& found : property.find_all(document.blocks.empty() ? "" : document.blocks.front().text))
        for (const auto name : split(found[2], found[1] == "alias" ? ',' : '\n'))
            if (!trim(name, " []").empty()) names.emplace_back(trim(name, " []"));
    return names;
}

void analyse_markdown(const Workspace& workspace, std::string_view text, AnalysedNote& note) {
    NoteDetails& details = note.details;
    Document document = parse_document(text, details.path);
    const Frontmatter& frontmatter = document.frontmatter;
    const bool day_index = drop_generated_part(document);
    details.name = name_of(document, details.path);
    details.description = shorten(frontmatter.text("description"), 400);
    details.project = frontmatter.text("project");
    details.is_of_document = frontmatter.fields.has("source_resource");
    details.tags = tags_of(document);
    if (workspace.is_logseq) details.aliases = logseq_names(document, details.path);
    details.problem = frontmatter.problem;
    details.links = links_of(document);
    std::set<std::pair<std::string, std::string>> linked;
    for (auto& found : markdown_links_of(document))
        if (linked.emplace(found.link.target, found.link.anchor).second) details.links.push_back(std::move(found.link));
    note.row.day = day_of(details.path, frontmatter);
    if (is_under(details.path, workspace.folders.daily)) note.row.kind = NoteKind::daily;
    if (is_under(details.path, workspace.folders.digest)) note.row.kind = NoteKind::digest;
    if (note.row.kind == NoteKind::digest)
        for (auto& statement : DigestNote{std::string{text}}.recorded())
            note.statements.push_back(std::move(statement.id));
    if (!day_index) note.head = head_of(frontmatter, details);
    // The note's name counts in its first passage too, whether or not a title there repeats it.
    const bool has_title = !document.blocks.empty() && document.blocks.front().kind == Block::Kind::heading;
    const auto title = has_title ? without_links(document.blocks.front().title()) : "";
    if (has_title && !contains(note.head, title)) note.head += title + "\n";
    const auto lead = contains(title, details.name) || day_index ? "" : details.name + "\n";

    for (const auto& passage : split_passages(document, note.row.kind))
        add_passage(note, {passage.lines}, (note.passages.empty() ? lead : "") + searchable_text(passage), passage.kind,
                    passage.speaker);
    if (note.passages.empty() && !day_index)  // its name and fields are all that it says
        add_passage(note, {{1, std::max(static_cast<std::uint32_t>(frontmatter.lines), 1U)}}, note.head,
                    PassageKind::text, std::nullopt);
}

}  // namespace

std::optional<Date> date_of_note(std::string_view path, const Frontmatter& frontmatter) {
    auto candidates = split(path, '/');
    candidates.emplace_back(frontmatter.text("date"));
    for (const auto text : candidates)
        if (const auto date = parse_loose_date(text.substr(0, 10))) return date;
    return std::nullopt;
}

AnalysedNote analyse_file(const Workspace& workspace, const std::string& path) {
    AnalysedNote note;
    note.details.path = path;
    try {
        auto bytes = read_bytes(workspace, path);
        const Charset charset = charset_of(bytes);
        const auto text = decode_text(std::move(bytes));
        note.details.content_hash = hash_bytes(text);
        if (area_of(workspace, path) == Area::session)
            analyse_dialog(text, note);
        else if (is_markdown(path))
            analyse_markdown(workspace, text, note);
        else
            analyse_plain_text(text, note);
        if (!charset.is_sure && note.details.problem.empty())
            note.details.problem = path + ": " + std::string{unsure_charset_notice};
    } catch (const Error& error) {
        note.details.name = file_stem(path);
        note.details.problem = error.what();
        note.row.kind = NoteKind::skipped;
    }
    return note;
}

std::uint64_t content_hash_of(const Workspace& workspace, const std::string& path) {
    try {
        return hash_bytes(decode_text(read_bytes(workspace, path)));
    } catch (const Error&) {
        return 0;
    }
}

}  // namespace reme
