#pragma once
#include <optional>
#include <string>
#include <vector>

#include "base/lock.hpp"

namespace reme {

// Where a service is.
struct Address {
    std::string host;
    int port = 0;
    std::string token;
    std::string workspace;  // empty if it is not known
    std::int64_t process = 0;
    bool has_routes = true;  // rather than MCP alone

    std::string url() const;
};

// Tells the user's other commands of this process's service, through a private file in their own state folder.
class Registration {
public:
    explicit Registration(const Address& address);
    Registration(const Registration&) = delete;
    Registration& operator=(const Registration&) = delete;
    ~Registration();

private:
    std::string file_;
    std::optional<Lock> lock_;
};

// The services that this user has running, the latest first.
std::vector<Address> running_services();

}  // namespace reme
