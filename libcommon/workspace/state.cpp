#include "workspace/state.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"

namespace reme {
namespace {

constexpr int state_format = 1;

}  // namespace

State::State(const Workspace& workspace) : workspace_{&workspace} {
    const auto file = shared_file("format");
    const auto text = read_file_if_any(file);
    if (text) require_known_format(*text, file);
}

void require_known_format(const std::string& text, const std::string& place) {
    const auto format = parse_integer(trim(decode_text(text)));
    if (!format) throw Error{"{}: should hold the number of the state's format, such as {}", place, state_format};
    if (*format > state_format)
        throw Error{"this workspace is in format {}, and this ReMe reads up to {}; upgrade ReMe", *format,
                    state_format};
}

void State::prepare() const {
    if (!exists(shared_file("format"))) write_file(shared_file("format"), fmt::format("{}\n", state_format));
    make_ignored_folder(shared_file("local"));
}

std::string State::shared_file(std::string_view name) const { return workspace_->file(fmt::format(".state/{}", name)); }

std::string State::local_file(std::string_view name) const { return shared_file(fmt::format("local/{}", name)); }

std::string State::machine() const {
    const auto file = local_file("machine");
    std::string name{trim(read_file_if_any(file).value_or(""))};
    if (name.empty() || !std::all_of(name.begin(), name.end(), is_alnum)) {
        name = random_id();
        write_file(file, name + "\n");
    }
    return name;
}

Lock State::share(std::string_view name) const {
    prepare();
    return Lock::shared(local_file(fmt::format("locks/{}", name)));
}

Lock State::lock(std::string_view name) const {
    prepare();
    return Lock{local_file(fmt::format("locks/{}", name))};
}

}  // namespace reme
