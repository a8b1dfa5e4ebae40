#include "model/back_end.hpp"

#include "model/chat_api.hpp"
#include "model/programs.hpp"

namespace reme {

BackEnd back_end_for(const ModelSettings& settings) {
    using Backend = ModelSettings::Backend;
    switch (settings.backend) {
        case Backend::anthropic: return ChatEndpoint{settings, anthropic_api(settings)};
        case Backend::ollama: return ChatEndpoint{settings, ollama_api(settings)};
        case Backend::claude_code: return std::bind_front(ask_claude_code, settings);
        case Backend::codex: return std::bind_front(ask_codex, settings);
        case Backend::command: return std::bind_front(ask_command, settings);
        default: return ChatEndpoint{settings, openai_api(settings)};
    }
}

}  // namespace reme
