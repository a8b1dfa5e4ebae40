#include "model/engine.hpp"

namespace reme {

EngineChoice parse_engine_choice(std::string_view text) {
    if (text == "auto") return EngineChoice::automatic;
    if (text == "model") return EngineChoice::model;
    if (text == extractive_name) return EngineChoice::extractive;
    throw Error{"'{}' is not an engine; use auto, model or extractive", text};
}

Model* Engine::model() {
    if (model_) return &*model_;
    if (choice_ == EngineChoice::extractive) return nullptr;
    try {
        if (auto settings = read_model_settings(config_))
            return &model_.emplace(std::move(*settings), config_.text("language", ""), state_, clock_);
    } catch (const Error& error) {
        throw ModelUnavailable{"{}", error.what()};
    }
    if (choice_ == EngineChoice::model)
        throw ModelUnavailable{"no model is configured; set LLM_MODEL_NAME with LLM_BASE_URL or LLM_API_KEY"};
    if (const auto last = last_model_used(state_); !last.empty())
        throw ModelUnavailable{
            "this workspace uses the model {}, but none is configured now; set LLM_API_KEY or "
            "LLM_BASE_URL, or pass --engine extractive",
            last};
    choice_ = EngineChoice::extractive;
    return nullptr;
}

}  // namespace reme
