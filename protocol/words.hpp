// The fixed words of the protocol, which the programs' flags use too.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/messages.hpp"

namespace inarow {

// Word is one of Side, Variant, Level, Foul, Opponent, OfferKind, OfferState, Reason and ErrorCode.

template <class Word>
std::string_view word_for(Word value);

/// Ignores letter case and surrounding spaces.
template <class Word>
std::optional<Word> parse_word(std::string_view text);

/// All the words of a kind, for help and errors: "x, o".
template <class Word>
std::string word_choices();

}  // namespace inarow
