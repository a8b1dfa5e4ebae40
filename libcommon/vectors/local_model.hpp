#pragma once
#include <cstdint>
#include <optional>
#include <string>

// The embedding model that `reme-model fetch` keeps is one file. It begins with a line, padded with spaces, that gives
// its format, the checksum of the rest, the cosine of unrelated texts, "english" or "any", and its name. A search
// reads only that line.

namespace reme {

constexpr std::size_t model_label_bytes = 1024;

struct LocalModel {
    std::string name;
    std::uint64_t checksum = 0;
    float unrelated = 0;
    bool knows_only_english = false;

    std::string space() const;
    std::string label() const;
};

constexpr std::string_view local_space_prefix = "local";
inline bool is_local_space(std::string_view space) { return space.starts_with(local_space_prefix); }

// $REME_MODELS, or `models` in the user's data folder.
std::string models_folder();
std::string local_model_file();

// Throws if the bytes do not begin with a label.
LocalModel parse_model_label(std::string_view bytes);

// Nothing if none has been fetched. Throws if the file is not a model.
std::optional<LocalModel> find_local_model();

[[noreturn]] void throw_damaged_model();

}  // namespace reme
