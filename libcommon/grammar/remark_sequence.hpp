#pragma once
#include <optional>
#include <vector>

#include "grammar/remarks.hpp"

namespace reme {

// Settles what only the course of a conversation shows: which attempt a verdict is about, which sentence gave the
// cause, what the trouble was, and whether it is being worked on at all.
class RemarkSequence {
public:
    explicit RemarkSequence(const std::vector<Turn>& turns) : turns_{turns}, details_(turns.size()) {}

    // In the order in which they were said.
    void add(std::size_t turn, Parsed sentence, bool in_list);

    // Whether a word of approval in this turn would be a verdict on something that the assistant has just done.
    bool awaits_verdict(std::size_t turn) const;

    std::vector<Remark> finish() &&;

private:
    std::optional<Remark::Kind> kind_in_context(std::size_t turn, const Parsed& sentence, bool in_list) const;
    std::optional<std::size_t> open_attempt(std::size_t turn) const;
    bool is_troubled() const;  // something is wrong and not yet fixed
    void judge_attempt(std::size_t turn, Remark::Kind outcome);
    void find_unstated_problem();

    const std::vector<Turn>& turns_;
    std::vector<Remark> remarks_;
    std::vector<std::size_t> details_;  // kept from each turn
};

}  // namespace reme
