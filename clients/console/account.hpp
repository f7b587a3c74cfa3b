#pragma once

#include "clients/console/options.hpp"

namespace inarow::console {

/// Runs `inarow login`, `logout` or `register`. Throws Exit if it fails.
void run_account_command(const Options& options);

}  // namespace inarow::console
