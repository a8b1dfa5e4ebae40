#include <random>
#include "changes/unit.hpp"
#include "history/record.hpp"
#include "judge/builtin/claim.hpp"
#include "judge/builtin/mentions.hpp"
#include "statements/digest_note.hpp"
#include "statements/statement.hpp"
#include "support.hpp"

using namespace reme;

namespace {

struct Pair {
    const char* subject;
    const char* old;
    const char* now;

    bool replaces() const { return Claim{now}.replaces(Claim{old}, subject, subject) > 0; }
};

}  // namespace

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

BOOST_AUTO_TEST_CASE(a_change_that_the_speaker_announces_replaces_the_old_statement) {
    for (const Pair pair :
         {Pair{"Staging", "Staging listens on port 8080.", "Staging moved to port 8443."},
          {"Staging", "Staging listens on port 8080.", "Staging listens on port 8443."},
          {"About me", "I live in Lyon.", "I moved to Ghent last week."},
          {"Maya", "Maya works at Initech.", "Maya now works at Globex."},
          {"Standup", "The standup is at 9:30.", "We moved the standup to 10:00."},
          {"Preferences", "I prefer tabs to spaces.", "I now prefer spaces instead of tabs."},
          {"Preferences", "I prefer tea over coffee.", "Actually I prefer coffee now."},
          {"Preferences", "My favourite film is Alien.", "My favourite film is now Dune."},
          {"Checkout", "Checkout has a timeout of 30 seconds.", "Checkout now has a timeout of 5 seconds."},
          {"Audit", "The audit starts on Monday.", "The audit slipped to Friday."},
          {"About me", "I work at Acme.", "I left Acme and joined Globex."},
          {"Postgres", "We decided to use Postgres for billing.", "We switched billing from Postgres to MySQL."},
          {"About me", "I'm vegetarian.", "I'm no longer vegetarian."},
          {"测试环境", "测试环境的端口是 8080。", "测试环境的端口改成 8443 了。"}})
        BOOST_TEST(pair.replaces(), pair.now);
}

BOOST_AUTO_TEST_CASE(another_fact_about_the_same_subject_replaces_nothing) {
    for (const Pair pair :
         {Pair{"Staging", "Staging listens on port 8080.", "Staging now has 3 replicas."},
          {"Acme", "Acme sold 400 boats in 2024.", "Acme now sells 500 boats a year."},
          {"Acme", "Acme's revenue for 2024 is 4 million.", "Acme's revenue for 2025 is 5 million."},
          {"About me", "I live in Lyon.", "I now work at Globex."},
          {"Maya", "Maya has 2 cats.", "Maya now has 3 dogs."},
          {"About me", "I am allergic to peanuts.", "My son is no longer allergic to peanuts."},
          {"About me", "My daughter is 5 years old.", "My son is now 9 years old."},
          {"About me", "My sister Anna lives in Paris.", "I moved to Munich."},
          {"关于我", "我妹妹住在上海。", "我搬到深圳了。"},
          {"About me", "I live in Berlin.", "I moved the meeting to Zoom."},
          {"Staging", "Staging listens on port 8080.", "Staging has not moved to port 8443."},
          {"Staging", "Staging listens on port 8080.", "Staging also listens on port 9090."},
          {"Staging", "Staging listens on port 8080.", "Staging Redis now listens on port 6379."},
          {"Port", "The staging database is on port 5432.", "The production database is now on port 5433."},
          {"Preferences", "Always use pnpm in this repo.", "I moved to Lisbon last week."},
          {"Preferences", "Always use pnpm in this repo.", "From now on use Ruff for linting."},
          {"Preferences", "I prefer Python for scripts.", "My favourite film is now Dune."},
          {"Preferences", "My favourite band is Radiohead.", "I now prefer Android."},
          {"About me", "I live in Porto.", "I moved to Python 3.12."},
          {"Team standup", "The team standup is at 9:30.", "The team retro moved to 15:00."},
          {"Checkout", "Checkout has a timeout of 30 seconds.", "Checkout now has a retry delay of 5 seconds."},
          {"Helpdesk", "The helpdesk is based in Cork.", "The helpdesk switched from Zendesk to Intercom."},
          {"Preferences", "I like Rust.", "I like Go."}})
        BOOST_TEST(!pair.replaces(), pair.now);
}

BOOST_AUTO_TEST_CASE(neither_a_title_nor_a_label_is_what_a_sentence_is_about) {
    const Parsed titled = parse_sentence("The clinic is run by Dr. Vasquez.");
    BOOST_TEST_REQUIRE(titled.names().size() == 1U);
    BOOST_TEST(titled.names()[0].text == "Vasquez");
    BOOST_TEST(titled.shows_person(titled.names()[0]));
    BOOST_TEST(parse_sentence("Correction: the lease ends in June.").subject_phrases().at(0).text == "lease");
}

BOOST_AUTO_TEST_CASE(what_a_correction_does_not_touch_is_left_standing) {
    BOOST_TEST(Claim{"The lease now ends in June."}.left_standing(
                   Claim{"The rent is 900 euros, and the lease ends in April."}) == "The rent is 900 euros");
}

BOOST_AUTO_TEST_CASE(the_order_of_a_choice_matters_to_whether_it_is_repeated) {
    BOOST_TEST(Claim{"I really prefer tabs over spaces!"}.repeats(Claim{"I prefer tabs over spaces."}));
    BOOST_TEST(!Claim{"I prefer spaces over tabs."}.repeats(Claim{"I prefer tabs over spaces."}));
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
