#include "statements/digest_note.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "statements/statement.hpp"
#include "workspace/sections.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

constexpr std::string_view backs_opening = " <!-- backs";
constexpr std::string_view backs_closing = " -->";
constexpr std::string_view superseded_opening = " (superseded ";

// Parted by spaces.
std::string_view backed_ids(std::string_view source_line) {
    const auto mark = source_line.find(backs_opening);
    if (mark == std::string_view::npos) return {};
    source_line.remove_prefix(mark + backs_opening.size());
    return trim(source_line.substr(0, source_line.find(backs_closing)));
}

// 0 unless the line is a heading made with # signs.
std::size_t heading_level(std::string_view line) { return std::min(line.find_first_not_of('#'), line.size()); }

bool is_plain_item(const std::string& line) {
    return line.size() > 2 && line.starts_with("- ") && (is_alpha(line[2]) || !is_ascii(line[2])) &&
           line.find_first_of("\r\n") == std::string::npos;
}

}  // namespace

DigestNote::DigestNote(const std::string& text) { read(text); }

void DigestNote::read(const std::string& text) {
    const Document document = parse_document(text, {});
    frontmatter_ = document.frontmatter;
    std::unordered_map<std::string, std::string> ids;  // an edit leaves most lines as they were
    for (auto& line : std::exchange(lines_, {}))
        if (!line.id.empty()) ids.emplace(std::move(line.text), std::move(line.id));
    for (const auto line : split_lines(text)) lines_.push_back({std::string{line}});

    std::string section;
    Role role = Role::statement;
    for (const auto& block : document.blocks) {
        const bool heading = block.kind == Block::Kind::heading;
        if (heading) section = block.level > 1 ? block.title() : "";
        if (heading && block.level <= 2)
            role = section == superseded_title ? Role::superseded
                   : section == sources_title  ? Role::source
                                               : Role::statement;
        for (auto number = block.first_line; number <= block.last_line; ++number) {
            Line& line = lines_[number - 1];
            const bool says = block.kind != Block::Kind::rule && !trim(line.text, " \t`~*_->").empty();
            line.role = heading ? Role::heading : says ? role : Role::other;
            if (const auto known = ids.find(line.text); line.role == Role::statement)
                line.id = known != ids.end() ? known->second : statement_id(line.text);
            line.section = section;
            line.generated = role != Role::statement;
            const auto is_indented = [&](std::size_t i) {
                return i < lines_.size() && lines_[i].text.starts_with("  ");
            };
            line.stands_alone = block.kind == Block::Kind::paragraph && block.first_line == block.last_line &&
                                !is_indented(number - 1) && !is_indented(number);
        }
    }
}

std::string DigestNote::text() const {
    std::string text;
    for (const auto& line : lines_) text.append(line.text).push_back('\n');
    return text;
}

void DigestNote::set_field(std::string_view key, const Value& value) { read(with_field(text(), key, value)); }

std::vector<DigestNote::Statement> DigestNote::statements() const {
    std::vector<Statement> found;
    for (std::size_t i = 0; i < lines_.size(); ++i)
        if (lines_[i].role == Role::statement)
            found.push_back({i, lines_[i].text, lines_[i].id, lines_[i].section, lines_[i].stands_alone});
    return found;
}

std::optional<DigestNote::Statement> DigestNote::statement(const std::string& id) const {
    for (std::size_t i = 0; i < lines_.size(); ++i)
        if (lines_[i].id == id) return Statement{i, lines_[i].text, id, lines_[i].section, lines_[i].stands_alone};
    return std::nullopt;
}

std::size_t DigestNote::line_with(const std::string& text) const {
    return static_cast<std::size_t>(std::ranges::find_if(lines_,
                                                         [&](const Line& line) {
                                                             return (line.role == Role::statement ||
                                                                     line.role == Role::superseded) &&
                                                                    line.text == text;
                                                         }) -
                                    lines_.begin());
}

std::vector<DigestNote::Statement> DigestNote::superseded() const {
    std::vector<Statement> found;
    for (std::size_t i = 0; i < lines_.size(); ++i)
        if (const auto& text = lines_[i].text; lines_[i].role == Role::superseded)
            found.push_back({i, text, statement_id(as_it_held(text)), lines_[i].section, false, true});
    return found;
}

