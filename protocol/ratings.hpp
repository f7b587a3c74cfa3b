// Profiles and leaderboards, which are sent over HTTP only.
#pragma once

#include <map>

#include "protocol/players.hpp"

namespace inarow {

inline constexpr int leaderboard_size = 100;

namespace message {

struct Rating {
    static constexpr std::string_view type = "rating";
    int rating = 0;
    int deviation = 0;
    int games = 0;
    bool provisional = false;
    bool operator==(const Rating&) const = default;

    static void fields(auto& field, auto& self) {
        field("rating", self.rating);
        field("deviation", self.deviation, not_negative);
        field("games", self.games, not_negative);
        field("provisional", self.provisional);
    }
};

struct Profile {
    static constexpr std::string_view type = "profile";
    static constexpr std::string_view about = "The body of GET /players/HANDLE.";
    Person player;
    std::optional<WallTime> created_at;
    std::map<Variant, Rating> ratings;  ///< Only of the variants played.
    bool operator==(const Profile&) const = default;

    static void fields(auto& field, auto& self) {
        field("player", self.player);
        field("created_at", self.created_at);
        field("ratings", self.ratings);
    }
};

struct LeaderboardEntry {
    static constexpr std::string_view type = "leaderboardEntry";
    Person player;
    int rating = 0;
    int deviation = 0;
    int games = 0;
    bool operator==(const LeaderboardEntry&) const = default;

    static void fields(auto& field, auto& self) {
        field("player", self.player);
        field("rating", self.rating);
        field("deviation", self.deviation, not_negative);
        field("games", self.games, not_negative);
    }
};

struct Leaderboard {
    static constexpr std::string_view type = "leaderboard";
    static constexpr std::string_view about = "The body of GET /leaderboard/VARIANT.";
    Variant variant{};
    std::vector<LeaderboardEntry> players;  ///< The best comes first.
    bool operator==(const Leaderboard&) const = default;

    static void fields(auto& field, auto& self) {
        field("variant", self.variant);
        field("players", self.players, {.max_items = leaderboard_size});
    }
};

}  // namespace message

using RatingsMessage = std::variant<message::Profile, message::Leaderboard>;

}  // namespace inarow
