#include "server/registry.hpp"

#include <unistd.h>

#include <functional>
#include <map>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

std::string registry_folder() { return user_folder("XDG_STATE_HOME", ".local/state") + "/services"; }

// A process that is killed leaves its file, but not its lock.
bool is_running(const std::string& file) { return !Lock::attempt(file); }

}  // namespace

std::string Address::url() const {
    const std::string name{host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : trim(host, "[]")};
    return fmt::format("http://{}:{}", contains(name, ":") ? "[" + name + "]" : name, port);
}

Registration::Registration(const Address& address)
    : file_{fmt::format("{}/{}.json", registry_folder(), address.process)} {
    make_folders(registry_folder(), 0700);
    for (const auto& name : list_folder(registry_folder()))
        if (const auto file = registry_folder() + "/" + name; name.ends_with(".json") && !is_running(file))
            remove_file(file);
    lock_.emplace(file_);
    append_lines(file_,
                 to_json(Value::map({{"host", address.host},
                                     {"port", address.port},
                                     {"token", address.token},
                                     {"workspace", address.workspace},
                                     {"pid", address.process},
                                     {"routes", address.has_routes}})) +
                     "\n",
                 Sync::no);
}

Registration::~Registration() { unlink(file_.c_str()); }

std::vector<Address> running_services() {
    std::vector<Address> found;
    try {
        std::multimap<std::int64_t, std::string, std::greater<>> latest_first;
        for (const auto& name : list_folder(registry_folder())) {
            const auto file = registry_folder() + "/" + name;
            latest_first.emplace(file_times(file).modified, file);
        }
        for (const auto& [modified, file] : latest_first) {
            const Value own = read_record_file(file);
            if (own.is_null() || !is_running(file)) continue;
            found.push_back({own["host"].text(), static_cast<int>(own["port"].integer().value_or(0)),
                             own["token"].text(), own["workspace"].text(), own["pid"].integer().value_or(0),
                             own["routes"].boolean().value_or(true)});
        }
    } catch (const Error&) {
        return found;  // as in a sandbox; the job then runs in this process
    }
    return found;
}

}  // namespace reme
