#include "dialog/capture.hpp"
#include "model/schema.hpp"
#include "support.hpp"

using namespace reme;

namespace {

// A message for each letter.
std::vector<Message> said(std::string_view letters) {
    std::vector<Message> messages;
    for (const char letter : letters) messages.push_back({.text = {letter}});
    return messages;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(dialog)

BOOST_AUTO_TEST_CASE(a_batch_repeats_the_dialog_whole_or_at_its_end) {
    BOOST_TEST(count_repeated(said("abcd"), said("bc")) == 2U);
    BOOST_TEST(count_repeated(said("abcd"), said("cdef")) == 2U);
    BOOST_TEST(count_repeated(said("abab"), said("ababx")) == 4U);
    BOOST_TEST(count_repeated(said("abcd"), said("bx")) == 0U);
    BOOST_TEST(count_repeated({}, said("a")) == 0U);
}

BOOST_AUTO_TEST_CASE(a_models_json_is_found_behind_reasoning_and_fences) {
    BOOST_TEST(to_json(*json_in_reply(without_reasoning("<think>{no}</think>Here:\n```json\n{\"a\": \"}\"}\n```"))) ==
               R"({"a":"}"})");
    BOOST_TEST(!json_in_reply("I cannot help with that."));
}

BOOST_AUTO_TEST_CASE(a_reply_is_held_to_its_schema) {
    const Value schema = parse_json(R"({"type": "object", "required": ["a", "b"], "properties":
        {"a": {"type": "array", "items": {"enum": ["x"]}}, "b": {"type": ["string", "null"]}}})",
                                    "schema");
    const auto problem = [&](const char* reply) {
        return schema_violation(parse_json(reply, "reply"), schema).value_or("");
    };
    BOOST_TEST(problem(R"({"a": ["x"]})") == "");
    BOOST_TEST(problem("{}") == "\"a\" is missing");
    BOOST_TEST(problem(R"({"a": ["x", "y"]})") == "\"a\"[1] must be one of x");
}

BOOST_AUTO_TEST_SUITE_END()
