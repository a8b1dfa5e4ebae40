#include "cli/output.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

using namespace std::chrono_literals;

auto next_progress = std::chrono::steady_clock::now() + 1s;
std::atomic<bool> progress_shown = false;

void put(std::string_view text, std::FILE* stream) {
    if (progress_shown.exchange(false)) std::fputs("\r\033[K", stderr);
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
}

}  // namespace

void print(std::string_view text) {
    static const bool terminal = isatty(STDOUT_FILENO) != 0;
    put(terminal ? printable(text) : text, stdout);
}

void print_styled(std::string_view text) { put(text, stdout); }

bool wants_colour() { return isatty(STDOUT_FILENO) != 0 && !variable("NO_COLOR") && variable("TERM") != "dumb"; }

void print_record(const Value& record) { print(to_json(record) + "\n"); }

void finish_output() {
    put({}, stdout);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw_errno("write", "the output");
}

void complain(std::string_view tool, std::string_view message) {
    std::fflush(stdout);
    put(fmt::format("{}: {}\n", tool, printable(one_line(message))), stderr);
}

std::string no_note_at(std::string_view path) { return fmt::format("there is no note at '{}'", path); }

void show_progress(std::string_view message) {
    static const bool terminal = isatty(STDERR_FILENO) != 0;
    const auto now = std::chrono::steady_clock::now();
    if (!terminal || now < next_progress) return;
    next_progress = now + 100ms;
    put(printable(shorten(message, 70)), stderr);
    progress_shown = true;
}

}  // namespace reme
