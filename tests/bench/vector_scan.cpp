// usage: vector-scan FOLDER
// Stores 100,000 random vectors of 384 dimensions there, and prints the median milliseconds that it takes to open the
// store, check it and compare them all with a query.
#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>

#include "base/path.hpp"
#include "vectors/store.hpp"

using namespace reme;

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const Workspace workspace{resolve_path(argv[1])};
    std::mt19937 random{1};
    const auto random_vector = [&] {
        Vector vector(384);
        for (float& value : vector) value = std::normal_distribution<float>{}(random);
        return vector;
    };
    VectorStore store{workspace, "bench"};
    for (std::uint64_t first = store.keys().size(); first < 100'000; first += 250) {
        std::vector<std::uint64_t> keys(250);
        std::iota(keys.begin(), keys.end(), first);
        std::vector<Vector> vectors(keys.size());
        std::generate(vectors.begin(), vectors.end(), random_vector);
        store.add(keys, vectors);
    }
    store.tidy([](std::uint64_t /*key*/) { return true; });

    std::vector<double> times;
    for (int round = 0; round < 21; ++round) {
        const Vector query = random_vector();
        const auto start = std::chrono::steady_clock::now();
        if (VectorStore{workspace, "bench"}.scan(query).cosines.size() != 100'000) return 2;
        times.push_back(std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count());
    }
    std::sort(times.begin(), times.end());
    std::printf("%.1f\n", times[times.size() / 2]);
}
