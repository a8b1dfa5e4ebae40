#include "remarks/remarks.hpp"

#include "grammar/topics.hpp"
#include "support.hpp"

using namespace reme;

namespace {

// The user and the assistant speak in turn. Gives what lasts, as "label: sentence".
Strings lasting(const Strings& messages, Setting setting = Setting::chat) {
    std::vector<Turn> turns;
    for (const auto& text : messages) turns.push_back({text, turns.size() % 2 == 1 ? Setting::reply : setting});
    Strings found;
    for (const auto& remark : read_turns(turns))
        if (remark.lasts())
            found.push_back(
                fmt::format("{}: {}", label_names[static_cast<std::size_t>(remark.label)], remark.sentence.text));
    return found;
}

const std::string crash = "The thumbnail worker crashes on large uploads.";
const std::string cause = "The decoder loads the whole image into memory, so large uploads exhaust the 512 MB limit.";
const std::string fix = "I switched the decoder to `libvips`.";

}  // namespace

BOOST_AUTO_TEST_SUITE(remarks)

BOOST_AUTO_TEST_CASE(small_talk_orders_and_guesses_do_not_last) {
    for (const char* text : {"Good morning! Thanks so much.", "Run the tests again and push.", "Don't touch the tests.",
                             "Maybe the cache on port 6379 is stale.", "What port does Grafana use?", "I love it!",
                             "好的，谢谢", "帮我看下日志"})
        for (const Setting setting : {Setting::chat, Setting::work}) BOOST_TEST(lasting({text}, setting).empty(), text);
}

BOOST_AUTO_TEST_CASE(each_kind_of_statement_is_recognised) {
    for (const auto& [text, label] : {std::pair{"The billing service listens on port 7020.", "fact"},
                                      {"I have a severe peanut allergy.", "life"},
                                      {"I prefer tabs to spaces in Go files.", "taste"},
                                      {"From now on write the changelog in German.", "rule"},
                                      {"We decided to use SQLite for the kiosk.", "decision"},
                                      {"我更喜欢用中文写注释。", "taste"},
                                      {"测试环境的端口是 8080。", "fact"}})
        BOOST_TEST(lasting({text}) == Strings{fmt::format("{}: {}", label, text)}, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(filler_and_a_closing_question_are_trimmed) {
    BOOST_TEST(lasting({"Oh, by the way, the billing service listens on port 7020, so can you fix the probe?"}) ==
                   Strings{"fact: The billing service listens on port 7020"},
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_sentence_that_does_not_name_its_subject_does_not_last) {
    BOOST_TEST(lasting({"It listens on port 7020. She works at the harbour office."}).empty());
}

BOOST_AUTO_TEST_CASE(an_item_keeps_the_words_that_limit_it) {
    BOOST_TEST(lasting({"In staging:\n- The billing service listens on port 7020."}) ==
                   Strings{"fact: In staging: The billing service listens on port 7020."},
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(only_the_user_has_preferences) {
    BOOST_TEST(lasting({"Hi", "I prefer tabs to spaces in Go files. Always use gofmt."}).empty());
}

BOOST_AUTO_TEST_CASE(a_verdict_is_about_the_attempt_before_it) {
    const Strings expected{"problem: " + crash, "cause: " + cause, "fix: " + fix};
    BOOST_TEST(lasting({crash, "Try raising `worker_timeout` to 120.", "Same error.", cause + " " + fix,
                        "That worked, thanks."}) == expected,
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_fix_that_nobody_confirms_makes_no_procedure) {
    for (const char* answer : {"Now add a button for the export.", "It still crashes."})
        BOOST_TEST(lasting({crash, cause + " " + fix, answer}).empty(), answer);
}

BOOST_AUTO_TEST_CASE(a_problem_is_named_by_its_own_words) {
    BOOST_TEST(name_of_problem(parse_sentence(crash)) == "Thumbnail worker crashes on large uploads");
}

BOOST_AUTO_TEST_CASE(another_language_is_told_from_jargon) {
    for (const char* text :
         {"Mein Bruder wohnt seit zwei Jahren in Leipzig.", "Мой брат живёт в Казани.", "兄は大阪に住んでいます。"})
        BOOST_TEST(is_foreign(parse_sentence(text)), text);
    for (const char* text : {"spwan a tmux agent to check the kubectl config", "用 pnpm 跑 lint 和 typecheck"})
        BOOST_TEST(!is_foreign(parse_sentence(text)), text);
}

BOOST_AUTO_TEST_SUITE_END()
