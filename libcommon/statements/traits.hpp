#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/date.hpp"
#include "statements/bucket.hpp"

namespace reme {

enum class StatementKind : std::uint8_t { rule, preference, fact, decision, step };
constexpr std::array<std::string_view, 5> kind_names{"rule", "preference", "fact", "decision", "step"};

// Whose words a statement rests on: the user's, those of a named person in a conversation among people, the
// assistant's, or a document's.
enum class Voice : std::uint8_t { typed, person, assistant, brought_in };
constexpr std::array<std::string_view, 4> voice_names{"typed", "person", "assistant", "brought-in"};

// What is decided when a statement is written, and kept in its commit.
struct StatementTraits {
    std::optional<StatementKind> kind;  // this and the voice are absent from commits of ReMe 0.1.0
    std::optional<Voice> voice;
    std::optional<Date> last_day;
};

// For a statement whose writer named no kind, by its words and the folder of its note.
StatementKind kind_by_wording(std::string_view text, std::optional<Bucket> bucket);

// Only a rule or a preference lapses. `day` is that on which it was said.
std::optional<Date> last_day_of(std::string_view text, StatementKind kind, std::optional<Date> day);

}  // namespace reme
