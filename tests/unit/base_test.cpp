#include <random>

#include "base/clock.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/process.hpp"
#include "base/unicode.hpp"
#include "base/yaml.hpp"
#include "support.hpp"

using namespace reme;
using namespace std::string_literals;

BOOST_AUTO_TEST_SUITE(base)

BOOST_AUTO_TEST_CASE(a_line_range_is_inclusive_and_clamped) {
    BOOST_TEST(line_range("a\nb\nc\n", 2, 3) == "b\nc");
    BOOST_TEST(line_range("a\nb\nc", 1, 1) == "a");
    BOOST_TEST(line_range("a\nb\n", 2, 9) == "b");
    BOOST_TEST(line_range("a\n", 5, 9) == "");
}

BOOST_AUTO_TEST_CASE(splitting_by_size_loses_nothing_and_keeps_characters_whole) {
    const std::string text = "一二三四五六七八九十 some words follow here\nand another line";
    std::string joined;
    for (const auto piece : split_by_size(text, 10)) {
        BOOST_TEST((piece.size() <= 10 && is_valid_utf8(piece)));
        joined += piece;
    }
    BOOST_TEST(joined == text);
}

BOOST_AUTO_TEST_CASE(folding_drops_case_accents_and_width_but_not_the_marks_of_kana) {
    BOOST_TEST(fold("Cafe\u0301 ＣＡＦÉ Straße") == "cafe cafe strasse");
    BOOST_TEST(fold("か\u3099") == "が");
}

BOOST_AUTO_TEST_CASE(text_reads_the_same_however_it_was_saved) {
    for (const auto& bytes : {"é\nb\n"s, "\xef\xbb\xbf\xc3\xa9\r\nb\r\n"s, "\xe9\rb\r"s, "\xff\xfe\xe9\0\n\0b\0\n\0"s,
                              "\xfe\xff\0\xe9\0\n\0b\0\n"s})
        BOOST_TEST(decode_text(bytes) == "é\nb\n");
}

BOOST_AUTO_TEST_CASE(an_edit_keeps_the_bytes_of_the_other_lines) {
    BOOST_TEST(encode_like("é\nnew\nb\n", "\xef\xbb\xbf\xe9\r\nb\n") == "\xef\xbb\xbf\xe9\r\nnew\r\nb\n");
    BOOST_TEST(decode_text(encode_like("a\n😀\n",
                                       "\xff\xfe"
                                       "a\0\n\0"s)) == "a\n😀\n");
}

BOOST_AUTO_TEST_CASE(only_days_that_exist_are_dates) {
    BOOST_TEST(Date::require("2024-02-29").text() == "2024-02-29");
    BOOST_TEST(Date::require("2026-03-02").weekday_name() == "Monday");
    for (const char* text : {"2026-02-29", "2026-13-01", "2026-3-2", "2026-03-02T", ""}) BOOST_TEST(!Date::parse(text));
}

BOOST_AUTO_TEST_CASE(a_time_with_an_offset_falls_on_the_day_of_the_configured_zone) {
    const Clock clock{"Asia/Shanghai"};
    BOOST_TEST(clock.day_of(*clock.parse("2026-03-01T20:00:00Z")).text() == "2026-03-02");
    BOOST_TEST(clock.text(*clock.parse("2026-03-01 20:00")) == "2026-03-01T20:00:00+08:00");
    BOOST_TEST(clock.parse("1772395200000")->seconds == 1772395200);
}

BOOST_AUTO_TEST_CASE(a_json_error_names_the_line_and_not_the_text) {
    const auto message = error_from([] { parse_json_records("{\"a\": 1}\n\n{\"key\": hunter2}\n", "chat.jsonl"); });
    BOOST_TEST(message.starts_with("chat.jsonl:3: not valid JSON"));
    BOOST_TEST(!contains(message, "hunter2"));
}

BOOST_AUTO_TEST_CASE(endless_nesting_and_aliases_are_refused) {
    BOOST_TEST(contains(error_from([] { parse_json(std::string(5000, '['), "x"); }), "nested"));
    BOOST_TEST(contains(error_from([] { parse_yaml(std::string(400, '[') + std::string(400, ']'), "x"); }), "nested"));
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    for (int i = 1; i < 12; ++i)
        bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    BOOST_TEST(contains(error_from([&] { parse_yaml(bomb, "x"); }), "aliases"));
}

BOOST_AUTO_TEST_CASE(yaml_merges_give_way_to_a_maps_own_keys) {
    const Value value = parse_yaml("base: &b {x: 1, y: 2}\nown: {y: 3, <<: *b, z: 007, v: 1.10}\n", "x")["own"];
    BOOST_TEST(to_yaml(value) == R"({"y": 3, z: "007", v: 1.10, x: 1})");
}

BOOST_AUTO_TEST_CASE(any_string_survives_being_written_as_yaml) {
    const Strings pieces{"true", "007", "null", "~",      ": ", " #", "[[a.md]]", "\"", "\\", "\n",        "\t",
                         "- ",   "é",   "中",   "\u2028", " ",  "a",  ",",        "*",  "&",  "2026-03-02"};
    std::mt19937 random{7};
    for (int round = 0; round < 500; ++round) {
        std::string text;
        for (auto count = random() % 4 + 1; count > 0; --count) text += pieces[random() % pieces.size()];
        const Value read = parse_yaml(fmt::format("k: {}\nl: {}\n", to_yaml(text), to_yaml(Strings{text})), "x");
        BOOST_TEST((read["k"].is_string() && read["k"].text() == text), text);
        BOOST_TEST(read["l"].texts() == Strings{text});
    }
}

BOOST_FIXTURE_TEST_CASE(an_append_first_ends_a_line_that_was_cut_short, Scratch) {
    write("log", "whole\ncut sho");
    append_lines(workspace.file("log"), "next\n");
    BOOST_TEST(read_file(workspace.file("log")) == "whole\ncut sho\nnext\n");
}

BOOST_AUTO_TEST_CASE(a_process_gets_more_input_than_a_pipe_holds) {
    const std::string input(1 << 20, 'x');
    BOOST_TEST((run_process({"cat"}, input, 60).output == input));
    BOOST_TEST(run_process({"sh", "-c", "exit 3"}, input, 60).status == 3);
    BOOST_TEST(run_process({"sh", "-c", "sleep 60 & sleep 60"}, "", 0.05).timed_out);
}

BOOST_AUTO_TEST_SUITE_END()
