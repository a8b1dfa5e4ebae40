#pragma once
#include <optional>
#include <string>
#include <string_view>

#include <memory>
#include "config/settings.hpp"
#include "judge/judge.hpp"
#include "model/model.hpp"
#include "search/nearest.hpp"

namespace reme {

// What a job's step may choose for itself.
struct ModelChoice {
    std::string component = "default";
    std::string language;  // empty for the configured one
};

// Chooses a workflow's judge: the configured model's, or with none the built-in one. The choice is made on first use,
// so that input is stored, and a run with nothing to do succeeds, whatever is wrong with the model.
class Engine {
public:
    Engine(EngineChoice choice, const Config& config, const Workspace& workspace, const Clock& clock,
           ModelChoice which = {})
        : known_notes{workspace, Freshness::refresh},
          choice_{choice},
          config_{config},
          state_{workspace},
          clock_{clock},
          which_{std::move(which)} {}

    // As they were when first asked for in this run.
    NearestNotes known_notes;

    // A model that has gone missing is an error, never a reason to fall back.
    Judge& judge();

    // For work that is no judge's, such as a chat or a picture. Null with the built-in judge.
    Model* model();

    // Makes it an error to have no model.
    void require_model() { choice_ = EngineChoice::model; }

    std::string name() { return judge().name(); }

private:
    EngineChoice choice_;
    const Config& config_;
    State state_;
    const Clock& clock_;
    ModelChoice which_;
    std::optional<Model> model_;
    std::unique_ptr<Judge> judge_;
};

}  // namespace reme
