#include <cstdio>

#include "actions/actions.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/process.hpp"
#include "config/service.hpp"
#include "jobs/arguments.hpp"
#include "jobs/run.hpp"
#include "server/client.hpp"
#include "workspace/places.hpp"

namespace reme {
namespace {

constexpr double default_timeout_seconds = 3600;

// The operands after the first.
struct JobCall {
    std::string job;
    std::vector<Assignment> assignments;
    Value steering;  // the keys that are for the client
};

// A job's own parameter is its own, whatever its name.
JobCall read_call(const Tool& tool, const JobTable& jobs, std::string job) {
    const Job* known = jobs.find(job);
    JobCall call{std::move(job)};
    for (std::size_t i = 1; i < tool.arguments.operands.size(); ++i) {
        auto assignment = parse_assignment(tool.arguments.operands[i]);
        const bool steers =
            has(Strings{"show_metadata", "host", "port", "timeout", "backend", "transport"}, assignment.key) ||
            (assignment.key == "job" && tool.arguments.operands[0] == "start");
        if (steers && (known == nullptr || !known->parameters["properties"].has(assignment.key)))
            call.steering.set(assignment.key, assignment.value);
        else
            call.assignments.push_back(std::move(assignment));
    }
    for (const auto& text : tool.arguments.overrides)
        if (const auto [key, value] = parse_assignment(text); key == "service.host" || key == "service.port")
            call.steering.set(key.substr(8), value);
    return call;
}

std::optional<Address> address_given(const Tool& tool, const Value& steering) {
    Value place = parse_json(variable("REME_SERVICE_INFO").value_or("{}"), "REME_SERVICE_INFO");
    for (const char* key : {"host", "port"})
        if (steering.has(key)) place.set(key, steering[key]);
    if (!place.has("host") && !place.has("port")) return std::nullopt;
    const auto port = place.has("port") ? place["port"].integer() : default_port;
    if (port < 1 || port > 65535) throw Error{"the port must be a number from 1 to 65535"};
    Address address{place.has("host") ? place["host"].text() : "127.0.0.1", static_cast<int>(*port),
                    tool.config.trusted_at("service.token").text()};
    if (address.token.empty()) address.token = variable("REME_TOKEN").value_or("");
    for (const auto& own : running_services())
        if (own.port == address.port && is_loopback_name(address.host) && address.token.empty())
            address.token = own.token;
    return address;
}

// A command that chooses its own configuration means to run by it.
std::optional<Address> own_service(const Tool& tool) {
    const Arguments& arguments = tool.arguments;
    const auto services =
        arguments.config.empty() && arguments.overrides.empty() ? running_services() : std::vector<Address>{};
    if (services.empty()) return std::nullopt;
    const auto here = find_workspace(arguments.workspace, tool.settings);
    for (const auto& service : services)
        if (service.has_routes && (here.empty() || here == service.workspace)) return service;
    return std::nullopt;
}

class Printer {
public:
    explicit Printer(const Tool& tool) : tool_{tool} {}

    void operator()(const Chunk& chunk) {
        has_streamed_ = true;
        if (tool_.arguments.json) print_record(chunk.record());
        if (!tool_.arguments.json && chunk.type == "content") print(answer_text({chunk.payload}));
        std::fflush(stdout);
    }

