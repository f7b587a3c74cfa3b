#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

#include "engine/openings/state.hpp"
#include "tests/engine/shared_data.hpp"

namespace inarow::test {

/// A position and its opening, on the board that championships use.
struct OpeningGame {
    Position position;
    OpeningState opening;

    /// Each word of the script is a cell, "x", "o" or "place_two".
    explicit OpeningGame(OpeningRule rule, const std::string& script = "")
        : position(default_rules(rule == OpeningRule::Taraguchi10 ? Variant::Renju : Variant::Standard)),
          opening(rule) {
        std::istringstream words(script);
        for (std::string word; words >> word;) apply(action_named(word));
    }

    static OpeningAction action_named(const std::string& word) {
        if (word == "x") return OpeningOption::X;
        if (word == "o") return OpeningOption::O;
        if (word == "place_two") return OpeningOption::PlaceTwo;
        return parse_cell(word).value();
    }

    void apply(const OpeningAction& action) {
        if (const auto refusal = opening.check(position, action)) throw std::invalid_argument(refusal->message);
        opening.apply(position, action);
    }

    [[nodiscard]] SeatId to_act() const { return opening.to_act(position); }
};

}  // namespace inarow::test
