#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "base/observer.hpp"
#include "changes/draft.hpp"

namespace reme {

struct ForgetRequest {
    std::string session;         // this
    std::string matching;        // or whole words in a row, in any case
    bool confirmed = false;      // if not, nothing is written
    bool purge_history = false;  // the commits that have been shared too
    bool is_echo = false;        // of another machine's forgetting, whose time stands
};

// In the subject of such a forgetting's commit.
constexpr std::string_view echo_summary = "as on another machine";

struct Removal {
    enum class Kind : std::uint8_t { message, daily, digest, held, chat, study, document, copy };

    Kind kind;
    std::string path;
    std::size_t line = 0;  // 0 for a whole file or change
    std::string text;
};

struct ForgetReport {
    std::vector<Removal> removals;
    // Of files, and commit messages, in the history: those that are erased, and those that stay.
    std::size_t old_versions = 0;
    std::size_t versions_left = 0;
    Strings out_of_reach;

    bool is_empty() const { return removals.empty() && old_versions + versions_left == 0; }
};

// Takes it out of dialogs, daily notes, day indexes, the digest, held changes, the state, the index, the vectors,
// copies and the commits that nobody else has, and records hashes that keep it out. A run that is cut short is finished
// by asking again.
ForgetReport forget(const ForgetRequest& request, const DreamContext& context, const Observer& observer);

std::string format_report(const ForgetReport& report, const ForgetRequest& request);
std::vector<Value> report_records(const ForgetReport& report, const ForgetRequest& request);

}  // namespace reme
