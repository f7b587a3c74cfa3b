// What a type of the protocol uses to list its fields. The one list gives its decoding, its encoding, its JSON Schema
// and its TypeScript type:
//
//     struct Say {
//         static constexpr std::string_view type = "say";
//         static constexpr std::string_view about = "Talk to the opponent. The reply is said.";
//         std::optional<GameId> game;
//         std::string text;
//
//         static void fields(auto& field, auto& self) {
//             field.optional("game", self.game);
//             field("text", self.text, chat_spec);
//         }
//     };
//
// `type` is the word on the wire or, for an object inside a message, its name in the schema. `field` offers:
//
//     field(name, member, spec)            Always sent. An empty std::optional is sent as null.
//     field.optional(name, member, spec)   Left out when the member is empty, false or zero.
//     field.defaulted(name, member, spec)  Always sent, but the member keeps its default if a peer leaves it out.
//     field.group(optional_member)         The member's own fields, at this level. It is empty if none is given.
//     field.either(names, other_names)     Tells the schema that exactly one of two sets of fields is given.
//
// Checks across fields follow the list, under `if constexpr (codec::reads<decltype(field)>)`. They may call
// `field.has(name)` and `field.refuse(name, complaint)`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace inarow::codec {

/// The limits of a value, or of each element of a list.
struct Spec {
    /// The range of a number, or of a text's length in code points. A request outside it is refused.
    std::optional<std::int64_t> min;
    std::optional<std::int64_t> max;
    /// Only the schema uses the range, because `clean` or a later check gives a better error.
    bool checked_elsewhere = false;
    std::optional<int> max_items;
    /// The schema's regular expression for a text.
    std::string_view pattern;
    /// Gives a request's text in its plain spelling, or throws a Complaint.
    std::string (*clean)(std::string_view) = nullptr;
    /// The enumerator that a client reads a newer server's word as.
    std::optional<int> unknown_word;
};

template <class Word>
constexpr Spec unknown_as(Word word) {
    return {.unknown_word = static_cast<int>(word)};
}

/// What is wrong with a value, as the words that follow the field's name: "must be shorter".
struct Complaint {
    std::string text;
};

/// Someone's text in quotes, short and printable, for an error's sentence.
std::string quote(std::string_view text);

/// A Spec's `clean` for text that others will see.
std::string require_printable(std::string_view text);

/// Whether this walk of a field list is the one that decodes.
template <class Walk>
inline constexpr bool reads = requires(std::remove_cvref_t<Walk> walk) { walk.has(""); };

template <std::size_t size>
struct Vocabulary {
    std::string_view type;  ///< The enum's name in the schema.
    std::array<std::string_view, size> words;
};

/// The words are in the order of the enumerators.
template <class... Words>
constexpr auto vocabulary(std::string_view type, const Words&... words) {
    return Vocabulary<sizeof...(words)>{type, {words...}};
}

/// Every enum that is sent as a word specializes this with a `vocabulary`.
template <class Word>
inline constexpr auto words_of = nullptr;

template <class T>
concept Word = !std::is_null_pointer_v<decltype(words_of<T>)>;

template <class T>
concept Object = requires { T::type; };

template <class... Variants>
struct Concat;
template <class Only>
struct Concat<Only> {
    using Type = Only;
};
template <class... A, class... B, class... Rest>
struct Concat<std::variant<A...>, std::variant<B...>, Rest...> : Concat<std::variant<A..., B...>, Rest...> {};

/// One variant with the alternatives of several.
template <class... Variants>
using Joined = typename Concat<Variants...>::Type;

}  // namespace inarow::codec
