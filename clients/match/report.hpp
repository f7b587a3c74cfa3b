// Writes the standings, for people and for programs.
#pragma once

#include <cstddef>
#include <string>

#include "clients/match/standings.hpp"

namespace inarow::match {

std::string text_report(const Plan& plan, const Standings& standings);

/// Returns one object, on one line.
std::string json_report(const Plan& plan, const Standings& standings);

/// Returns at most `width` characters, all ASCII.
std::string progress_bar(const Plan& plan, const Standings& standings, std::size_t width);

}  // namespace inarow::match
