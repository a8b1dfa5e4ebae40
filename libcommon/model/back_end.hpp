#pragma once
#include <functional>

#include "config/models.hpp"
#include "model/request.hpp"

namespace reme {

using BackEnd = std::function<ModelReply(const ModelRequest&)>;

// Nothing is sent or started until the first call.
BackEnd back_end_for(const ModelSettings& settings);

}  // namespace reme
