// The stored players, their accounts and their tokens.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/platform/db/schema.hpp"
#include "server/platform/db/transaction.hpp"
#include "server/players/profile.hpp"

namespace inarow::players {

Tables tables();

/// A player who has no row, or a damaged one, has a guest's made-up name. No name that this gives looks like a handle.
Profile read_profile(Sql& sql, PlayerId player);
/// As that, from the `profile` of a row of `players` that the caller has read.
Profile decode_profile(PlayerId player, std::string_view record);
void write_profile(Sql& sql, PlayerId player, const Profile& profile);

/// `forget_us` is when a player who has not sat in a game may be deleted, in microseconds since 1970.
void add_player(Sql& sql, PlayerId player, const Profile& profile, std::optional<std::int64_t> forget_us);
/// One who never said hello is not stored.
bool is_stored(Sql& sql, PlayerId player);
/// From now on the player is never forgotten.
void keep_player(Sql& sql, PlayerId player);
/// Deletes a portion of the players whose time is up, and gives true if there are more.
bool forget_players(Transaction& transaction, WallTime now, std::size_t portion);

// The records below repeat their rows' plain columns under a checksum, so that no damage can give an account or a
// token to another player. Whatever reads them throws Damaged.

struct Account {
    std::string handle_hash;
    std::string password_hash;  ///< It is empty once the account is erased.
    WallTime created_at;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Account::handle_hash}, Tag{2, &Account::password_hash}, Tag{3, &Account::created_at});
    }
};

/// It is the same for every spelling of a handle.
std::string hash_of_handle(std::string_view handle);
/// Gives false, and changes nothing, if the handle is taken.
bool add_account(Transaction& transaction, PlayerId player, std::string_view handle, std::string password_hash);
/// An erased handle stays taken.
bool is_handle_taken(Sql& sql, std::string_view handle);
/// Both give none for an erased account.
std::optional<Account> read_account(Sql& sql, PlayerId player);
std::optional<PlayerId> find_by_handle(Sql& sql, std::string_view handle);
/// Does nothing to a guest.
void write_password(Sql& sql, PlayerId player, std::string password_hash);

/// One that comes from format 1 has nothing but its hash.
struct Token {
    std::string hash;
    std::optional<std::string> label;
    std::optional<WallTime> created_at;
    std::optional<WallTime> used_at;
    bool only_plays = false;

    /// It is the beginning of the hash.
    [[nodiscard]] TokenId id() const;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Token::hash}, Tag{2, &Token::label}, Tag{3, &Token::created_at},
                          Tag{4, &Token::used_at}, Tag{5, &Token::only_plays});
    }
};

struct OwnedToken {
    PlayerId owner{};
    Token token;
};

inline constexpr std::size_t max_tokens = 50;

/// Adds the token, or replaces the one that has its hash.
void write_token(Sql& sql, PlayerId player, const Token& token);
void add_token(Sql& sql, std::string_view hash, PlayerId player);
std::optional<OwnedToken> find_token(Sql& sql, std::string_view hash);
/// Gives the oldest first. A damaged one is left out, since nobody can use it.
std::vector<Token> read_tokens(Sql& sql, PlayerId player);
void delete_token(Sql& sql, const Token& token);
/// Deletes the damaged ones too.
void delete_tokens(Sql& sql, PlayerId player);

}  // namespace inarow::players
