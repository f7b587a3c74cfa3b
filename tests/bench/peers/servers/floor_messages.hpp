// The canned messages of the two floors.
#pragma once
#include <string_view>

inline constexpr std::string_view game_for_x = R"({"type":"game","you":"x"})";
inline constexpr std::string_view game_for_o = R"({"type":"game","you":"o"})";
inline constexpr std::string_view canned_move =
    R"({"type":"moved","game":"0123456789abcdef0123456789abcdef","ply":100,"side":"x","at":"h8","turn":"o","result":null})";
static_assert(canned_move.size() < 126, "floor_raw writes one-byte frame lengths only");
