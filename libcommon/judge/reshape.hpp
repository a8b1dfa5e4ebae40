#pragma once
#include <optional>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "model/model.hpp"

// MOVE changes that keep each note to one subject, and each subject to one note. The draft takes them into account.

namespace reme {

// A note with more than this of dreamt text is split, and no more than this of it is shown to a model.
constexpr std::size_t outgrown_bytes = 8000;

// Empties one note into another, or proposes that for review where their names and the evidence leave doubt. Nothing if
// it has been proposed before, or either note does not allow it.
std::optional<Change> merge_notes(const std::string& from, const std::string& into, const std::string& engine,
                                  Draft& draft, const std::vector<Evidence>& evidence = {});

// With another note of the same name. Without a model, also with that of the one person who has this first name.
std::optional<Change> merge_namesake(const std::string& path, const std::string& engine, Draft& draft);

// An id for splitting the note at about its present size, to mark as done; empty if the note is small enough.
std::string split_mark(const std::string& path, Draft& draft);

// By the model's judgement, or with none by sections and recurring topics. Lines that a person wrote stay.
std::vector<Change> split_note(const std::string& path, Model* model, Draft& draft);

}  // namespace reme
