#pragma once
#include <functional>
#include <string>
#include <string_view>

#include "base/clock.hpp"
#include "config/models.hpp"
#include "model/request.hpp"
#include "workspace/state.hpp"

namespace reme {

// A task's instructions and the schema of its reply, both compiled in.
struct Prompt {
    std::string_view task;
    std::string_view instructions;
    std::string_view schema;
};

// Messages and a schema in, checked JSON out. Each call is recorded in the workspace's state.
class Model {
public:
    // `language` is the one to write in; empty for that of the input.
    Model(ModelSettings settings, std::string language, const State& state, const Clock& clock);

    const std::string& name() const { return name_; }

    // How much of the user's text one request should carry.
    std::size_t input_bytes() const { return input_bytes_; }

    // Throws Error if it rejects a reply; the message is shown to the model.
    using Accept = std::function<void(const Value& reply)>;

    // The input goes as JSON, so that no text in it can pass for instructions. A reply that breaks the schema, or that
    // `accept` rejects, gets one chance of repair.
    Value ask(const Prompt& prompt, const Value& input, const Accept& accept = {});

private:
    ModelReply call(const ModelRequest& request);

    std::string name_;
    std::size_t input_bytes_;
    std::string language_;
    State state_;
    const Clock& clock_;
    std::function<ModelReply(const ModelRequest&)> back_end_;
};

// The name of the model that last answered in this workspace on this machine; empty if none has.
std::string last_model_used(const State& state);

}  // namespace reme
