// The stored form of the engine's and the protocol's values.
#pragma once

#include "protocol/games.hpp"
#include "server/games/seat.hpp"

namespace inarow::stored {

template <>
inline constexpr auto fields<Cell> = std::tuple(Tag{1, &Cell::row}, Tag{2, &Cell::col});
template <>
inline constexpr auto fields<Ply> = std::tuple(Tag{1, &Ply::count});
template <>
inline constexpr auto fields<Rules> =
    std::tuple(Tag{1, &Rules::variant}, Tag{2, &Rules::rows}, Tag{3, &Rules::cols}, Tag{4, &Rules::k});
template <>
inline constexpr auto fields<TimeControl> = std::tuple(Tag{1, &TimeControl::initial}, Tag{2, &TimeControl::increment});
template <>
inline constexpr auto fields<Settings> =
    std::tuple(Tag{1, &Settings::rules}, Tag{2, &Settings::clock}, Tag{3, &Settings::opening}, Tag{4, &Settings::rated},
               Tag{5, &Settings::opening_rule});

template <codec::Word Word>
inline constexpr std::uint64_t highest<Word> = codec::words_of<Word>.words.size() - 1;
template <>
inline constexpr auto highest<games::Seat> = static_cast<std::uint64_t>(games::Seat::Second);

}  // namespace inarow::stored
