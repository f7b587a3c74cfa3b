// The stored form of a struct.
//
// A record is its fields and then a CRC-32 of its key and those fields. A field begins with its tag times two, plus
// one if a length and that many bytes follow rather than a number. Numbers are base-128 varints, low digits first.
// A list repeats its field. Zero, empty and absent values are left out, and a reader skips tags that it does not
// know, so a struct can gain fields. A variant is a struct with one field, whose tag is the index plus one.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "protocol/terms.hpp"

namespace inarow {

/// Gives a member its tag in stored records. A tag is never given to another member.
template <class Member>
struct Tag {
    std::uint64_t number;
    Member member;
};

template <class Member>
Tag(int, Member) -> Tag<Member>;

namespace stored {

/// The tuple of a struct's tags. Specialise it for a struct that cannot have the function.
template <class T>
inline constexpr auto fields = T::stored_fields();

/// Specialise it for an enum whose values index something.
template <class T>
inline constexpr std::uint64_t highest = UINT64_MAX;

/// Says where a record belongs, so that one which turns up in another place fails its checksum.
struct Key {
    std::uint64_t id = 0;
    std::uint64_t position = 0;
};

[[noreturn]] void throw_unreadable();

void put_number(std::string& out, std::uint64_t number);
void put_bytes(std::string& out, std::string_view bytes);

// These two remove what they read from the front of `in`, and throw Damaged if it is cut short.
std::uint64_t take_number(std::string_view& in);
std::string_view take_bytes(std::string_view& in);

void add_checksum(std::string& bytes, Key key);
/// Gives the bytes without their checksum, or throws Damaged.
std::string_view verify_checksum(std::string_view bytes, Key key);

namespace detail {

template <class T>
concept Number = std::is_scalar_v<T> || std::is_same_v<T, Millis> || std::is_same_v<T, WallTime>;
template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept List = requires(T values) { values.emplace_back(); };
template <class T>
concept Choice = requires(T value) { value.valueless_by_exception(); };

struct Field {
    std::uint64_t tag = 0;
    std::uint64_t number = 0;
    std::string_view bytes;
};

Field take_field(std::string_view& in);
/// Puts the length of `out` from `start` on into the byte before it, and makes more room if that is too little.
void fill_in_length(std::string& out, std::size_t start);

template <class T>
void put_fields(std::string& out, const T& value);
template <class T>
void take_fields(std::string_view in, T& value);

template <class T>
void put_field(std::string& out, std::uint64_t tag, const T& value) {
    if constexpr (Optional<T>) {
        if (value) put_field(out, tag, *value);
    } else if constexpr (List<T>) {
        for (const auto& element : value) put_field(out, tag, element);
    } else if constexpr (std::is_same_v<T, WallTime>) {
        put_field(out, tag, value.time_since_epoch());
    } else if constexpr (std::is_same_v<T, Millis>) {
        put_field(out, tag, value.count());
    } else if constexpr (Number<T>) {
        put_number(out, 2 * tag);
        put_number(out, static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<T, std::string>) {
        put_number(out, (2 * tag) + 1);
        put_bytes(out, value);
    } else {
        put_number(out, (2 * tag) + 1);
        out += '\0';
        const std::size_t start = out.size();
        put_fields(out, value);
        fill_in_length(out, start);
    }
}

template <class T>
void put_member(std::string& out, std::uint64_t tag, const T& value) {
    if constexpr (Number<T> || std::is_same_v<T, std::string>) {
        if (value == T{}) return;
    }
    put_field(out, tag, value);
}

template <class T>
void put_fields(std::string& out, const T& value) {
    if constexpr (Choice<T>) {
        std::visit([&](const auto& held) { put_field(out, value.index() + 1, held); }, value);
    } else {
        std::apply([&](auto... tags) { (put_member(out, tags.number, value.*tags.member), ...); }, fields<T>);
    }
}

template <class T>
void read_field(const Field& field, T& value) {
    if constexpr (Optional<T>) {
        read_field(field, value.emplace());
    } else if constexpr (List<T>) {
        read_field(field, value.emplace_back());
    } else if constexpr (std::is_scalar_v<T>) {
        if (field.number > highest<T>) throw_unreadable();
        value = static_cast<T>(field.number);
    } else if constexpr (Number<T>) {
        // The bound lets it be counted in nanoseconds, and allows any year up to 2248.
        if (field.number >> 43 != 0) throw_unreadable();
        value = T(Millis(field.number));
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = field.bytes;
    } else {
        take_fields(field.bytes, value);
    }
}

template <class... Cases>
void take_case(const Field& field, std::variant<Cases...>& value) {
    std::uint64_t tag = 0;
    if (!((++tag == field.tag && (read_field(field, value.template emplace<Cases>()), true)) || ...)) {
        throw_unreadable();
    }
}

template <class T>
void take_fields(std::string_view in, T& value) {
    if constexpr (Choice<T>) {
        take_case(take_field(in), value);
    } else {
        // What was left out is zero, whatever default the member has.
        std::apply([&](auto... tags) { ((value.*tags.member = {}), ...); }, fields<T>);
        while (!in.empty()) {
            [[maybe_unused]] const Field field = take_field(in);
            std::apply(
                [&](auto... tags) {
                    ((tags.number == field.tag ? read_field(field, value.*tags.member) : void()), ...);
                },
                fields<T>);
        }
    }
}

}  // namespace detail

template <class T>
std::string encode(const T& value, Key key = {}) {
    constexpr std::size_t room_for_a_move = 32;
    std::string bytes;
    bytes.reserve(room_for_a_move);
    detail::put_fields(bytes, value);
    add_checksum(bytes, key);
    return bytes;
}

/// Throws Damaged.
template <class T>
T decode(std::string_view bytes, Key key = {}) {
    T value;
    detail::take_fields(verify_checksum(bytes, key), value);
    return value;
}

}  // namespace stored
}  // namespace inarow
