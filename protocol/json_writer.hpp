// Writes JSON straight into one string, for the encoders in this folder only.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"
#include "protocol/words.hpp"

namespace inarow::json {

/// Every value is written with a comma after it, which the bracket that closes its container takes back.
class Writer {
public:
    explicit Writer(std::size_t expected_bytes) : out_(expected_bytes, '\0') {}

    /// What was written must be one whole value.
    std::string finish() &&;

    /// The name must need no escaping.
    Writer& key(std::string_view name) {
        put('"', name, "\":");
        return *this;
    }

    template <class Content>
    void object(const Content& write_fields) {
        *extend(1) = '{';
        write_fields();
        close('}');
    }

    template <class Content>
    void array(const Content& write_elements) {
        *extend(1) = '[';
        write_elements();
        close(']');
    }

    void null() { put('n', "ull", ","); }
    /// A string that is known to need no escaping.
    void plain(std::string_view text) { put('"', text, "\","); }
    void integer(std::int64_t number);

    /// Any bytes: broken UTF-8 becomes U+FFFD.
    void value(const std::string& text);
    void value(bool flag) { flag ? put('t', "rue", ",") : put('f', "alse", ","); }
    void value(int number) { integer(number); }
    void value(Millis time) { integer(time.count()); }
    void value(Ply ply) { integer(ply.count); }
    void value(Cell cell) { plain(to_string(cell)); }
    void value(GameId id) { plain(to_string(id)); }
    void value(PlayerId id) { plain(to_string(id)); }
    void value(const char*) = delete;

    template <class Word>
        requires std::is_enum_v<Word>
    void value(Word word) {
        plain(word_for(word));
    }

    template <class T>
    void value(const std::optional<T>& maybe) {
        maybe ? value(*maybe) : null();
    }

    template <class T>
    void value(const std::vector<T>& elements) {
        array([&] {
            for (const T& element : elements) value(element);
        });
    }

    template <class T>
    void field(std::string_view name, const T& content) {
        key(name).value(content);
    }

    /// Leaves the field out, where `field` would write null.
    template <class T>
    void field_if(std::string_view name, const std::optional<T>& maybe) {
        if (maybe) field(name, *maybe);
    }

    /// The four fields that requests and messages alike spell rules with.
    void rules_fields(const Rules& rules);

private:
    // Copying into room made beforehand is inlined, which std::string's own appends are not.
    char* extend(std::size_t bytes) {
        if (out_.size() - used_ < bytes) out_.resize(2 * (used_ + bytes));
        used_ += bytes;
        return out_.data() + (used_ - bytes);
    }

    void put(char first, std::string_view middle, std::string_view last) {
        char* at = extend(1 + middle.size() + last.size());
        *at = first;
        middle.copy(at + 1, middle.size());
        last.copy(at + 1 + middle.size(), last.size());
    }

    void close(char bracket);

    std::string out_;
    std::size_t used_ = 0;
};

}  // namespace inarow::json
