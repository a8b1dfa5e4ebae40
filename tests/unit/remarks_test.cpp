#include "remarks/remarks.hpp"

#include "grammar/topics.hpp"
#include "support.hpp"

using namespace reme;

namespace {

// The user and the assistant speak in turn. Gives what lasts, as "kind: sentence".
Strings lasting(const Strings& messages) {
    const Strings kinds{"detail", "attempt", "verdict", "fact",  "personal", "preference", "decision",
                        "method", "step",    "problem", "cause", "failed",   "fix"};
    std::vector<Turn> turns;
    for (const auto& text : messages) turns.push_back({text, {}, turns.size() % 2 == 1});
    Strings found;
    for (const auto& remark : read_turns(turns))
        if (remark.lasts()) found.push_back(kinds[static_cast<std::size_t>(remark.kind)] + ": " + remark.sentence.text);
    return found;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(remarks)

BOOST_AUTO_TEST_CASE(small_talk_orders_and_guesses_do_not_last) {
    for (const char* text : {"Good morning! Thanks so much.", "Run the tests again and push.", "Don't touch the tests.",
                             "Maybe the cache on port 6379 is stale.", "What port does Grafana use?", "I love it!",
                             "好的，谢谢", "帮我看下日志"})
        BOOST_TEST(lasting({text}).empty(), text);
}

BOOST_AUTO_TEST_CASE(each_kind_of_statement_is_recognised) {
    for (const auto& [text, kind] : {std::pair{"The billing service listens on port 7020.", "fact"},
                                     {"I'm allergic to shellfish.", "personal"},
                                     {"I prefer tabs to spaces in Go files.", "preference"},
                                     {"From now on write the changelog in German.", "preference"},
                                     {"We decided to use SQLite for the kiosk.", "decision"},
                                     {"To rotate the logs, run `logrotate -f app.conf`.", "method"},
                                     {"我更喜欢用中文写注释。", "preference"},
                                     {"测试环境的端口是 8080。", "fact"}})
        BOOST_TEST(lasting({text}) == Strings{fmt::format("{}: {}", kind, text)}, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(filler_and_a_closing_question_are_trimmed) {
    BOOST_TEST(lasting({"Oh, by the way, the billing service listens on port 7020, so can you fix the probe?"}) ==
                   Strings{"fact: The billing service listens on port 7020"},
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(only_the_user_has_preferences) {
    BOOST_TEST(lasting({"Hi", "I prefer tabs to spaces in Go files. Always use gofmt."}).empty());
}

BOOST_AUTO_TEST_CASE(a_verdict_is_about_the_attempt_before_it) {
    const Strings expected{
        "problem: The thumbnail worker crashes on large uploads.", "failed: Try raising `worker_timeout` to 120.",
        "cause: The decoder loads the whole image into memory, so large uploads exhaust the 512 MB limit.",
        "fix: I switched the decoder to `libvips`."};
    BOOST_TEST(
        lasting(
            {"The thumbnail worker crashes on large uploads.", "Try raising `worker_timeout` to 120.", "Same error.",
             "The decoder loads the whole image into memory, so large uploads exhaust the 512 MB limit. I switched the decoder to `libvips`.",
             "Perfect, thanks."}) == expected,
        boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_plain_instruction_that_worked_is_the_fix) {
    const Strings expected{"problem: Docker fails to start.", "fix: Add your user to the docker group.",
                           "fix: Restart the shell."};
    BOOST_TEST(lasting({"Docker fails to start.", "Add your user to the docker group. Restart the shell.",
                        "That worked, thanks!"}) == expected,
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_problem_is_named_by_its_own_words) {
    BOOST_TEST(name_of_problem(parse_sentence("The thumbnail worker crashes on large uploads.")) ==
               "Thumbnail worker crashes");
}

BOOST_AUTO_TEST_SUITE_END()
