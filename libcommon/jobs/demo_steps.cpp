#include "base/stop.hpp"
#include "base/unicode.hpp"
#include "jobs/step.hpp"
#include "model/classifier.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

void first_echo_step(const Step& step) {
    const double score = step.data["min_score"].number().value_or(0.5);
    step.data.merge(
        Value::map({{"processed_query", ascii_lower(trim(step.text("query")))}, {"adjusted_min_score", score * 0.9}}));
}

void second_echo_step(const Step& step) {
    Value record = Value::map();
    for (const char* key : {"query", "min_score", "processed_query", "adjusted_min_score"})
        record.set(key, step.data[key]);
    step.reply(fmt::format("echo: {} (min_score={})", step.text("processed_query"), step.text("adjusted_min_score")),
               record);
}

void add_step(const Step& step) {
    const Value sum = step.data["a"].number().value_or(0) + step.data["b"].number().value_or(0);
    step.reply(sum.text(),
               Value::map({{"a", step.data["a"]}, {"b", step.data["b"]}, {"result", step.data.set("result", sum)}}));
}

void llm_demo_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    Engine engine = step.engine(workspace);
    engine.require_model();
    ModelRequest request{"ask", {{"user", redact(step.text("query"))}}};
    if (!step.text("sys_prompt").empty())
        request.messages.insert(request.messages.begin(), {"system", redact(step.text("sys_prompt"))});
    step.reply(engine.model()->ask(request, Purpose::other));
}

void stream_demo_step(const Step& step) {
    const std::string_view text = step.text("query");
    for (std::size_t round = step.count("repeat").value_or(1); round > 0; --round) {
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t begin = at;
            next_character(text, at);
            step.context.emit({"content", text.substr(begin, at - begin)});
            if (!pause_for(step.data["interval"].number().value_or(0))) throw Error{"the service is stopping"};
        }
    }
    step.reply(text);
}

void classifier_demo_step(const Step& step) {
    const auto& name = step.settings["as_classifier"].text();
    const Clock& clock = step.context.clock;
    const Value result =
        classify(read_classifier_settings(step.context.config, name.empty() ? "default" : name), step.data["state"],
                 step.data.has("questions") ? step.data["questions"] : example_questions(), clock.text(clock.now()));
    step.reply(step.data.set("classifier_result", result));
}

}  // namespace

StepKinds demo_steps() {
    return {{"demo_echo_step1", first_echo_step, true},
            {"demo_echo_step2", second_echo_step, true},
            {"add_step", add_step, true},
            {"llm_demo_step", llm_demo_step, true},
            {"stream_llm_demo_step", llm_demo_step, true},
            {"stream_demo_step", stream_demo_step, true},
            {"stream_demo_step1", [](const Step&) {}, true},  // the Python ReMe prepares the text in a step of its own
            {"stream_demo_step2", stream_demo_step, true},
            {"classifier_demo_step", classifier_demo_step, true}};
}

}  // namespace reme
