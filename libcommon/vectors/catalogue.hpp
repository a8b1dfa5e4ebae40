#pragma once
#include <cstdint>
#include <string>
#include <vector>

namespace reme {

struct HubFile {
    std::string path;
    std::uint64_t size = 0;
    std::string sha256;  // empty if it is not known
};

// An embedding model at the Hugging Face hub.
struct HubModel {
    std::string alias;
    std::string repository;
    std::string revision;
    std::vector<HubFile> files;

    std::uint64_t megabytes() const;
};

// Those that ReMe has been measured with, the default first.
std::vector<HubModel> pinned_models();

}  // namespace reme
