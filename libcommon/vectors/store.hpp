#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/lock.hpp"
#include "index/key_table.hpp"
#include "vectors/embedder.hpp"
#include "workspace/workspace.hpp"

namespace reme {

enum class Thoroughly { no, yes };

// A workspace has the vectors of one endpoint and of one local model at most, and neither displaces the other.
enum class VectorSource : std::uint8_t { endpoint, local };

// The embeddings of one model, by the hash of the text, so that a passage that moves or comes back is not embedded
// again. They are kept as a byte for each dimension, in immutable checksummed files under metadata/index/vectors/.
class VectorStore {
public:
    // `space` stands for the model and its dimensions. Vectors of any other are not seen.
    VectorStore(const Workspace& workspace, std::string space);

    class Scan;

    bool empty() const { return files_.empty(); }
    bool has_length(std::size_t dimensions) const;
    std::vector<std::uint64_t> keys() const;

    // A writer holds the lock, and makes its store after taking it.
    static Lock lock(const Workspace& workspace);
    void add(std::span<const std::uint64_t> keys, const std::vector<Vector>& vectors);  // but for empty ones
    void clear();

    // Removes the files of the source's other spaces and damaged ones. Once files pile up, or most vectors are of no
    // passage, it writes the wanted ones anew; if it is to tidy thoroughly, as soon as one is not wanted.
    void tidy(const std::function<bool(std::uint64_t)>& is_wanted, Thoroughly thoroughly = Thoroughly::no);

    // Of the source's file that was written last; empty if there are no vectors.
    static std::string latest_space(const Workspace& workspace, VectorSource source);

private:
    struct File;

    void write(const std::string& rows, std::size_t dimensions);

    std::string folder_;
    std::string space_;
    std::vector<std::shared_ptr<const File>> files_;
};

// Compares a store's vectors with a query. All that does not need the query is done when it is made, which can be while
// the query is being embedded. A damaged file is passed over.
class VectorStore::Scan {
public:
    explicit Scan(const VectorStore& store);

    // On all cores.
    void compare_with(const Vector& query);

    bool empty() const { return keys_.empty(); }

    std::optional<float> cosine_of(std::uint64_t key) const {
        const auto row = table_->find(key);
        return row ? std::optional{cosines_[*row]} : std::nullopt;
    }

private:
    std::vector<std::shared_ptr<const File>> files_;
    std::vector<std::size_t> starts_;  // of each file's rows
    std::vector<std::uint64_t> keys_;
    std::unique_ptr<const KeyTable> table_;
    std::vector<float> cosines_;
};

}  // namespace reme
