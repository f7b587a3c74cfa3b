#pragma once

#include <optional>
#include <string>

#include "clients/match/plan.hpp"

namespace inarow::match {

struct Options {
    Plan plan;
    std::optional<std::string> out;
    bool json = false;
};

/// Returns none if it printed the help or the version instead. Throws UsageError.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace inarow::match
