#include "base/hash.hpp"
#include "base/json.hpp"
#include "jobs/builtin_jobs.hpp"
#include "jobs/run.hpp"
#include "secrets/redaction.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

constexpr int max_lookups = 6;
constexpr std::size_t earlier_turns = 8;
constexpr std::size_t shown_turns = 100;
constexpr std::size_t passages_quoted = 3;

std::string transcript_of(const Workspace& workspace, const std::string& session) {
    require_file_name(session, "the session id");
    return workspace.file(fmt::format("{}/{}.jsonl", workspace.chat_folder(), session));
}

Value last_turns(const std::string& transcript, std::size_t count) {
    const auto text = read_file_if_any(transcript).value_or("");
    const auto lines = split_lines(text);
    Value turns = Value::list();
    for (std::size_t i = lines.size() - std::min(lines.size(), count); i < lines.size(); ++i)
        if (auto turn = try_parse_json(lines[i])) turns.push(std::move(*turn));
    return turns;
}

void chat_history_step(const Step& step) {
    step.reply(last_turns(transcript_of(step.workspace(), step.text("session_id")), shown_turns));
}

class Chat {
public:
    explicit Chat(const Step& step)
        : step_{step},
          workspace_{step.workspace()},
          question_{redact(trim(step.text("query")))},
          session_{step.text("session_id").empty() ? "chat-" + random_id() : step.text("session_id")},
          transcript_{transcript_of(workspace_, session_)} {
        if (question_.empty()) throw Error{"query cannot be empty"};
    }

    void run() {
        Engine engine = step_.engine(workspace_);
        Model* model = engine.model();
        emit({"reply_start"});
        const Response found = look_up("search", question_, model != nullptr ? model->input_bytes() : 0);
        auto answer = model != nullptr ? ask(*model) : quote(found);
        if (!sources_.empty()) answer += "\n\nSources: [[" + join(sources_, "]], [[") + "]]";
        for (std::size_t at = 0, end = 0; at < answer.size(); at = end) {
            end = std::min(answer.find('\n', at), answer.size() - 1) + 1;
            emit({"content", answer.substr(at, end - at)});
        }
        if (model != nullptr) {
            emit({"usage", "",
                  Value::map({{"input_tokens", model->input_tokens()}, {"output_tokens", model->output_tokens()}})});
        }
        // With no model, only a caller who names a conversation will come back to it.
        if (model != nullptr || !step_.text("session_id").empty()) keep(answer);
        step_.reply(answer, Value::map({{"session_id", session_}, {"sources", sources_}}));
        emit({"reply_end", "", Value::map({{"metadata", Value::map({{"answer", answer}, {"sources", sources_}})}})});
    }

private:
    void emit(Chunk chunk) const {
        chunk.fields.set("session_id", session_);
        step_.context.emit(chunk);
    }

    void keep(const std::string& answer) const {
        const Lock lock = State{workspace_}.lock("chat");
        make_ignored_folder(workspace_.file(workspace_.chat_folder()));
        append_lines(transcript_, to_json(Value::map({{"question", question_}, {"answer", answer}})) + "\n");
    }

    // By the step itself and not by the job of its name, which a configuration may have changed to write.
    Response look_up(const std::string& tool, const std::string& argument, std::size_t room) {
        const Value call = Value::map(
            {{"tool_call_id", fmt::format("call_{}", lookups_.items().size() + 1)}, {"tool_call_name", tool}});
        Value data = Value::map({{tool == "search" ? "query" : "path", argument}});
        emit({"tool_call", "", with_metadata(call, data)});
        if (step_.is_confined()) data.set(allowed_paths_key, step_.data[allowed_paths_key]);
        Response response;
        try {
            run_step(step_definition(tool + "_step"), step_.context, data, response);
            if (tool == "read_image" && !response.metadata.has("oversized")) {
                images_.push_back(read_image(workspace_.file(response.metadata["path"].text())));
                response.answer = "The picture is attached.";
            }
            if (tool != "search") seen_ += "\n" + note_path(workspace_, argument, Access::read, Extension::markdown);
        } catch (const Error& error) {
            response = {std::string{failure_prefix} + error.what(), false};
        }
        const auto text = redact(answer_text(response) + "\n" + response.remark);
        const auto pieces = split_by_size(text, std::max<std::size_t>(room / (max_lookups / 2), 500));
        if (response.success) seen_ += "\n" + text;
        lookups_.push(Value::map(
            {{"tool", tool},
             {"argument", argument},
             {"result", fmt::format("{}{}", trim(pieces.front()), pieces.size() > 1 ? "\n[cut short]" : "")}}));
        emit({"tool_result", "", with_metadata(call, Value::map({{"success", response.success}}))});
        return response;
    }

    static Value with_metadata(Value fields, const Value& metadata) {
        fields.set("metadata", metadata);
        return fields;
    }

    std::string ask(Model& model) {
        auto instructions = std::string{embedded::chat_txt};
        if (const auto& own = step_.text("system_prompt"); !own.empty())
            instructions += "\nThe user also asks: " + redact(own);
        const Value before = last_turns(transcript_, earlier_turns);
        for (int left = max_lookups;; --left) {
            const Value input = Value::map({{"today", step_.context.clock.today().text()},
                                            {"earlier", before},
                                            {"question", question_},
                                            {"lookups", lookups_},
                                            {"lookups_left", left}});
            const Value reply = model.ask({"chat",
                                           {{"system", instructions}, {"user", to_json(input), images_}},
                                           parse_json(embedded::chat_json, "chat")},
                                          Purpose::other, [&](const Value& given) { check(given, left); });
            if (reply["tool"].text() == "answer") {
                for (const auto& path : reply["sources"].texts()) add_once(sources_, path);
                return redact(trim(reply["answer"].text()));
            }
            look_up(reply["tool"].text(), reply["argument"].text(), model.input_bytes());
        }
    }

    void check(const Value& reply, int lookups_left) const {
        if (reply["tool"].text() != "answer") {
            if (lookups_left == 0) throw Error{"no lookups are left; answer now"};
            return;
        }
        if (trim(reply["answer"].text()).empty()) throw Error{"the answer is empty"};
        for (const auto& path : reply["sources"].texts())
            if (!workspace_.has_file(path) || !contains(seen_, path))
                throw Error{"{} is not a note that the lookups gave", shorten(path, 100)};
    }

    // With no model, the answer is the best passages themselves.
    std::string quote(const Response& found) {
        if (!found.success) throw Error{"{}", failure_text(found)};
        Strings parts;
        for (const auto& hit : found.metadata["results"].items()) {
            if (parts.size() == passages_quoted) break;
            parts.push_back(fmt::format("{}:{}-{}{}\n> {}", hit["path"].text(), hit["start_line"].text(),
                                        hit["end_line"].text(),
                                        hit["date"].is_null() ? "" : " (" + hit["date"].text() + ")",
                                        replace_all(hit["marked_text"].text(), "\n", "\n> ")));
            add_once(sources_, hit["path"].text());
        }
        return parts.empty() ? "Nothing in the memory matches." : join(parts, "\n\n");
    }

    const Step& step_;
    Workspace workspace_;
    std::string question_;
    std::string session_;
    std::string transcript_;
    Value lookups_ = Value::list();
    std::vector<Image> images_;
    std::string seen_;  // all that the lookups gave, in which a source must be named
    Strings sources_;
};

}  // namespace

StepKinds chat_steps() {
    return {{"chat_step", [](const Step& step) { Chat{step}.run(); }, true}, {"chat_history_step", chat_history_step}};
}

}  // namespace reme
