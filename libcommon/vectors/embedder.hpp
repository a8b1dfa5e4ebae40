#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <optional>
#include "base/text.hpp"

namespace reme {

struct Config;

using Vector = std::vector<float>;

// A query does not retry, and soon gives up. Other work gives way to whatever else the machine is doing.
enum class Urgency : std::uint8_t { patient, query };

// A model that turns texts into vectors, one for each, all of one length. A text that it refuses, among others that it
// takes, gets an empty one.
struct Embedder {
    std::string space;
    std::function<std::vector<Vector>(const Strings& texts, Urgency urgency)> embed;
    std::string name;
    std::size_t dimensions = 0;  // if the configuration sets them, which makes them part of the space
    float unrelated = 0;         // the cosine of texts that have nothing in common, where that is known
    bool knows_only_english = false;

    // To such a model all texts of another language look alike.
    bool understands(std::string_view text) const;

    // How alike two texts with this cosine are, from 0 to 1, on much the same scale for every model.
    float likeness(float cosine) const { return std::max(0.0F, (cosine - unrelated) / (1 - unrelated)); }
    float cosine_at(float likeness) const { return unrelated + likeness * (1 - unrelated); }
};

// Runs `reme-model embed` with these flags, so that the caller need not load libcurl or oneDNN.
std::vector<Vector> embed_by_tool(const Strings& flags, const Strings& texts, Urgency urgency);

// The endpoint that the configuration names, reached in that way. `flags` give the tool the same configuration.
std::optional<Embedder> endpoint_embedder(const Config& config, const Strings& flags);

// Of two vectors of length one.
float cosine_of(const Vector& one, const Vector& other);

}  // namespace reme
