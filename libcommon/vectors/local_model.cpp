#include "vectors/local_model.hpp"

#include <charconv>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"

namespace reme {
namespace {

constexpr std::string_view format_mark = "reme-embedding-model 1 ";

}  // namespace

std::string LocalModel::space() const { return fmt::format("{}{:016x}", local_space_prefix, checksum); }

std::string LocalModel::label() const {
    auto line = fmt::format("{}{:016x} {:.3f} {} {}", format_mark, checksum, unrelated,
                            knows_only_english ? "english" : "any", shorten(name, model_label_bytes / 2));
    line.resize(model_label_bytes - 1, ' ');
    return line + "\n";
}

std::string models_folder() {
    const auto chosen = variable("REME_MODELS");
    return chosen ? resolve_path(*chosen) : user_folder("XDG_DATA_HOME", ".local/share") + "/models";
}

std::string local_model_file() { return models_folder() + "/embedding.model"; }

LocalModel parse_model_label(std::string_view bytes) {
    if (bytes.size() < model_label_bytes || !bytes.starts_with(format_mark)) throw_damaged_model();
    const auto rest = bytes.substr(0, model_label_bytes).substr(format_mark.size());
    const auto fields = split(rest, ' ');
    const auto unrelated = fields.size() < 4 ? std::nullopt : parse_number(fields[1]);
    if (!unrelated || !(*unrelated < 1)) throw_damaged_model();
    LocalModel model{one_line(rest.substr(begin_in(rest, fields[3]))), 0, static_cast<float>(*unrelated),
                     fields[2] == "english"};
    std::from_chars(fields[0].data(), fields[0].data() + fields[0].size(), model.checksum, 16);
    return model;
}

std::optional<LocalModel> find_local_model() {
    const auto file = local_model_file();
    if (!exists(file)) return std::nullopt;
    return parse_model_label(MappedFile{file}.bytes());
}

void throw_damaged_model() {
    throw Error{"the embedding model {} is damaged; run reme-model fetch", local_model_file()};
}

}  // namespace reme
