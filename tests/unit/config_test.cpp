#include "base/json.hpp"
#include "config/assignment.hpp"
#include "config/environment.hpp"
#include "support.hpp"

using namespace reme;

BOOST_AUTO_TEST_SUITE(config)

BOOST_AUTO_TEST_CASE(values_are_typed_by_their_look) {
    for (const auto& [text, json] : {std::pair{"None", "null"},
                                     {"TRUE", "true"},
                                     {"8181", "8181"},
                                     {"007", R"("007")"},
                                     {R"("true")", R"("true")"},
                                     {"[1, 2]", "[1,2]"},
                                     {"2026-03-02", R"("2026-03-02")"},
                                     {"nan", R"("nan")"}})
        BOOST_TEST(to_json(typed_by_look(text)) == json);
}

BOOST_AUTO_TEST_CASE(a_dotted_key_keeps_its_siblings_and_cannot_pass_through_a_value) {
    Value map = parse_json(R"({"service": {"host": "h", "port": 1}})", "x");
    assign(map, "service.port", 2);
    BOOST_TEST(to_json(map) == R"({"service":{"host":"h","port":2}})");
    BOOST_TEST(error_from([&] { assign(map, "service.port.x", 3); }) ==
               "cannot set service.port.x: port already has a value");
    BOOST_TEST(error_from([&] { assign(map, "a..b", 3); }) == "'a..b' is not a valid key");
}

BOOST_AUTO_TEST_CASE(a_dotenv_has_comments_quotes_and_exports) {
    const Variables expected{{"A", "1"}, {"B", "two # words"}, {"C", "x#y"}, {"D", ""}};
    BOOST_TEST((parse_dotenv("# note\nA=1 # one\nexport B = \"two # words\"\nC=x#y\nD=\nnot a line\n") == expected));
}

BOOST_AUTO_TEST_CASE(an_unset_variable_is_reported_unless_it_has_a_fallback) {
    Strings unset;
    BOOST_TEST(expand_variables("${REME_T1}/${REME_T2:-b}/${REME_T3}$x", {{"REME_T1", "${a}"}}, unset) == "${a}/b/$x");
    BOOST_TEST(unset == Strings{"REME_T3"});
}

BOOST_AUTO_TEST_SUITE_END()
