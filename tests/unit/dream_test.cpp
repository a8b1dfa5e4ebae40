#include <random>
#include "changes/unit.hpp"
#include "grammar/phrases.hpp"
#include "history/record.hpp"
#include "judge/builtin/mentions.hpp"
#include "statements/digest_note.hpp"
#include "statements/statement.hpp"
#include "support.hpp"

using namespace reme;

BOOST_AUTO_TEST_SUITE(dream)

BOOST_AUTO_TEST_CASE(a_statement_keeps_its_id_when_linked_or_emphasised) {
    BOOST_TEST(statement_id("- **Tea** is from [[digest/wiki/china.md|China]].") == statement_id("tea is from China"));
    BOOST_TEST(statement_id("Cron is 1 15 * * *") != statement_id("Cron is 11 5 * * *"));
    BOOST_TEST(statement_id("Cron is 0 3 * * *") != statement_id("Cron is 0 * * * 3"));
    BOOST_TEST(statement_id("Staging listens on port 8080.") == "96be723e");  // stored in workspaces
}

BOOST_AUTO_TEST_CASE(a_quote_may_mention_a_trailer) {
    const Record record{.action = "CREATE",
                        .path = "digest/wiki/a.md",
                        .citations = {{"daily/a.md", "Each commit has a Reme-Change: line."}},
                        .change = "0123abcd"};
    BOOST_TEST(parse_record(record.message()).change == "0123abcd");
    BOOST_TEST(parse_record(record.message() + record.message()).change.empty());
}

BOOST_AUTO_TEST_CASE(new_sections_go_above_the_generated_ones) {
    DigestNote note{"# T\n\nIntro.\n\n## Sources\n\nTold in [[old.md]].\n"};
    note.supersede("- Was so.", Date::require("2026-03-02"), "d.md");
    note.add_lines("Use", {"- One."});
    note.add_lines("use", {"- Two."});
    note.add_lines("", {"- Top."});
    note.back("aaaaaaaa", "d.md");
    note.back("bbbbbbbb", "d.md");
    BOOST_TEST(
        note.text() ==
        "# T\n\nIntro.\n\n- Top.\n\n## Use\n\n- One.\n- Two.\n\n## Superseded\n\n- Was so. (superseded 2026-03-02 by [[d.md]])\n\n"
        "## Sources\n\nTold in [[old.md]].\n\n- [[d.md]] <!-- backs aaaaaaaa bbbbbbbb -->\n");
    BOOST_TEST(note.statements().size() == 4U);
    BOOST_TEST(note.superseded_on(statement_id("Was so."))->text() == "2026-03-02");
}

BOOST_AUTO_TEST_CASE(an_edited_note_reads_as_its_text_does) {
    const Strings lines{"- One.", "- 二。", "- # Three", "- ```", "```",   "  - Four",
                        "Five",   "---",    "<div>",     "",      "## Use"};
    const auto reading = [](const DigestNote& note) {
        Strings found;
        for (const auto& one : note.statements())
            found.push_back(fmt::format("{} {} {} {}", one.line, one.id, one.section, one.stands_alone));
        return found;
    };
    std::mt19937 random{3};
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (auto count = random() % 6; count > 0; --count) text += lines[random() % lines.size()] + "\n";
        DigestNote note{text};
        for (int i = 0; i < 3; ++i) note.add_lines(random() % 2 == 0 ? "" : "Use", {lines[random() % 4]});
        BOOST_TEST_REQUIRE(reading(note) == reading(DigestNote{note.text()}), note.text());
    }
}

BOOST_AUTO_TEST_CASE(neither_a_title_nor_a_label_is_what_a_sentence_is_about) {
    const Parsed titled = parse_sentence("The clinic is run by Dr. Vasquez.");
    BOOST_TEST_REQUIRE(titled.names().size() == 1U);
    BOOST_TEST(titled.names()[0].text == "Vasquez");
    BOOST_TEST(titled.shows_person(titled.names()[0]));
    BOOST_TEST(parse_sentence("Correction: the lease ends in June.").subject_phrases().at(0).text == "lease");
}

BOOST_AUTO_TEST_CASE(subjects_are_found_by_plural_and_first_name_but_not_in_code) {
    Mentions mentions;
    for (const char* name : {"Seat hold", "Odile Marchetti", "Deep Work", "武夷山"}) mentions.add(name, name);
    Strings found;
    for (const auto& mention : mentions.find_in("Odile's seat holds need deep work, `Odile`, 去武夷山"))
        found.push_back(mention.value);
    BOOST_TEST(join(found, "|") == "Odile Marchetti|Seat hold|武夷山");
}

BOOST_AUTO_TEST_CASE(units_that_share_a_block_are_deferred_together) {
    std::vector<Unit> units{{.name = "a", .blocks = {"1"}},
                            {.name = "b", .blocks = {"2"}},
                            {.name = "c", .blocks = {"2"}},
                            {.blocks = {"3"}}};
    BOOST_TEST(defer_beyond(units, 2).size() == 2U);
    BOOST_TEST((units.size() == 2 && units[0].name == "a" && units[1].name.empty()));
}

BOOST_AUTO_TEST_SUITE_END()