    Exit finish(const Response& response, bool show_metadata, bool answer_alone) const {
        const auto metadata = show_metadata ? to_json(response.metadata) : "";
        if (has_streamed_) {
            if (!tool_.arguments.json) print("\n");
        } else if (tool_.arguments.json) {
            print_record(envelope_of(response));
        } else if (answer_alone) {
            if (response.success)
                print((response.answer.is_string() ? response.answer.text() : to_json(response.answer, Indent::yes)) +
                      "\n");
            if (show_metadata) print(metadata + "\n");
        } else if (!response.answer.is_string()) {
            print(to_json(envelope_of(response), Indent::yes) + "\n");
        } else {
            if (response.success) print(response.answer.text() + "\n");
            tool_.say(fmt::format("{}{}{}", response.success ? "✅" : "❌", show_metadata ? " " : "", metadata));
        }
        return tool_.conclude(response.success ? Strings{} : Strings{failure_text(response)});
    }

private:
    const Tool& tool_;
    bool has_streamed_ = false;
};

Response run_here(const Tool& tool, const JobTable& jobs, const JobCall& call, Printer& printer) {
    for (const auto& warning : jobs.warnings()) tool.observer.warn(warning);
    const Job& job = jobs.get(call.job);
    JobContext context = context_of(tool, jobs);
    context.emit = std::ref(printer);
    return run_job(job, typed_arguments(job.parameters, call.assignments), context);
}

// Nothing if the job is to run here.
std::optional<Response> run_in_service(const Tool& tool, const JobTable& jobs, const JobCall& call, Printer& printer) {
    const auto given = address_given(tool, call.steering);
    const auto address = given ? given : own_service(tool);
    if (!address) return std::nullopt;
    if (call.steering.has("timeout") && call.steering["timeout"].number().value_or(0) <= 0)
        throw Error{"timeout must be a number of seconds"};
    const Client client{*address, call.steering["timeout"].number().value_or(default_timeout_seconds)};
    std::optional<Value> schema;
    bool was_asked = false;
    try {
        schema = client.parameters_of(call.job);
        was_asked = true;
    } catch (const Error& error) {
        if (given) throw;
        tool.observer.warn(fmt::format("{}; running the job here", error.what()));
    }
    if (!schema && (given || (was_asked && find_workspace(tool.arguments.workspace, tool.settings).empty())))
        throw Error{"ReMe at {} does not serve a job '{}'", address->url(), shorten(call.job, 40)};
    if (!schema) return std::nullopt;
    if (const Job* own = jobs.find(call.job); own != nullptr && !schema->has("properties")) schema = own->parameters;
    Value arguments = typed_arguments(*schema, call.assignments);
    // The service cannot know where we are.
    if (!given && (call.job == "auto_memory" || call.job == "remember") && (*schema)["properties"].has("project") &&
        !arguments.has("project"))
        arguments.set("project", project_at(current_folder(), Workspace{address->workspace}));
    return client.call(call.job, arguments, std::ref(printer));
}

bool shows_metadata(const Tool& tool, const JobCall& call) {
    return call.steering["show_metadata"].boolean().value_or(tool.config.flag("service.show_metadata").value_or(false));
}

}  // namespace

JobContext context_of(const Tool& tool, const JobTable& jobs) {
    return {tool.config,     tool.settings, jobs,
            tool.clock,      tool.observer, [&tool](Access access) { return tool.workspace(access); },
            current_folder()};
}

Exit call_job(const Tool& tool) {
    const JobTable jobs{tool.config};
    const auto& first = tool.arguments.operands.front();
    const JobCall call = read_call(tool, jobs, first.substr(std::min(first.find_first_not_of('-'), first.size())));
    Printer printer{tool};
    auto response = run_in_service(tool, jobs, call, printer);
    if (!response) response = run_here(tool, jobs, call, printer);
    return printer.finish(*response, shows_metadata(tool, call), false);
}

Exit start(const Tool& tool) {
    const Arguments& arguments = tool.arguments;
    Strings command{sibling_program("reme-serve")};
    for (std::size_t i = 1; i < arguments.operands.size(); ++i) {
        command.push_back(arguments.operands[i]);
        const auto [key, value] = parse_assignment(arguments.operands[i]);
        if (key != "job") continue;
        const JobTable jobs{tool.config};
        const JobCall call = read_call(tool, jobs, value);
        Printer printer{tool};
        tool.workspace(Access::write);
        return printer.finish(run_here(tool, jobs, call, printer), shows_metadata(tool, call), true);
    }
    command.insert(command.end(), arguments.overrides.begin(), arguments.overrides.end());
    if (!arguments.config.empty()) command.push_back("--config=" + arguments.config);
    if (!arguments.workspace.empty()) command.push_back("--workspace=" + arguments.workspace);
    for (const auto& [is_set, flag] :
         {std::pair{arguments.json, "--json"}, {arguments.quiet, "--quiet"}, {arguments.verbose, "--verbose"}})
        if (is_set) command.emplace_back(flag);
    become(command);
}

Exit find_service(const Tool& tool) {
    auto services = running_services();
    if (services.empty()) {
        tool.observer.warn("no service is running; start one with reme start");
        return Exit::nothing_found;
    }
    const auto here = find_workspace(tool.arguments.workspace, tool.settings);
    std::stable_partition(services.begin(), services.end(),
                          [&](const Address& service) { return service.workspace == here; });
    const Address& found = services.front();
    tool.result(
        Value::map(
            {{"host", found.host}, {"port", found.port}, {"pid", found.process}, {"workspace", found.workspace}}),
        fmt::format("HOST={} PORT={} PID={}", found.host, found.port, found.process));
    return Exit::ok;
}

}  // namespace reme
