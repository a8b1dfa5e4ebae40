#include "base/cron.hpp"

#include "support.hpp"

using namespace reme;

namespace {

// The local times at which it runs, from `start` for so many hours.
std::string runs(const std::string& expression, const std::string& zone, const std::string& start, int hours) {
    const Clock clock{zone};
    const Cron cron{expression};
    const std::int64_t first = clock.parse(start).value().seconds;
    std::string times;
    for (std::int64_t minute = 0; minute < std::int64_t{60} * hours; ++minute)
        if (const Instant at{first + 60 * minute}; cron.is_due(at, clock)) times += clock.text(at).substr(5) + " ";
    return times;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cron)

BOOST_AUTO_TEST_CASE(it_runs_by_the_zone) {
    BOOST_TEST(runs("0 23 * * *", "Asia/Shanghai", "2026-03-02T00:00:00Z", 24) == "03-02T23:00:00+08:00 ");
    BOOST_TEST(runs("@daily", "Asia/Kathmandu", "2026-03-02T00:00:00Z", 24) == "03-03T00:00:00+05:45 ");
}

BOOST_AUTO_TEST_CASE(a_skipped_time_runs_right_after_the_jump) {
    BOOST_TEST(runs("30 2 * * *", "Europe/Berlin", "2026-03-29T00:00:00", 30) ==
               "03-29T03:00:00+02:00 03-30T02:30:00+02:00 ");
    BOOST_TEST(runs("0 0 * * *", "America/Santiago", "2026-09-05T12:00:00", 24) == "09-06T01:00:00-03:00 ");
}

BOOST_AUTO_TEST_CASE(a_repeated_time_runs_once) {
    BOOST_TEST(runs("30 2 * * *", "Europe/Berlin", "2026-10-25T00:00:00", 24) == "10-25T02:30:00+02:00 ");
    BOOST_TEST(runs("45 1 * * *", "Australia/Lord_Howe", "2026-04-05T00:00:00", 24) == "04-05T01:45:00+11:00 ");
}

BOOST_AUTO_TEST_CASE(an_hourly_job_goes_by_real_time) {
    BOOST_TEST(runs("30 * * * *", "Europe/Berlin", "2026-10-25T01:00:00", 3) ==
               "10-25T01:30:00+02:00 10-25T02:30:00+02:00 10-25T02:30:00+01:00 ");
}

BOOST_AUTO_TEST_CASE(fields_take_names_ranges_steps_and_lists) {
    BOOST_TEST(runs("10-40/15,59 9 * MAR mon", "Asia/Tokyo", "2026-03-01T00:00:00", 72) ==
               "03-02T09:10:00+09:00 03-02T09:25:00+09:00 03-02T09:40:00+09:00 03-02T09:59:00+09:00 ");
}

BOOST_AUTO_TEST_CASE(either_kind_of_day_is_enough_when_both_are_given) {
    BOOST_TEST(runs("0 0 3 * 7", "Asia/Tokyo", "2026-03-01T00:00:00", 96) ==
               "03-01T00:00:00+09:00 03-03T00:00:00+09:00 ");
}

BOOST_AUTO_TEST_CASE(a_bad_expression_is_refused) {
    for (const char* bad :
         {"", "* * * *", "60 * * * *", "* 24 * * *", "* * 0 * *", "*/0 * * * *", "* * * * someday", "@never"})
        BOOST_CHECK_THROW(Cron{bad}, Error);
}

BOOST_AUTO_TEST_SUITE_END()
