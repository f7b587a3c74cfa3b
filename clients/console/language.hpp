// The console's language is set once for the process. These functions name the protocol's terms in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "protocol/messages.hpp"

namespace inarow::console {

enum class Language : std::uint8_t { English, Chinese };

/// Holds format strings that take the same arguments.
struct Phrase {
    std::string_view english;
    std::string_view chinese;
};

/// Reads LC_ALL, LC_MESSAGES, LANG and LANGUAGE, as gettext ranks them. The locale need not be installed.
Language language_of_environment();
void set_language(Language language);
std::string_view in_language(const Phrase& phrase);

template <class... Arguments>
std::string tr(const Phrase& phrase, const Arguments&... arguments) {
    return fmt::vformat(in_language(phrase), fmt::make_format_args(arguments...));
}

std::string name_of(Variant variant);
std::string name_of(Level level);
std::string name_of(Foul foul);

/// An account is shown as "@handle". A guest whose name looks like a handle or a rating is quoted, and marked.
std::string name_of(const message::Person& person);
std::string name_of(const message::Player& player);
/// Adds what is worth saying once: an account's own name and its rating, or that one who plays an account is a guest.
std::string introduce(const BySide<message::Player>& players, Side side);

/// Returns text such as "gomoku 10x10, 5 in a row".
std::string describe(const Rules& rules);
/// Adds the clock, and whatever else is not as usual.
std::string describe(const Settings& settings);
/// Describes the game's settings.
std::string describe(const message::Game& game);
/// Says why a game ended: "o resigned". `loser` names whoever lost.
std::string describe(Reason reason, const std::string& loser);
/// Returns one printable sentence.
std::string describe(const message::Error& error);

}  // namespace inarow::console
