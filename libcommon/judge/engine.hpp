#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "config/settings.hpp"
#include "history/record.hpp"
#include "model/model.hpp"

namespace reme {

// What a job's step may choose for itself.
struct ModelChoice {
    std::string component = "default";
    std::string language;  // empty for the configured one
};

// What does a workflow's judging: the configured model, or with none the extractive engine. The choice is made on
// first use, so that input is stored, and a run with nothing to do succeeds, whatever is wrong with the model.
class Engine {
public:
    Engine(EngineChoice choice, const Config& config, const Workspace& workspace, const Clock& clock,
           ModelChoice which = {})
        : choice_{choice}, config_{config}, state_{workspace}, clock_{clock}, which_{std::move(which)} {}

    // Null for the extractive engine. A model that has gone missing is an error, never a reason to fall back.
    Model* model();

    // Makes it an error to have no model.
    void require_model() { choice_ = EngineChoice::model; }

    std::string name() { return model() != nullptr ? model()->name() : std::string{extractive_name}; }

private:
    EngineChoice choice_;
    const Config& config_;
    State state_;
    const Clock& clock_;
    ModelChoice which_;
    std::optional<Model> model_;
};

}  // namespace reme
