#include "base/parallel.hpp"

#include <algorithm>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace reme {

std::size_t core_count() { return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, 8); }

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> failures(count);
    const auto guarded = [&](std::size_t number) {
        try {
            work(number);
        } catch (...) {
            failures[number] = std::current_exception();
        }
    };
    std::vector<std::thread> threads;
    for (std::size_t number = 1; number < count; ++number) {
        try {
            threads.emplace_back(guarded, number);
        } catch (const std::system_error&) {
            guarded(number);  // a sandbox may forbid threads
        }
    }
    if (count > 0) guarded(0);
    for (auto& thread : threads) thread.join();
    for (const auto& failure : failures)
        if (failure) std::rethrow_exception(failure);
}

}  // namespace reme
