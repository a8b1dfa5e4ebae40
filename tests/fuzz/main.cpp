#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "base/error.hpp"
#include "base/path.hpp"
#include "targets.hpp"

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "does not hold: %s\n", what);
    std::abort();
}

namespace {

// The one that FUZZ_TARGET names. With none, their names are printed.
FuzzTarget chosen_target() {
    const auto wanted = reme::variable("FUZZ_TARGET");
    for (const auto group : {text_targets, format_targets}) {
        for (const auto& target : group()) {
            if (target.name == wanted) return target;
            if (!wanted) std::puts(std::string{target.name}.c_str());
        }
    }
    std::fflush(stdout);
    std::_Exit(wanted ? 2 : 0);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const FuzzTarget target = chosen_target();
    try {
        target.run({reinterpret_cast<const char*>(data), size});
    } catch (const reme::Error&) {
        return 0;
    }
    return 0;
}
