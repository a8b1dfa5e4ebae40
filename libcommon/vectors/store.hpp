#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/lock.hpp"
#include "workspace/workspace.hpp"

namespace reme {

using Vector = std::vector<float>;

enum class Thoroughly { no, yes };

// The embeddings of one model, by the hash of the text, so that a passage that moves or comes back is not embedded
// again. They are kept as a byte for each dimension, in immutable checksummed files under metadata/index/vectors/.
class VectorStore {
public:
    // `space` stands for the model and its dimensions. Vectors of any other are not seen.
    VectorStore(const Workspace& workspace, std::string space);

    struct Scan {
        std::vector<std::uint64_t> keys;
        std::vector<float> cosines;
    };

    // Every vector against the query, on all cores. A damaged file is passed over.
    Scan scan(const Vector& query) const;

    bool empty() const { return files_.empty(); }
    bool has_length(std::size_t dimensions) const;
    std::vector<std::uint64_t> keys() const;

    // A writer holds the lock, and makes its store after taking it.
    static Lock lock(const Workspace& workspace);
    void add(std::span<const std::uint64_t> keys, const std::vector<Vector>& vectors);  // but for empty ones
    void clear();

    // Removes the files of other spaces and damaged ones. Once files pile up, or most vectors are of no passage, it
    // writes the wanted ones anew; if it is to tidy thoroughly, as soon as one is not wanted.
    void tidy(const std::function<bool(std::uint64_t)>& is_wanted, Thoroughly thoroughly = Thoroughly::no);

    // Of the file that was written last; empty if there are no vectors.
    static std::string latest_space(const Workspace& workspace);

private:
    struct File;

    void write(const std::string& rows, std::size_t dimensions);

    std::string folder_;
    std::string space_;
    std::vector<std::shared_ptr<const File>> files_;
};

}  // namespace reme
