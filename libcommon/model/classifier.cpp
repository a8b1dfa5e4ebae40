#include "model/classifier.hpp"

#include <chrono>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/spelling.hpp"
#include "model/endpoint.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

void check_criteria(const std::string& type, const Value& criteria) {
    const auto& items = criteria.items();
    const auto is_text = [](const Value& item) { return item.is_string(); };
    const auto is_text_or_null = [](const Value& item) { return item.is_string() || item.is_null(); };
    const bool described = criteria.is_map() && std::all_of(items.begin(), items.end(), is_text_or_null);
    if (type == "binary") {
        const auto is_answer = [](const std::string& key) { return key == "true" || key == "false"; };
        if (!criteria.is_null() &&
            !(described && std::all_of(criteria.keys().begin(), criteria.keys().end(), is_answer)))
            throw Error{"its criteria may only describe \"true\" and \"false\""};
    } else if (type == "choice") {
        if (!described || items.empty())
            throw Error{"its criteria must map at least one name to a description or null"};
    } else if (type == "score") {
        if (!criteria.is_list() || items.empty() || !std::all_of(items.begin(), items.end(), is_text))
            throw Error{"its criteria must be a list of descriptions, from score zero up"};
    } else {
        throw Error{"its type must be binary, choice or score"};
    }
}

Value question_on_wire(const Value& question) {
    const Strings known{"type", "instructions", "criteria"};
    if (!question.is_map()) throw Error{"it must be an object with a type"};
    check_criteria(question["type"].text(), question["criteria"]);
    if (!question["instructions"].is_null() && !question["instructions"].is_string())
        throw Error{"its instructions must be text"};
    Value wire = Value::map();
    for (const auto& key : question.keys()) {
        if (!has(known, key)) throw Error{"it has the unknown key '{}'{}", key, suggestion_for(key, known)};
        if (!question[key].is_null()) wire.set(key, question[key]);
    }
    if (question["type"].text() == "binary") wire.set("type", "noul");
    return wire;
}

Value answer_from_wire(const Value& answer, const Value& question) {
    const auto& type = question["type"].text();
    const auto require = [](bool holds) {
        if (!holds) throw Error{"the classifier gave no answer of its type"};
    };
    if (type == "binary") {
        require(answer["noul"].number() >= 0 && answer["noul"].number() <= 1);
        return Value::map({{"probability", answer["noul"]}, {"type", "binary_answer"}});
    }
    require(answer["probabilities"].is_map() && (type == "choice" ? question["criteria"].has(answer["choice"].text())
                                                                  : answer["score"].number().has_value()));
    Value result = answer;
    result.set("type", type + "_answer");
    return result;
}

template <typename Convert>
Value for_each_question(const Value& questions, Convert convert) {
    Value converted = Value::map();
    for (const auto& name : questions.keys()) {
        try {
            converted.set(name, convert(name));
        } catch (const Error& error) {
            throw Error{"the question '{}': {}", shorten(name, 40), error.what()};
        }
    }
    return converted;
}

}  // namespace

Value classify(const ClassifierSettings& settings, const Value& state, const Value& questions,
               const std::string& time) {
    if (!state.is_map() && (!state.is_string() || trim(state.text()).empty()))
        throw Error{"the state must be some text, or a JSON object"};
    if (questions.keys().empty()) throw Error{"the questions must be a JSON object with at least one of them"};
    const Value wire =
        for_each_question(questions, [&](const std::string& name) { return question_on_wire(questions[name]); });
    const Connection& connection = settings.connection;
    if (connection.api_key.empty()) throw Error{"the classifier has no key; set CLASSIFIER_API_KEY"};

    const auto url = v1_route_url(connection, "/systemone");
    const auto request =
        to_json(Value::map({{"model", settings.name}, {"state", redact_texts(state)}, {"questions", wire}}));
    const auto start = std::chrono::steady_clock::now();
    const HttpReply reply = post_patiently(connection, url, bearer_headers(connection), request);
    if (reply.status / 100 != 2) throw_failure(reply, connection, url);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;

    const Value body = try_parse_json(reply.body).value_or(Value{});
    const Value content = for_each_question(
        questions, [&](const std::string& name) { return answer_from_wire(body["answers"][name], questions[name]); });
    const Value usage = Value::map({{"time", taken.count()},
                                    {"input_tokens", body["usage"]["input_tokens"].integer().value_or(0)},
                                    {"output_tokens", body["usage"]["output_tokens"].integer().value_or(0)},
                                    {"type", "classifier"}});
    return Value::map({{"model", body["model"].is_string() ? body["model"] : Value{settings.name}},
                       {"content", content},
                       {"usage", usage},
                       {"id", random_id()},
                       {"created_at", time},
                       {"type", "classifier_response"},
                       {"metadata", Value::map()}});
}

Value example_questions() {
    return parse_json(R"({
        "urgent": {"type": "binary", "instructions": "Must someone deal with this at once?"},
        "route": {"type": "choice", "instructions": "Who should deal with it?",
                  "criteria": {"billing": "Charges, invoices and refunds", "support": "Faults and questions of use", "other": null}},
        "priority": {"type": "score", "instructions": "How much does it matter?", "criteria": ["Low", "Medium", "High"]}})",
                      "questions");
}

}  // namespace reme
