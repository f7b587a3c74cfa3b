#pragma once

#include "clients/load/plan.hpp"
#include "clients/load/report.hpp"

namespace inarow::load {

/// Seats everyone, plays for the plan's time or until SIGINT or SIGTERM, and resigns the games still in play.
/// It says on standard error when the timed part starts and ends. Throws std::runtime_error if it cannot start.
Report run(const Plan& plan);

}  // namespace inarow::load
