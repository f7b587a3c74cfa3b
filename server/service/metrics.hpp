#pragma once

#include <cstddef>
#include <string>

namespace inarow {

class Service;

/// Prometheus text. Any thread may ask.
std::string metrics_text(Service& service, std::size_t connections);

}  // namespace inarow
