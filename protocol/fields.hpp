// Typed, checked access to the fields of a JSON object, for the decoders in this folder only.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "protocol/codec.hpp"
#include "protocol/json_reader.hpp"
#include "protocol/words.hpp"

namespace inarow::json {

/// Thrown at the first field that is wrong. It never leaves this folder.
struct Refusal {
    message::Error error;
};

/// Someone's text in quotes, short and printable, for an error's sentence.
std::string quote(std::string_view text);

/// A field that may be absent or null. Asking for its value throws a Refusal unless it is there and of that type.
class Field {
public:
    Field(const Value* value, std::string_view parent, std::string_view name)
        : value_(value), parent_(parent), name_(name) {}

    explicit operator bool() const { return value_ != nullptr; }

    /// A field of this object.
    Field operator[](std::string_view name) const { return {as(Kind::Object).find(name), name_, name}; }

    /// Refuses a field of this object that is repeated, or neither among `names` nor, at the top, `type` or `id`.
    void allow(std::initializer_list<std::string_view> names) const;

    [[nodiscard]] bool boolean() const { return as(Kind::Boolean).integer != 0; }
    [[nodiscard]] const std::string& string() const { return as(Kind::String).text; }
    [[nodiscard]] Millis millis() const { return Millis{as(Kind::Integer).integer}; }
    /// What lies beyond a million either way reads as that: as wrong as the real number, and safe to add to.
    [[nodiscard]] int count() const;
    [[nodiscard]] Cell cell() const;
    [[nodiscard]] std::vector<Cell> cells() const { return list(&Field::cell); }

    template <class Word>
    [[nodiscard]] Word word() const {
        if (const auto parsed = parse_word<Word>(string())) return *parsed;
        refuse("must be one of " + word_choices<Word>() + ", not " + quote(string()));
    }

    /// `read` is a member or function that takes a Field.
    template <class Read>
    [[nodiscard]] auto maybe(Read read) const {
        return value_ != nullptr ? std::optional(std::invoke(read, *this)) : std::nullopt;
    }

    template <class Read>
    [[nodiscard]] std::vector<std::decay_t<std::invoke_result_t<Read, Field>>> list(Read read) const {
        std::vector<std::decay_t<std::invoke_result_t<Read, Field>>> elements;
        for (const Value& item : as(Kind::Array).items)
            elements.push_back(std::invoke(read, Field(&item, parent_, name_)));
        return elements;
    }

    /// Throws a `bad_request` whose sentence is this field's path and then the complaint.
    [[noreturn]] void refuse(const std::string& complaint) const;

private:
    [[nodiscard]] const Value& as(Kind kind) const {
        if (value_ == nullptr || value_->kind != kind) refuse_kind(kind);
        return *value_;
    }
    [[noreturn]] void refuse_kind(Kind wanted) const;

    const Value* value_;
    std::string_view parent_;
    std::string_view name_;
};

/// The `id` of an object, if it has exactly one and that is valid.
std::optional<RequestId> read_id(const Value& object);

}  // namespace inarow::json
