#include "protocol/json_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

#include "protocol/text.hpp"

namespace inarow::json {
namespace {

using IntegerRange = std::numeric_limits<std::int64_t>;

/// The library's explanation, without its error number, and with a quotation that is short and printable.
std::string explain_syntax_fault(std::string_view what, std::string_view text, std::size_t position) {
    what = what.substr(0, what.find("; last read"));
    if (const auto dash = what.find(" - "); dash != std::string_view::npos) {
        what.remove_prefix(dash + 3);
    } else {
        what = "a syntax error";
    }
    std::string explanation = std::string(what) + " at byte " + std::to_string(position);
    if (position < 1 || position > text.size()) return explanation;
    return explanation + ", from '" + printable(first_code_points(text.substr(position - 1), 12)) + "'";
}

/// Receives the events of nlohmann's SAX parser, which does not recurse.
class DocumentBuilder {
public:
    DocumentBuilder(std::string_view text, Document& document) : text_(text), document_(document) {}

    bool null() {
        add(Kind::Null);
        return true;
    }
    bool boolean(bool value) {
        add(Kind::Boolean).integer = value ? 1 : 0;
        return true;
    }
    bool number_integer(std::int64_t value) {
        add(Kind::Integer).integer = value;
        return true;
    }
    bool number_unsigned(std::uint64_t value) {
        if (std::in_range<std::int64_t>(value)) return number_integer(static_cast<std::int64_t>(value));
        return add_inexact(IntegerRange::max(), std::to_string(value));
    }
    bool number_float(double value, const std::string& written) {
        if (value != std::floor(value)) {
            add(Kind::Fraction);
            return true;
        }
        if (std::abs(value) < 0x1p53) return number_integer(static_cast<std::int64_t>(value));
        return add_inexact(value < 0 ? IntegerRange::min() : IntegerRange::max(), written);
    }
    bool string(const std::string& text) {
        add(Kind::String).text.append(text);
        return true;
    }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool start_object(std::size_t /*size*/) { return open(Kind::Object); }
    bool start_array(std::size_t /*size*/) { return open(Kind::Array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(const std::string& name) {
        if (depth_ <= max_depth) open_[depth_ - 1]->items.emplace_back().name.append(name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) {
        constexpr int number_overflow = 406;
        if (error.id != number_overflow) {
            document_.fault = Fault::Syntax;
            document_.detail = explain_syntax_fault(error.what(), text_, position);
        } else if (document_.fault == Fault::None) {
            document_.fault = Fault::HugeNumber;
            document_.detail = path();
        }
        return false;
    }

private:
    Value& add(Kind kind) {
        Value* value = &document_.root;
        if (depth_ > max_depth) {
            value = &discarded_;
        } else if (depth_ > 0) {
            Value& parent = *open_[depth_ - 1];
            value = parent.kind == Kind::Object ? &parent.items.back() : &parent.items.emplace_back();
        }
        value->kind = kind;
        return *value;
    }

    bool add_inexact(std::int64_t nearest, const std::string& written) {
        Value& value = add(Kind::Integer);
        value.integer = nearest;
        value.text = written;
        return true;
    }

    // Reading goes on past the depth limit, so that a later `id` is still found.
    bool open(Kind kind) {
        Value& value = add(kind);
        if (depth_ == 0) value.items.reserve(usual_fields);
        if (depth_ < max_depth) {
            open_[depth_] = &value;
        } else {
            document_.fault = Fault::TooDeep;
        }
        ++depth_;
        return true;
    }

    bool close() {
        --depth_;
        return true;
    }

    [[nodiscard]] std::string path() const {
        std::string names;
        for (std::size_t level = 0; level < depth_ && open_[level]->kind == Kind::Object; ++level) {
            names.append(level == 0 ? "" : ".").append(open_[level]->items.back().name);
        }
        return names;
    }

    static constexpr std::size_t usual_fields = 9;

    std::string_view text_;
    Document& document_;
    std::array<Value*, max_depth> open_{};
    std::size_t depth_ = 0;
    Value discarded_;
};

}  // namespace

const Value* Value::find(std::string_view field) const {
    const auto found = std::ranges::find(items, field, &Value::name);
    return found == items.end() || found->kind == Kind::Null ? nullptr : &*found;
}

Document read(std::string_view text) {
    Document document;
    DocumentBuilder builder(text, document);
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder);
    // The library takes a NUL for the end of the input.
    if (const auto nul = text.find('\0'); nul != std::string_view::npos) {
        document.fault = Fault::Syntax;
        document.detail = "a NUL, as in UTF-16 or at the end of a C string, at byte " + std::to_string(nul + 1);
    }
    return document;
}

}  // namespace inarow::json
