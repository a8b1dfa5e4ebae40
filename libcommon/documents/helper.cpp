#include "documents/helper.hpp"

#include "base/path.hpp"
#include "base/process.hpp"

namespace reme {
namespace {

constexpr double helper_seconds = 120;
constexpr int helper_megabytes = 2048;

std::string_view package_of(std::string_view program) {
    if (program.starts_with("pdf")) return "poppler-utils";
    return program == "tesseract" ? "tesseract-ocr" : program;
}

}  // namespace

std::string run_helper(std::string_view kind, const Strings& command, std::string_view input) {
    const auto& program = command.front();
    if (!can_run(program))
        throw Lacking{"reading {} takes {}; install {}, as with: sudo apt install {}", kind, program,
                      package_of(program), package_of(program)};
    Strings capped{"/bin/sh", "-c", fmt::format(R"(ulimit -d {}; exec "$@")", helper_megabytes * 1024), "sh"};
    capped.insert(capped.end(), command.begin(), command.end());
    // Tesseract's threads only wait for each other.
    ProcessResult result = run_process(capped, input, helper_seconds, {{}, {"OMP_THREAD_LIMIT=1", "PYTHONUTF8=1"}});
    if (result.timed_out) throw Error{"{} did not end within {} s", program, helper_seconds};
    if (const auto lines = split_lines(trim(result.errors)); result.status != 0)
        throw Error{"it is not {} that {} can read{}", kind, program,
                    lines.empty() ? "" : ": " + shorten(lines.back(), 120)};
    return std::move(result.output);
}

// Office puts a file with a password into another kind of container than a zip.
void require_unlocked(std::string_view bytes) {
    if (bytes.starts_with("\xd0\xcf\x11\xe0"))
        throw Error{"it has a password, or is in the format of Office 97; save it again without one"};
}

}  // namespace reme
