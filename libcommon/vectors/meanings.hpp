#pragma once
#include <map>

#include "base/error.hpp"
#include "vectors/embedder.hpp"

namespace reme {

// The vectors of short texts, each made once. If the model fails that is told once, and then no text has one.
class Meanings {
public:
    Meanings(Embedder embedder, Warn warn) : embedder_{std::move(embedder)}, warn_{std::move(warn)} {}

    // In one call, since each may have to load the model.
    void prepare(const Strings& texts);

    // Empty if the model has failed, or does not know the language.
    const Vector& of(const std::string& text);

    // From 0 to 1.
    float likeness(const std::string& one, const std::string& other);

    // One that answers from here, and must not outlive this.
    Embedder embedder();

    void give_up(const Error& error);
    bool has_failed() const { return has_failed_; }

private:
    Embedder embedder_;
    Warn warn_;
    std::map<std::string, Vector> vectors_;
    bool has_failed_ = false;
};

}  // namespace reme
