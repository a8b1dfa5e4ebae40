#pragma once
#include "server/service.hpp"

namespace reme {

// OpenAPI 3.1, with each served job's own schema.
Value describe_api(const Service& service);

}  // namespace reme
