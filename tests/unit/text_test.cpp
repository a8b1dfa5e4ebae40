#include "secrets/redaction.hpp"
#include "support.hpp"
#include "text/dates.hpp"
#include "text/figures.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"

using namespace reme;

namespace {

std::string terms(std::string_view text) { return join(terms_of(text), " "); }

// As said on Monday 2026-03-02.
std::string periods(std::string_view text) {
    Strings found;
    for (const auto& [first, last] : periods_in(text, Date::require("2026-03-02")))
        found.push_back(first == last ? first.text() : first.text() + ".." + last.text());
    return join(found, " ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text_and_words)

BOOST_AUTO_TEST_CASE(words_are_folded_and_stemmed) {
    BOOST_TEST(terms("Zoë's CAFÉS bought running") == "zoe cafe buy run");
}

BOOST_AUTO_TEST_CASE(identifiers_are_terms_whole_and_in_parts) {
    BOOST_TEST(terms("--max-old") == "max-old max old");
    BOOST_TEST(terms("maxOld HTTPServer") == "maxold max old httpserver http server");
    BOOST_TEST(terms("src/app.ts") == "src/app.ts app.ts src app ts");
    BOOST_TEST(terms("C++, C# and R 1.0.21 12,500.") == "c++ c# and r 1.0.21 1 0 21 12500");
}

BOOST_AUTO_TEST_CASE(unspaced_scripts_give_characters_and_pairs) {
    BOOST_TEST(terms("用redis缓存。好") == "用 redi 缓 存 缓存 好");
}

BOOST_AUTO_TEST_CASE(secrets_are_redacted_once_and_for_all) {
    const std::string key = std::string{"sk-"} + "abcdefghijklmnop0123";
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"use " + key + " now", "use [REDACTED] now"},
             {"postgres://app:p@ss@db/x", "postgres://app:[REDACTED]@db/x"},
             {"DB_PASSWORD=swordfish", "DB_PASSWORD=[REDACTED]"},
             {R"({"api_key": "a1b2c3d4"})", R"({"api_key": "[REDACTED]"})"},
             {"The password for staging is hunter2.", "The password for staging is [REDACTED]."},
             {"数据库密码是abc12345，别外传", "数据库密码是[REDACTED]，别外传"},
             {"数据库密码是：Tr0ub4dor3", "数据库密码是：[REDACTED]"},
             {"密码改成了abc12345", "密码改成了[REDACTED]"},
             {"Wifi **Password:** Tr0ub4dor4", "Wifi **Password:** [REDACTED]"},
             {"I changed the password to Tr0ub4dor5", "I changed the password to [REDACTED]"},
             {"Uid=sa;Pwd=abc;", "Uid=sa;Pwd=[REDACTED];"},
             {"DB_PASSWORD=abc123&xyz;789", "DB_PASSWORD=[REDACTED]"},
             {R"({\"password\": \"abc\"})", R"({\"password\": \"[REDACTED]\"})"},
             {"<password>abc</password>", "<password>[REDACTED]</password>"},
             {"Authorization: Bearer abc.def.ghi", "Authorization: Bearer [REDACTED]"},
             {"a <private>b\nc</private> d <private>e", "a [REDACTED] d [REDACTED]"},
             {"a <private>b <private>c</private> d</private> e", "a [REDACTED] e"},
             {"a <private>b <private>c</private> d", "a [REDACTED]"},
             {"a <Private >b</private > c <private>d</private>.", "a [REDACTED] c [REDACTED]."},
             {"-----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY-----", "[REDACTED]"}}) {
        BOOST_TEST(redact(text) == expected);
        BOOST_TEST(redact(expected) == expected);
    }
}

BOOST_AUTO_TEST_CASE(hashes_and_code_that_only_names_a_secret_pass) {
    for (const char* text :
         {"commit 3fa9c1d277ab01ee3fa9c1d277ab01ee3fa9c1d2", "id 123e4567-e89b-12d3-a456-426614174000",
          "token = get_token()", "API_KEY=${API_KEY}", "password: str", "connect(password=password)", "max_tokens=4096",
          "MAX_TOKEN=4096", "first_pass=complete", "The password is case-sensitive.", "The token is base64 encoded.",
          "Use the --password flag", "密码：bcrypt 加密存储", "http://localhost:3000?email=bob@example.com",
          "Doxygen skips the <private> section.", "password=\\<secret>", "The password is required.",
          "the token is stored in Redis", "task-management-system-for-teams"})
        BOOST_TEST(redact(text) == text);
}

BOOST_AUTO_TEST_CASE(relative_times_become_periods) {
    BOOST_TEST(periods("yesterday") == "2026-03-01");
    BOOST_TEST(periods("two weeks ago") == "2026-02-16..2026-02-22");
    BOOST_TEST(periods("last Friday") == "2026-02-27");
    BOOST_TEST(periods("in May 2023") == "2023-05-01..2023-05-31");
    BOOST_TEST(periods("on 9 March, 2024") == "2024-03-09");
    BOOST_TEST(periods("上个月") == "2026-02-01..2026-02-28");
    BOOST_TEST(periods("you may go for two days") == "");
}

BOOST_AUTO_TEST_CASE(a_figure_has_one_spelling_and_list_numbers_are_none) {
    BOOST_TEST(figures_in("1. Pay 12,500 at 14.50 on 2026-03-02\n2. Use 1.0.21") ==
               (Strings{"12500", "14.5", "2026-03-02", "1.0.21"}));
}

BOOST_AUTO_TEST_CASE(a_text_vouches_for_spelt_numbers_and_the_days_that_it_means) {
    KnownFigures known;
    known.add("Yesterday twenty-five of two hundred and six paid 1.5 million, 八千元 and 两百万.",
              Date::require("2026-03-02"));
    for (const char* figure : {"25", "206", "1500000", "8000", "2000000", "2026-03-01", "2026"})
        BOOST_TEST(known.contains(figure), figure);
    for (const char* figure : {"26", "2026-02-27"}) BOOST_TEST(!known.contains(figure), figure);
}

BOOST_AUTO_TEST_CASE(sentences_leave_out_code_and_survive_abbreviations) {
    Strings texts;
    for (const auto& sentence :
         split_sentences("Dr. Ode set **v1.2** up. Run this:\n```sh\nmake all\n```\n```\na\nb\n```\n| x |\n好了。走吧"))
        texts.push_back(sentence.text);
    BOOST_TEST(join(texts, "|") == "Dr. Ode set v1.2 up.|Run this: `make all`|好了。|走吧");
}

BOOST_AUTO_TEST_SUITE_END()
