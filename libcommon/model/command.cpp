#include "model/command.hpp"

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/process.hpp"
#include "language/redaction.hpp"

namespace reme {

ModelReply ask_command(const ModelSettings& settings, const ModelRequest& request) {
    const Value input = Value::map({{"task", request.task},
                                    {"model", settings.name},
                                    {"messages", request.message_records()},
                                    {"schema", request.schema}});
    ProcessResult result;
    try {
        result = run_process(settings.command, to_json(input) + "\n", settings.connection.timeout_seconds);
    } catch (const Error& error) {
        throw ModelUnavailable{"{}", error.what()};
    }
    if (result.timed_out)
        throw ModelUnavailable{"the model's command did not answer within {} s", settings.connection.timeout_seconds};
    if (result.status != 0) {
        const auto lines = split_lines(trim(result.errors));
        throw ModelUnavailable{"the model's command ended with status {}{}", result.status,
                               lines.empty() ? "" : ": " + shorten(redact(lines.back()), 200)};
    }
    return {decode_text(std::move(result.output))};
}

}  // namespace reme
