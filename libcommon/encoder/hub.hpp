#pragma once
#include "base/observer.hpp"
#include "vectors/local_model.hpp"

namespace reme {

struct FetchedModel {
    LocalModel model;
    bool was_there = false;
};

// Makes a model the local one. It is named by a pinned model's alias, by a folder, or as OWNER/NAME at the hub, which
// is $HF_ENDPOINT if that is set. With no name, the local one is kept or mended, or else the default is fetched. A
// download that fails goes on from there the next time.
FetchedModel fetch_model(std::string name, const Observer& observer);

}  // namespace reme
