#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/date.hpp"
#include "workspace/frontmatter.hpp"

namespace reme {

// A digest note, edited line by line so that whatever else it holds stays as it is.
//
// Under "## Sources" each source has a line such as "- [[daily/2026-03-02/deploy.md]] <!-- backs 3fa9c1d2 -->", which
// lists the statement_id of each line that it backs. So the note itself says where each of its statements came from.
class DigestNote {
public:
    explicit DigestNote(const std::string& text);

    std::string text() const;
    const Frontmatter& frontmatter() const { return frontmatter_; }
    void set_field(std::string_view key, const Value& value);

    struct Statement {
        std::size_t line;  // from 0; valid until the next edit
        std::string text;
        std::string id;
        std::string section;
        bool stands_alone = false;  // a whole paragraph or list item, with nothing nested
        bool is_superseded = false;
    };

    // The lines that the note asserts today: no headings, sources or superseded text.
    std::vector<Statement> statements() const;

    bool states(const std::string& id) const;
    std::optional<Statement> statement(const std::string& id) const;

    // The lines under Superseded, each with the id that it had while it held.
    std::vector<Statement> superseded() const;

    // A line without the remark on when it was superseded.
    static std::string_view as_it_held(std::string_view line);

    // The day and the source in that remark.
    static std::optional<Date> day_superseded(std::string_view line);
    static std::string superseding_source(std::string_view line);

    // Both kinds.
    std::vector<Statement> recorded() const;

    // Whether the statement is there, current or superseded.
    bool records(const std::string& id) const { return states(id) || superseded_on(id); }

    struct Backing {
        std::string source;
        std::string id;  // empty if the note does not say what the source backs

        auto operator<=>(const Backing&) const = default;
    };

    std::vector<Backing> backings() const;

    // Where a statement that the note records has this text.
    std::size_t line_with(const std::string& text) const;

    // What a person has typed under Sources, on lines of their own.
    std::vector<Statement> remarks() const;
    // The body without the Superseded and Sources sections.
    std::string current_text() const;

    // The day on which this statement was last superseded.
    std::optional<Date> superseded_on(const std::string& id) const;

    // The sources that back the statement; with an empty id, those that the note cites without saying for what.
    Strings sources_of(const std::string& id) const;
    bool has_backed_statements() const;

    // The titles of those that people and models write in.
    Strings sections() const;

    // Returns the line after its heading. A new section goes above the generated ones, and Sources comes last.
    std::size_t make_section(const std::string& title);

    // At the end of the section, which is made if need be. No section means above the first.
    void add_lines(const std::string& section, const Strings& lines);
    void replace_lines(std::size_t first, std::size_t count, const Strings& lines);
    void supersede(const std::string& line, Date day, const std::string& source);
    // An empty id cites the source without saying for what.
    void back(const std::string& id, const std::string& source);

    // An empty source stands for all. A source that backs nothing more loses its line.
    void unback(const std::string& id, const std::string& source);

    // A heading that has nothing left under it goes too.
    void remove_line(std::size_t line);

private:
    enum class Role : std::uint8_t { other, heading, statement, superseded, source };

    struct Line {
        std::string text;
        Role role = Role::other;
        std::string section;     // the nearest heading below the title
        bool generated = false;  // under Superseded or Sources
        std::string id;          // of a statement
        bool stands_alone = false;
    };

    void read(const std::string& text);
    bool continues_list(std::size_t place, const std::string& item) const;

    Frontmatter frontmatter_;
    std::vector<Line> lines_;
};

}  // namespace reme
