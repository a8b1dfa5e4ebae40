#include "judge/engine.hpp"
#include "judge/builtin/built_in_judge.hpp"
#include "judge/model/model_judge.hpp"

namespace reme {
namespace {

// The model that last answered in this workspace on this machine; empty if none has.
std::string last_model_used(const State& state) {
    return one_line(read_file_if_any(state.local_file("model")).value_or(""));
}

}  // namespace

Judge& Engine::judge() {
    if (!judge_ && model() != nullptr) judge_ = std::make_unique<ModelJudge>(*model());
    if (!judge_) judge_ = std::make_unique<BuiltInJudge>();
    return *judge_;
}

Model* Engine::model() {
    if (model_) return &*model_;
    try {
        if (choice_ == EngineChoice::automatic) choice_ = parse_engine_choice(config_.text("engine", "auto"));
    } catch (const Error& error) {
        throw ModelUnavailable{"{}", config_.describe("engine", error.what())};
    }
    if (choice_ == EngineChoice::extractive) return nullptr;
    try {
        if (auto settings = read_model_settings(config_, which_.component))
            model_.emplace(*settings, which_.language.empty() ? config_.text("language", "") : which_.language,
                           Usage{state_, clock_, read_budget(config_)});
    } catch (const Error& error) {
        throw ModelUnavailable{"{}", error.what()};
    }
    if (model_) {
        model_->on_answer = [state = state_, name = model_->name()] {
            if (last_model_used(state) != name) write_file(state.local_file("model"), name + "\n");
        };
        return &*model_;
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
