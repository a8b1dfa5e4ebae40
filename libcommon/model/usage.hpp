#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "config/models.hpp"
#include "workspace/state.hpp"

namespace reme {

// A third of the budget is kept for dreaming.
enum class Purpose : std::uint8_t { dream, other };

struct Call {
    std::string task;
    std::string model;
    bool answered = false;
    std::int64_t input_tokens = 0;
    std::int64_t output_tokens = 0;
    bool estimated = false;  // from the bytes, since the back end did not count
};

struct Spent {
    std::int64_t calls = 0;
    std::int64_t tokens = 0;
};

// The calls of one day to one model for one task.
struct UsageRow {
    Date day;
    std::string task;
    std::string model;
    std::int64_t calls = 0;
    std::int64_t failures = 0;
    std::int64_t input_tokens = 0;
    std::int64_t output_tokens = 0;
    bool estimated = false;
};

// What this machine has asked of models for a workspace.
class Usage {
public:
    Usage(const State& state, const Clock& clock, Budget budget) : state_{state}, clock_{clock}, budget_{budget} {}

    // Counts a call before it is made, so that one that is killed, or several at once, cannot pass the budget. Throws
    // ModelUnavailable if there is no room for it.
    void reserve(Purpose purpose, std::int64_t tokens) const;

    // Logs the call, and puts what it took in the place of what was reserved.
    void settle(Purpose purpose, std::int64_t reserved, const Call& call) const;

    const Budget& budget() const { return budget_; }
    Spent spent_today() const;

    // Oldest first.
    std::vector<UsageRow> rows_since(Date first) const;

private:
    struct Today {
        Spent all;
        Spent others;  // on anything but dreaming
    };

    std::string today_file() const;
    Today read_today() const;
    void add(Today today, Purpose purpose, Spent more) const;

    State state_;
    const Clock& clock_;
    Budget budget_;
};

}  // namespace reme
