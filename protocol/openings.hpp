// The choices that an opening rule gives besides a move.
#pragma once

#include "protocol/terms.hpp"

namespace inarow {
namespace request {

struct Choose {
    static constexpr std::string_view type = "choose";
    static constexpr std::string_view about = "Take a colour, or ask to place two more stones. The reply is game.";
    std::optional<GameId> game;
    OpeningOption option{};  ///< It is never Propose.
    std::optional<Ply> ply;  ///< The number of the next stone. It may be below 1.
    bool operator==(const Choose&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("game", self.game);
        field("option", self.option);
        field.optional("ply", self.ply, from_one);
        if constexpr (codec::reads<decltype(field)>) {
            if (self.option == OpeningOption::Propose) {
                field.refuse("option", "must be x, o or place_two: propose is a request of its own");
            }
        }
    }
};

struct Propose {
    static constexpr std::string_view type = "propose";
    static constexpr std::string_view about = "Propose Taraguchi's ten fifth moves. The reply is game.";
    std::optional<GameId> game;
    std::vector<Cell> cells;  ///< The game checks how many there are, and where.
    std::optional<Ply> ply;
    bool operator==(const Propose&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("game", self.game);
        field("cells", self.cells);
        field.optional("ply", self.ply, from_one);
    }
};

}  // namespace request

using OpeningsRequest = std::variant<request::Choose, request::Propose>;

}  // namespace inarow