std::string_view DigestNote::as_it_held(std::string_view line) {
    return line.substr(0, line.rfind(superseded_opening));
}

std::optional<Date> DigestNote::day_superseded(std::string_view line) {
    const auto mark = line.rfind(superseded_opening);
    return mark == std::string_view::npos ? std::nullopt
                                          : Date::parse(line.substr(mark + superseded_opening.size(), 10));
}

std::string DigestNote::superseding_source(std::string_view line) {
    const auto links = find_wikilinks(line.substr(as_it_held(line).size()));
    return links.empty() ? "" : std::string{links.front().target};
}

Strings DigestNote::sections() const {
    Strings titles;
    for (const auto& line : lines_)
        if (line.role == Role::heading && !line.generated && !line.section.empty()) add_once(titles, line.section);
    return titles;
}

std::vector<DigestNote::Statement> DigestNote::recorded() const {
    auto found = statements();
    for (auto& statement : superseded()) found.push_back(std::move(statement));
    return found;
}

std::vector<DigestNote::Backing> DigestNote::backings() const {
    std::vector<Backing> found;
    for (const auto& line : lines_) {
        if (line.role != Role::source) continue;
        for (const auto& link : find_wikilinks(line.text))
            for (const auto id : split(backed_ids(line.text), ' '))
                found.push_back({std::string{link.target}, std::string{id}});
    }
    return found;
}

bool DigestNote::states(const std::string& id) const {
    return std::any_of(lines_.begin(), lines_.end(), [&](const Line& line) { return line.id == id; });
}

std::vector<DigestNote::Statement> DigestNote::remarks() const {
    std::vector<Statement> found;
    for (std::size_t i = 0; i < lines_.size(); ++i)
        if (const auto& text = lines_[i].text; lines_[i].role == Role::source && !text.starts_with("- [["))
            found.push_back({i, text, statement_id(text), lines_[i].section});
    return found;
}

std::string DigestNote::current_text() const {
    std::string text;
    for (std::size_t i = frontmatter_.lines; i < lines_.size(); ++i)
        if (!lines_[i].generated) text.append(lines_[i].text).push_back('\n');
    return std::string{trim(text)};
}

std::optional<Date> DigestNote::superseded_on(const std::string& id) const {
    std::optional<Date> latest;
    for (const auto& line : lines_)
        if (line.role == Role::superseded && statement_id(as_it_held(line.text)) == id)
            latest = std::max(latest, day_superseded(line.text));
    return latest;
}

Strings DigestNote::sources_of(const std::string& id) const {
    Strings sources;
    for (const auto& line : lines_) {
        if (line.role != Role::source) continue;
        const auto mark = line.text.find(backs_opening);
        if (id.empty() ? mark != std::string::npos
                       : mark == std::string::npos || line.text.find(id, mark) == std::string::npos)
            continue;
        for (const auto& link : find_wikilinks(line.text)) add_once(sources, std::string{link.target});
    }
    return sources;
}

bool DigestNote::has_backed_statements() const {
    return std::any_of(lines_.begin(), lines_.end(), [](const Line& line) {
        return line.role == Role::source && contains(line.text, backs_opening);
    });
}

std::size_t DigestNote::make_section(const std::string& title) {
    const bool generated = title == superseded_title || title == sources_title;
    std::size_t place = lines_.size();
    for (std::size_t i = lines_.size(); i-- > 0;) {
        const Line& line = lines_[i];
        if (line.role != Role::heading) continue;
        if (line.generated == generated && comparable(line.section) == comparable(title)) return i + 1;
        if (line.generated && (!generated || line.section == sources_title)) place = i;
    }
    Strings heading{"## " + title};
    if (place > 0 && !trim(lines_[place - 1].text).empty()) heading.insert(heading.begin(), "");
    const std::size_t after = place + heading.size();
    if (place < lines_.size()) heading.emplace_back();
    replace_lines(place, 0, heading);
    return after;
}

// A plain item that ends a list of such changes nothing about the other lines, so the note need not be parsed again.
bool DigestNote::continues_list(std::size_t place, const std::string& item) const {
    if (place == 0 || (place < lines_.size() && !lines_[place].text.empty())) return false;
    const Line& last = lines_[place - 1];
    return last.role == Role::statement && last.stands_alone && is_plain_item(last.text) && is_plain_item(item);
}

