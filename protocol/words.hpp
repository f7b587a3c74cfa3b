// The fixed words of the protocol, which the programs' flags use too.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/messages.hpp"
#include "protocol/text.hpp"

namespace inarow {

template <codec::Word Word>
std::string_view word_for(Word value) {
    return codec::words_of<Word>.words.at(static_cast<std::size_t>(value));
}

/// Ignores letter case and surrounding spaces.
template <codec::Word Word>
std::optional<Word> parse_word(std::string_view text) {
    const auto& words = codec::words_of<Word>.words;
    const auto found = std::ranges::find(words, fold_typed(text));
    if (found == words.end()) return std::nullopt;
    return static_cast<Word>(found - words.begin());
}

/// All the words of a kind, for help and errors: "x, o".
template <codec::Word Word>
std::string word_choices() {
    std::string choices;
    for (const std::string_view word : codec::words_of<Word>.words) {
        choices.append(choices.empty() ? "" : ", ").append(word);
    }
    return choices;
}

}  // namespace inarow
