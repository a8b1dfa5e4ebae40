#include "base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>

#include <sys/resource.h>
#include <mutex>
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/stop.hpp"

// POSIX has no header declare it.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace reme {
namespace {

constexpr std::size_t max_output_bytes = 64 << 20;

// The child has a process group of its own, so the terminal's Ctrl-C does not reach it unless we pass it on.
class SignalScope {
public:
    explicit SignalScope(pid_t child) {
        child_group = child;
        for (auto& [number, before] : saved_) {
            before = std::signal(number, number == SIGPIPE ? SIG_IGN : end_child);
            if (before != SIG_DFL) std::signal(number, before);
        }
    }
    SignalScope(const SignalScope&) = delete;
    SignalScope& operator=(const SignalScope&) = delete;
    ~SignalScope() {
        for (const auto& [number, before] : saved_) std::signal(number, before);
    }

private:
    static void end_child(int number) {
        kill(-child_group, SIGKILL);
        std::signal(number, SIG_DFL);
        std::raise(number);
    }

    static inline std::atomic<pid_t> child_group;
    std::pair<int, void (*)(int)> saved_[4] = {{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}, {SIGPIPE, {}}};
};

std::vector<char*> pointers_to(const Strings& texts) {
    std::vector<char*> pointers;
    for (const auto& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

Strings environment_with(const Strings& variables) {
    Strings all = variables;
    for (char** own = environ; *own != nullptr; ++own) {
        const std::string_view name{*own, std::string_view{*own}.find('=') + 1};
        if (std::none_of(variables.begin(), variables.end(), [&](const auto& set) { return set.starts_with(name); }))
            all.emplace_back(*own);
    }
    return all;
}

struct Streams {
    int in = -1;
    int out = -1;
    int errors = -1;
};

enum class Detached : std::uint8_t { no, yes };

pid_t spawn(const Strings& command, const ProcessPlace& place, const Streams& streams, Detached detached) {
    const auto arguments = pointers_to(command);
    const Strings variables = place.inherits ? environment_with(place.variables) : place.variables;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!place.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, place.folder.c_str());
    posix_spawn_file_actions_adddup2(&actions, streams.in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.errors, STDERR_FILENO);
    const int closing = detached == Detached::yes ? close_other_descriptors(actions) : 0;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    sigset_t ignored = none;
    sigaddset(&ignored, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    const int group = detached == Detached::yes ? POSIX_SPAWN_SETSID : place.keeps_terminal ? 0 : POSIX_SPAWN_SETPGROUP;
    posix_spawnattr_setflags(&attributes,
                             static_cast<short>(group | closing | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF));
    pid_t child = 0;
    const int failure =
        posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), pointers_to(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    if (failure != 0) throw_errno("run", command.front());
    return child;
}

// Takes what the non-blocking pipe holds, and closes it at its end.
void drain(Descriptor& pipe, std::string& text) {
    char buffer[65536];
    while (pipe) {
        const auto count = read(pipe.get(), buffer, sizeof buffer);
        if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
        if (count > 0) text.append(buffer, static_cast<std::size_t>(count));
        if (count <= 0 || text.size() > max_output_bytes) pipe = Descriptor{};
    }
}

void feed(Descriptor& pipe, std::string_view& input) {
    if (!pipe) return;
    const auto count = write(pipe.get(), input.data(), input.size());
    if (count > 0) input.remove_prefix(static_cast<std::size_t>(count));
    if (input.empty() || (count < 0 && errno != EAGAIN && errno != EINTR)) pipe = Descriptor{};
}

}  // namespace

Strings variable_names() {
    Strings names;
    for (char** own = environ; *own != nullptr; ++own) names.emplace_back(split(*own, '=').front());
    return names;
}

void become(const Strings& command) {
    execv(command.front().c_str(), pointers_to(command).data());
    throw_errno("run", command.front());
}

ProcessResult run_process(const Strings& command, std::string_view input, double timeout_seconds,
                          const ProcessPlace& place) {
    Pipe in;
    Pipe out;
    Pipe errors;
    const pid_t child = spawn(command, place, {in.reader.get(), out.writer.get(), errors.writer.get()}, Detached::no);
    // A process that waits for its signals in one place, as a server does, ends its children through request_stop.
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    std::optional<SignalScope> signals;
    if (sigismember(&blocked, SIGTERM) == 0 && !place.keeps_terminal) signals.emplace(child);
    for (Descriptor* theirs : {&in.reader, &out.writer, &errors.writer}) *theirs = Descriptor{};
    for (const Descriptor* ours : {&in.writer, &out.reader, &errors.reader}) fcntl(ours->get(), F_SETFL, O_NONBLOCK);

    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>{timeout_seconds};
    ProcessResult result;
    int status = 0;
    for (bool ended = false; !ended;) {
        pollfd ends[] = {
            {in.writer.get(), POLLOUT, 0}, {out.reader.get(), POLLIN, 0}, {errors.reader.get(), POLLIN, 0}};
        poll(ends, 3, out.reader || errors.reader ? 50 : 1);
        feed(in.writer, input);
        ended = waitpid(child, &status, WNOHANG) != 0;
        drain(out.reader, result.output);
        drain(errors.reader, result.errors);
        if (!ended && (stop_requested() || std::chrono::steady_clock::now() > deadline)) {
            result.timed_out = true;
            kill(place.keeps_terminal ? child : -child, SIGKILL);
        }
    }
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}

std::string run_own_tool(Strings command, std::string_view input) {
    constexpr double last_resort_seconds = 3600;  // the tools keep to their own time-outs
    const auto name = command[0];
    command[0] = sibling_program(name);
    ProcessResult result = run_process(command, input, last_resort_seconds);
    if (result.timed_out) throw Error{"{} was stopped", name};
    if (result.status > 1 && trim(result.errors).empty()) throw Error{"{} ended with status {}", name, result.status};
    if (result.status > 1) throw Error{"{}", replace_all(one_line(result.errors), name + ": ", "")};
    return std::move(result.output);
}

void start_process(const Strings& command, const ProcessPlace& place) {
    static std::mutex mutex;
    static std::vector<pid_t> started;
    const Descriptor nothing{open("/dev/null", O_RDWR | O_CLOEXEC)};
    const std::lock_guard lock{mutex};
    std::erase_if(started, [](pid_t child) { return waitpid(child, nullptr, WNOHANG) != 0; });
    started.push_back(spawn(command, place, {nothing.get(), nothing.get(), nothing.get()}, Detached::yes));
}

void lower_priority() {
    constexpr int nicest = 19;
    setpriority(PRIO_PROCESS, 0, nicest);
}

}  // namespace reme