void DigestNote::add_lines(const std::string& section, const Strings& lines) {
    const std::size_t begin = section.empty() ? frontmatter_.lines : make_section(section);
    const auto ends_section = [&](std::size_t i) {
        const Line& line = lines_[i];
        return line.role == Role::heading && (section.empty() ? !line.section.empty() : !line.text.starts_with("--"));
    };
    std::size_t end = begin;
    while (end < lines_.size() && !ends_section(end)) ++end;
    while (end > begin && trim(lines_[end - 1].text).empty()) --end;

    if (lines.size() == 1 && continues_list(end, lines[0])) {
        Line line = lines_[end - 1];
        line.text = lines[0];
        line.id = statement_id(line.text);
        lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(end), std::move(line));
        return;
    }
    Strings block = lines;
    if (end > 0 && (end == begin || !is_list_item(lines_[end - 1].text))) block.insert(block.begin(), "");
    if (end < lines_.size() && !trim(lines_[end].text).empty()) block.emplace_back();
    replace_lines(end, 0, block);
}

void DigestNote::replace_lines(std::size_t first, std::size_t count, const Strings& lines) {
    std::string edited;
    for (std::size_t i = 0; i <= lines_.size(); ++i) {
        if (i == first && !lines.empty()) edited.append(join(lines, "\n")).push_back('\n');
        if (i < lines_.size() && (i < first || i >= first + count)) edited.append(lines_[i].text).push_back('\n');
    }
    read(edited);
}

void DigestNote::supersede(const std::string& line, Date day, const std::string& source) {
    add_lines(std::string{superseded_title},
              {fmt::format("- {}{}{} by [[{}]])", trim(without_marker(line)), superseded_opening, day.text(), source)});
}

void DigestNote::back(const std::string& id, const std::string& source) {
    if (id.empty()) {
        if (!has(sources_of({}), source)) add_lines(std::string{sources_title}, {fmt::format("- [[{}]]", source)});
        return;
    }
    const auto opening = fmt::format("- [[{}]]{}", source, backs_opening);
    for (auto& line : lines_) {
        const auto closing = line.text.rfind(backs_closing);
        if (line.role != Role::source || !line.text.starts_with(opening) || closing == std::string::npos) continue;
        if (line.text.find(id, opening.size()) == std::string::npos) line.text.insert(closing, " " + id);
        return;
    }
    add_lines(std::string{sources_title}, {fmt::format("{} {}{}", opening, id, backs_closing)});
}

void DigestNote::unback(const std::string& id, const std::string& source) {
    for (std::size_t i = lines_.size(); i-- > 0;) {
        if (i >= lines_.size() || lines_[i].role != Role::source) continue;
        std::string& text = lines_[i].text;
        const auto links = find_wikilinks(text);
        const auto ids = split(backed_ids(text), ' ');
        if (links.empty() || !has(ids, id) || (!source.empty() && links.front().target != source)) continue;
        if (ids.size() == 1)
            remove_line(i);
        else
            text.erase(text.rfind(" " + id), id.size() + 1);
    }
}

void DigestNote::remove_line(std::size_t line) {
    const auto is_blank = [&](std::size_t i) { return trim(lines_[i].text).empty(); };
    std::size_t first = line;
    std::size_t end = line + 1;
    while (first > 0 && is_blank(first - 1)) --first;
    while (end < lines_.size() && is_blank(end)) ++end;
    const bool at_end = end == lines_.size();
    // As in continues_list.
    const auto is_item = [&](std::size_t i) {
        return lines_[i].role == Role::statement && lines_[i].stands_alone && is_plain_item(lines_[i].text);
    };
    if (!at_end && end == line + 1 && first + 1 >= line && is_item(line) && is_item(end))
        return void(lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(line)));
    const auto level_at = [&](std::size_t i) {
        return lines_[i].role == Role::heading ? heading_level(lines_[i].text) : 0;
    };
    const std::size_t above = first > 0 ? level_at(first - 1) : 0;
    const bool empties_section = above > 1 && (level_at(line) == 0 || level_at(line) > above) &&
                                 (at_end || (level_at(end) > 0 && level_at(end) <= above));
    replace_lines(first, end - first, end - first > 1 && !at_end ? Strings{""} : Strings{});
    if (empties_section) remove_line(first - 1);
}

}  // namespace reme
