#include "grammar/claim.hpp"

#include "statements/paraphrase.hpp"
#include "support.hpp"
#include "text/deadline.hpp"
#include "text/tokens.hpp"

using namespace reme;

namespace {

struct Pair {
    const char* old;
    const char* now;
};

constexpr Pair changes[] = {
    {"Staging listens on port 8080.", "Staging moved to port 8443."},
    {"Staging listens on port 8080.", "Staging listens on port 8443."},
    {"I live in Lyon.", "I moved to Ghent last week."},
    {"Maya works at Initech.", "Maya now works at Globex."},
    {"The standup is at 9:30.", "We moved the standup to 10:00."},
    {"I prefer tabs to spaces.", "I now prefer spaces instead of tabs."},
    {"I prefer tea over coffee.", "Actually I prefer coffee now."},
    {"My favourite film is Alien.", "My favourite film is now Dune."},
    {"Checkout has a timeout of 30 seconds.", "Checkout now has a timeout of 5 seconds."},
    {"The audit starts on Monday.", "The audit slipped to Friday."},
    {"I work at Acme.", "I left Acme and joined Globex."},
    {"We decided to use Postgres for billing.", "We switched billing from Postgres to MySQL."},
    {"I'm vegetarian.", "I'm no longer vegetarian."},
    {"测试环境的端口是 8080。", "测试环境的端口改成 8443 了。"},
    {"The Kestrel dashboard runs on port 7410.",
     "The Kestrel dashboard no longer runs on port 7410, it now runs on port 7555"},
    {"Noor works on the Atlas project.", "Noor was reassigned from Atlas to the Borealis project."},
    {"I love Thai food.", "I hate Thai food."},
    {"Always sign commit messages as Helper.", "Never sign commit messages."},
    {"Always sign commit messages as Helper.", "Stop signing commit messages."},
    {"I prefer tabs for indentation.", "I prefer spaces for indentation."},
    {"Always add a changelog entry to every pull request.",
     "You no longer need to add a changelog entry to pull requests."},
    {"Staging moved to port 8443.", "Staging listens on port 8080."},
    {"Skarvholm's harvest guidance for 2026 is 178,000 tonnes.",
     "Skarvholm's harvest guidance for 2026 is now 165,000 tonnes."},
    {"A seat hold in Ferrybook lasts 10 minutes.", "A seat hold in Ferrybook now lasts 20 minutes."},
    {"My pottery class is on Saturday mornings at Kilnhouse Studio.",
     "My pottery class is now on Wednesday evenings at Kilnhouse Studio."},
    {"The rent is 900 euros, and the lease ends in April.", "The lease now ends in June."},
    {"Going forward, I'd like you to start attribute names with 'xt_'.",
     "From now on, I'd like you to start all attribute names with 'i_'."},
    {"I like jazz.", "I used to like jazz, but it bores me these days."},
    {"I don't eat fish.", "I eat fish."},
    {"Never push directly to main.", "You can push directly to main."},
    {"Dana owns the forecast.", "Omar now owns the forecast."},
    {"Our CTO is Miriam.", "Anton replaced Miriam as CTO."},
    {"The launch date is March 14.", "The launch date is April 2."},
    {"Sessions expire after 30 minutes.", "Sessions now expire after two hours."},
    {"I manage Python environments with conda.", "I uninstalled conda."},
    {"Leila is on the growth team.", "Leila moved to the billing team."},
    {"我住在杭州。", "我搬到苏州了。"},
    {"我喜欢吃辣。", "我不喜欢吃辣。"}};

constexpr Pair both_true[] = {
    {"Staging listens on port 8080.", "Staging now has 3 replicas."},
    {"Acme sold 400 boats in 2024.", "Acme now sells 500 boats a year."},
    {"Acme's revenue for 2024 is 4 million.", "Acme's revenue for 2025 is 5 million."},
    {"I live in Lyon.", "I now work at Globex."},
    {"Maya has 2 cats.", "Maya now has 3 dogs."},
    {"I am allergic to peanuts.", "My son is no longer allergic to peanuts."},
    {"My daughter is 5 years old.", "My son is now 9 years old."},
    {"My sister Anna lives in Paris.", "I moved to Munich."},
    {"我妹妹住在上海。", "我搬到深圳了。"},
    {"I live in Berlin.", "I moved the meeting to Zoom."},
    {"Staging listens on port 8080.", "Staging has not moved to port 8443."},
    {"Staging listens on port 8080.", "Staging also listens on port 9090."},
    {"Staging listens on port 8080.", "Staging Redis now listens on port 6379."},
    {"The staging database is on port 5432.", "The production database is now on port 5433."},
    {"Always use pnpm in this repo.", "I moved to Lisbon last week."},
    {"Always use pnpm in this repo.", "From now on use Ruff for linting."},
    {"I prefer Python for scripts.", "My favourite film is now Dune."},
    {"My favourite band is Radiohead.", "I now prefer Android."},
    {"I live in Porto.", "I moved to Python 3.12."},
    {"The team standup is at 9:30.", "The team retro moved to 15:00."},
    {"Checkout has a timeout of 30 seconds.", "Checkout now has a retry delay of 5 seconds."},
    {"The helpdesk is based in Cork.", "The helpdesk switched from Zendesk to Intercom."},
    {"I like Rust.", "I like Go."},
    {"I work at Lumen Labs.", "I joined Toastmasters."},
    {"Tom uses Figma.", "Tom now uses Slack."},
    {"Our tracker is Linear.", "Our tracker is Maya's problem now."},
    {"The team meets weekly.", "The team discussed meeting daily instead of weekly."},
    {"Going forward, I'd like you to start attribute names with 'xt_'.",
     "From now on, I'd like you to end all attribute names with '_i'."},
    {"Always use tabs.", "Never use tabs in YAML files."},
    {"Never use tabs in YAML files.", "Always use tabs."},
    {"I love Thai food.", "I hate Thai food when it is too sweet."},
    {"Always commit before pushing.", "Never commit after pushing."},
    {"Never use `eval`.", "Never use `exec`."},
    {"We support Python 3.11.", "We support Python 3.12."},
    {"I swim on Mondays.", "I swim on Fridays."},
    {"I live in Lyon.", "I live in France."},
    {"I live in Lyon.", "I flew from Lyon to Oslo."},
    {"I like Berlin.", "I moved from Berlin to Paris."},
    {"I live with Anna in Paris.", "Anna moved to Rome."},
    {"We use Postgres for analytics.", "We switched billing from Postgres to MySQL."},
    {"I run a bakery.", "I stopped running."},
    {"I prefer paper books.", "Suppose I switched from paper books to a Kindle."},
    {"Staging listens on port 8080.", "Staging will move to port 8443."},
    {"Staging listens on port 8080.", "Does staging listen on port 8443?"},
    {"Staging listens on port 9090 for metrics.", "Staging moved to port 8443."},
    {"Staging listens on port 8080 and has no backups.", "Staging moved to port 8443."},
    {"I get 25 days of annual leave.", "I have 11 days of annual leave left now."},
    {"When you write function arguments, end variable names with '_i'.",
     "From now on, end all variable names with '_v'."},
    {"The panel tracks the id and passes it down.", "The address is known but never passed to the panel."},
    {"我不吃葱。", "我吃辣。"}};

}  // namespace

