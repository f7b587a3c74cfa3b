#include "protocol/words.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "protocol/text.hpp"

namespace inarow {
namespace {

template <class... Texts>
constexpr auto word_list(const Texts&... texts) {
    return std::array{std::string_view(texts)...};
}

// Each list is in the order of its enum.
template <class Word>
constexpr auto words_of = nullptr;
template <>
constexpr auto words_of<Side> = word_list("x", "o");
template <>
constexpr auto words_of<Variant> = word_list("tictactoe", "gomoku", "freestyle", "standard", "renju", "caro");
template <>
constexpr auto words_of<Level> = word_list("random", "easy", "medium", "hard", "max");
template <>
constexpr auto words_of<Foul> = word_list("overline", "double_four", "double_three");
template <>
constexpr auto words_of<Opponent> = word_list("anyone", "human", "bot", "friend");
template <>
constexpr auto words_of<OfferKind> = word_list("draw", "takeback", "rematch");
template <>
constexpr auto words_of<OfferState> = word_list("open", "declined", "withdrawn");
template <>
constexpr auto words_of<Reason> = word_list("line", "full", "resign", "timeout", "abandoned", "agreed", "aborted");
template <>
constexpr auto words_of<ErrorCode> = word_list(
    "bad_json", "bad_request", "bad_token", "already_waiting", "not_waiting", "no_such_room", "settings_differ",
    "no_such_game", "which_game", "not_a_player", "game_over", "stale_move", "not_your_turn", "off_board", "occupied",
    "forbidden", "no_such_offer", "cannot_offer", "rate_limited", "too_many_games", "unavailable", "unknown");

}  // namespace

template <class Word>
std::string_view word_for(Word value) {
    return words_of<Word>.at(static_cast<std::size_t>(value));
}

template <class Word>
std::optional<Word> parse_word(std::string_view text) {
    const auto found = std::ranges::find(words_of<Word>, fold_typed(text));
    if (found == words_of<Word>.end()) return std::nullopt;
    return static_cast<Word>(found - words_of<Word>.begin());
}

template <class Word>
std::string word_choices() {
    std::string choices;
    for (const std::string_view word : words_of<Word>) choices.append(choices.empty() ? "" : ", ").append(word);
    return choices;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define INAROW_WORD(Word)                                            \
    template std::string_view word_for(Word);                        \
    template std::optional<Word> parse_word<Word>(std::string_view); \
    template std::string word_choices<Word>()
// NOLINTEND(bugprone-macro-parentheses)

INAROW_WORD(Side);
INAROW_WORD(Variant);
INAROW_WORD(Level);
INAROW_WORD(Foul);
INAROW_WORD(Opponent);
INAROW_WORD(OfferKind);
INAROW_WORD(OfferState);
INAROW_WORD(Reason);
INAROW_WORD(ErrorCode);

#undef INAROW_WORD

}  // namespace inarow
