#include <random>

#include "search/search.hpp"
#include "support.hpp"
#include "vectors/dot.hpp"

using namespace reme;

BOOST_AUTO_TEST_SUITE(ranking)

BOOST_FIXTURE_TEST_CASE(pruning_changes_no_hit_and_no_score, Scratch) {
    std::mt19937 random{5};
    const Strings speakers{"", "user: ", "assistant: ", "Maya: "};
    const auto words = [&](std::size_t count) {
        std::string text;
        while (count-- > 0) text += fmt::format("w{} ", random() % 20 * (random() % 5));
        return text;
    };
    const auto path = [](std::size_t number) {
        return number % 3 == 0 ? fmt::format("digest/wiki/{}.md", number)
                               : fmt::format("daily/2026-03-0{}/{}.md", number % 9 + 1, number);
    };
    for (std::size_t number = 0; number < 150; ++number) {
        std::string text = fmt::format("# {}\n\n[[{}]]\n\n", words(2), path(random() % 150));
        for (auto turns = random() % 12; turns > 0; --turns)
            text += fmt::format("{}{}{}\n\n", number % 2 == 0 ? "" : speakers[random() % 4], words(random() % 70 + 1),
                                random() % 3 == 0 ? "?" : ".");
        write(path(number), text + (number % 6 == 0 ? "## Superseded\n\n" + words(9) : ""));
    }

    with_index(workspace, Freshness::in_memory, {}, [&](Index& index) {
        const Snapshot& snapshot = index.snapshot();
        for (int round = 0; round < 200; ++round) {
            const auto text = words(random() % 6 + 1) + (round % 4 == 0 ? "Maya yesterday" : "");
            const Query query = prepare_query(snapshot, text, Date::require("2026-03-05"));
            RankingRequest request{.limit = random() % 12 + 1, .one_for_each_note = round % 2 == 0};
            const auto listed = [&](bool prune) {
                request.prune = prune;
                std::string hits;
                for (const auto& hit : rank(snapshot, {snapshot, workspace.links}, query, request))
                    hits += fmt::format("{}#{}={} ", snapshot.path(hit.note), hit.passage, hit.score);
                return hits;
            };
            BOOST_TEST(!listed(false).empty());
            BOOST_TEST(listed(true) == listed(false));
        }
    });
}

BOOST_FIXTURE_TEST_CASE(a_weak_hit_does_not_borrow_the_score_of_superseded_text, Scratch) {
    write("digest/db.md", "# DB\n\n## Superseded\n\nPostgres replica runs in Frankfurt.\n");
    write("cat.md", "My cat runs fast.\n");
    const auto hits = search(workspace, {.query = "postgres replica runs frankfurt"}, {}).hits;
    BOOST_TEST((hits.size() == 2 && hits[0].path == "cat.md" && hits[0].score < 0.3));
}

BOOST_FIXTURE_TEST_CASE(text_is_found_however_it_is_spelt, Scratch) {
    const std::string hash(128, 'f');
    write("Kafka retention.md", "");
    write("version.md", "Upgraded to v1.0.21 today.\n");
    write("digits.md", "Chapter 21 has 0 bugs and 1 typo.\n");
    write("marks.md", "שָׁלוֹם co\u00adoperate " + hash + "\n");
    for (const auto& [query, path] :
         std::vector<std::pair<std::string, std::string>>{{"kafka retention", "Kafka retention.md"},
                                                          {"1.0.21", "version.md"},
                                                          {"שלום", "marks.md"},
                                                          {"cooperate", "marks.md"},
                                                          {hash, "marks.md"}})
        BOOST_TEST(search(workspace, {.query = query}, {}).hits.at(0).path == path);
}

BOOST_FIXTURE_TEST_CASE(a_message_is_not_hidden_by_a_note_that_says_otherwise, Scratch) {
    write("daily/2026-03-01/a.md", "Do not deploy on Friday.\n");
    write("session/dialog/s.jsonl",
          R"({"role": "user", "content": "Deploy on Friday.", "created_at": "2026-03-01T10:00:00Z"})");
    BOOST_TEST(search(workspace, {.query = "deploy friday", .areas = {Area::notes, Area::session}}, {}).hits.size() ==
               2U);
}

BOOST_FIXTURE_TEST_CASE(the_note_of_that_name_leads_those_that_mention_it, Scratch) {
    write("Ada Byron.md", "---\nborn: 1815\nfields: [mathematics, poetry, engines, music]\n---\n## Works\n");
    write("Letters of Ada Byron.md", "Ada Byron to Ada Byron.\n");
    BOOST_TEST(search(workspace, {.query = "ada byron"}, {}).hits.at(0).path == "Ada Byron.md");
}

BOOST_FIXTURE_TEST_CASE(a_budget_keeps_the_part_with_the_answer, Scratch) {
    std::string filler;
    for (int count = 0; count < 20; ++count) filler += "Filler words about nothing. ";
    write("a.md", "The wifi is slow.\n" + filler + "The wifi name is heron.\n");
    const Hit hit = search(workspace, {.query = "wifi name", .budget = 100}, {}).hits.at(0);
    BOOST_TEST((hit.lines.first == 2 && hit.text.size() <= 100 && contains(hit.text, "heron")));
}

BOOST_AUTO_TEST_CASE(the_fast_dot_product_equals_the_portable_one) {
    std::mt19937 random{3};
    for (const std::size_t length : {32, 384, 3072}) {
        std::vector<std::int8_t> a(length, 127);
        std::vector<std::int8_t> b(length, -127);
        BOOST_TEST(best_dot_product()(a.data(), b.data(), length) == -127 * 127 * static_cast<int>(length));
        for (auto* values : {&a, &b})
            for (auto& value : *values) value = static_cast<std::int8_t>(static_cast<int>(random() % 255) - 127);
        BOOST_TEST(best_dot_product()(a.data(), b.data(), length) == portable_dot_product(a.data(), b.data(), length));
    }
}

BOOST_AUTO_TEST_SUITE_END()
