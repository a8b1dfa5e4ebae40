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
