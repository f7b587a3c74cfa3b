#pragma once

#include <charconv>
#include <cstdint>
#include <string>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "protocol/text.hpp"

namespace inarow::match {

inline constexpr std::uint64_t day_ms = 86'400'000;

/// Takes decimal digits only, because CLI11 alone would take "010" for eight and "-1" for a huge number.
void add_number(CLI::App& app, const char* name, auto& value, std::uint64_t least, std::uint64_t most,
                const char* help) {
    const auto normalise = [=](std::string& text) {
        const std::string digits = fold_typed(text);
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (error != std::errc{} || end != digits.data() + digits.size() || number < least || number > most) {
            return fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most);
        }
        text = std::to_string(number);
        return std::string();
    };
    app.add_option(name, value, help)->transform(CLI::Validator(normalise, ""))->type_name("N");
}

}  // namespace inarow::match