BOOST_AUTO_TEST_SUITE(claim)

BOOST_AUTO_TEST_CASE(a_new_value_a_value_named_as_past_or_a_plain_opposite_replaces) {
    for (const auto& [old, now] : changes) BOOST_TEST(Claim{now}.replaces(Claim{old}).has_value(), now);
}

BOOST_AUTO_TEST_CASE(a_like_fact_an_exception_or_a_doubt_replaces_nothing) {
    for (const auto& [old, now] : both_true) BOOST_TEST(!Claim{now}.replaces(Claim{old}), now);
}

BOOST_AUTO_TEST_CASE(no_statement_replaces_itself) {
    for (const auto& [old, now] : changes)
        for (const char* text : {old, now}) BOOST_TEST(!Claim{text}.replaces(Claim{text}), text);
}

BOOST_AUTO_TEST_CASE(a_pronoun_stands_for_the_topic) {
    const Claim old{"Kestrel runs on port 7410."};
    BOOST_TEST(Claim("It now runs on port 7555.", "Kestrel").replaces(old).has_value());
    BOOST_TEST(!Claim("It now runs on port 7555.", "Heron").replaces(old));
    BOOST_TEST(!Claim{"It now runs on port 7555."}.replaces(old));
}

BOOST_AUTO_TEST_CASE(what_a_correction_does_not_touch_is_left_standing) {
    const Claim now{"The lease now ends in June."};
    BOOST_TEST(join(now.replaces(Claim{"The rent is 900 euros, and the lease ends in April."}).value(), "|") ==
               "The rent is 900 euros");
    BOOST_TEST(join(now.replaces(Claim{"The lease ends in April. Dana has the key."}).value(), "|") ==
               "Dana has the key.");
}

BOOST_AUTO_TEST_CASE(the_order_of_a_choice_matters_to_whether_it_is_repeated) {
    BOOST_TEST(Claim{"I really prefer tabs over spaces!"}.repeats(Claim{"I prefer tabs over spaces."}));
    BOOST_TEST(!Claim{"I prefer spaces over tabs."}.repeats(Claim{"I prefer tabs over spaces."}));
}

BOOST_AUTO_TEST_CASE(a_rule_may_have_a_last_day) {
    const Date tuesday = Date::require("2026-03-03");
    for (const auto& [text, last] : std::initializer_list<std::pair<const char*, const char*>>{
             {"Never merge to main until Friday.", "2026-03-06"},
             {"Always use tabs, just for today.", "2026-03-03"},
             {"Answer in French for the rest of the week.", "2026-03-08"},
             {"Never deploy this week.", "2026-03-08"},
             {"Skip the slow tests for the next two days.", "2026-03-05"},
             {"No releases until 2026-04-01.", "2026-04-01"},
             {"周五之前不要合并到主分支。", "2026-03-06"},
             {"今天一律用英文回答。", "2026-03-03"},
             {"Never deploy on Friday.", ""},
             {"Only deploy on Tuesday.", ""},
             {"Never merge until the tests pass.", ""},
             {"Always wait until Friday to deploy.", ""},
             {"From today always use tabs.", ""},
             {"Always use UTC for the May release.", ""},
             {"I prefer tea, as I learnt today.", ""},
             {"从今天起一律用英文回答。", ""}})
        BOOST_TEST(text_of(last_day_in(text, tuesday)) == last, text);
}

BOOST_AUTO_TEST_CASE(a_paraphrase_has_the_statements_values) {
    const KeyTerms port{"Staging listens on port 8080."};
    BOOST_TEST(port.are_in(terms_of("According to my notes, staging is on port 8080.")));
    for (const char* other :
         {"Staging listens on port 8443.", "Production listens on port 8080.", "Staging does not listen on port 8080."})
        BOOST_TEST(!port.are_in(terms_of(other)), other);
    BOOST_TEST(KeyTerms{"用户住在杭州。"}.are_in(terms_of("我住在杭州")));
}

BOOST_AUTO_TEST_SUITE_END()
