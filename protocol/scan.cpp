#include "protocol/scan.hpp"

#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/text.hpp"

namespace inarow::codec {
namespace {

constexpr std::size_t max_depth = 8;
constexpr std::size_t max_id_bytes = 64;

message::Error bad_json(std::string_view complaint) {
    return {.code = ErrorCode::BadJson, .message = fmt::format("The message {}.", complaint)};
}

message::Error bad_syntax(std::string_view cause) {
    return bad_json(fmt::format("is not JSON in UTF-8: {}", cause));
}

/// Gives the library's explanation without its error number, and with a quotation that is short and printable.
std::string explain(std::string_view what, std::string_view text, std::size_t position) {
    what = what.substr(0, what.find("; last read"));
    const auto dash = what.find(" - ");
    std::string explanation = fmt::format(
        "{} at byte {}", dash == std::string_view::npos ? "a syntax error" : what.substr(dash + 3), position);
    if (position < 1 || position > text.size()) return explanation;
    return fmt::format("{}, from '{}'", explanation, printable(first_code_points(text.substr(position - 1), 12)));
}

/// Receives the events of nlohmann's SAX parser. It reads on past the depth limit, so that a later `id` is found.
class Scanner {
public:
    Scanner(std::string_view text, Scan& found) : text_(text), found_(found) { found_.keys.reserve(8); }

    bool null() { return true; }
    bool boolean(bool /*value*/) { return other_value(); }
    bool binary(const nlohmann::json::binary_t& /*bytes*/) { return other_value(); }
    bool number_integer(std::int64_t value) { return at_ == Id ? take_id(std::to_string(value)) : other_value(); }

    bool number_unsigned(std::uint64_t value) {
        if (at_ == Id) return take_id(std::to_string(value));
        if (at_ != MovePly || std::cmp_greater(value, max_board_side * max_board_side)) return other_value();
        move_.ply = Ply{static_cast<int>(value)};
        return true;
    }

    bool number_float(double value, const std::string& written) {
        if (at_ != Id || value != std::floor(value)) return other_value();
        if (std::abs(value) < 0x1p53) return number_integer(static_cast<std::int64_t>(value));
        return written.size() <= max_id_bytes ? take_id(written) : other_value();
    }

    bool string(const std::string& value) {
        if (at_ == Id && value.size() <= max_id_bytes) return take_id(nlohmann::json(value).dump());
        if (at_ == Type) {
            is_move_ = value == request::Move::type;
        } else if (at_ == At) {
            cell_ = parse_cell(value);
        } else if (at_ == Game) {
            move_.game = parse_game_id(value);
            plain_ = plain_ && move_.game;
        } else {
            other_value();
        }
        return true;
    }

    bool start_object(std::size_t /*size*/) {
        is_object_ = is_object_ || depth_ == 0;
        return open();
    }
    bool start_array(std::size_t /*size*/) { return open(); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        if (depth_ > max_depth) return true;
        found_.keys.push_back({last_key_[depth_ - 1], name});
        last_key_[depth_] = found_.keys.size();
        if (depth_ > 1) return true;
        constexpr std::array<std::string_view, Other> names{"id", "type", "game", "at", "ply"};
        at_ = static_cast<Field>(std::ranges::find(names, name) - names.begin());
        plain_ = plain_ && at_ != Other && seen_[at_] == 0;
        ++seen_[at_];
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) {
        constexpr int number_overflow = 406;
        if (error.id != number_overflow) {
            found_.error = bad_syntax(explain(error.what(), text_, position));
        } else if (is_object_ && !too_deep_) {
            found_.error = bad_field(path(last_key_[depth_]), "is out of range");
        }
        return false;
    }

    void finish() {
        if (seen_[Id] > 1) found_.id.reset();
        if (const auto nul = text_.find('\0'); nul != std::string_view::npos) {
            found_.error =
                bad_syntax(fmt::format("a NUL, as in UTF-16 or at the end of a C string, at byte {}", nul + 1));
        }
        if (found_.error) return;
        if (!is_object_) {
            found_.error = bad_json(R"(must be one JSON object, such as {"type":"play"})");
        } else if (too_deep_) {
            found_.error = bad_json(fmt::format("is nested deeper than {}", max_depth));
        } else if (plain_ && is_move_ && cell_) {
            move_.at = *cell_;
            found_.move = move_;
        }
    }

private:
    /// The top-level field whose value comes next.
    enum Field : std::uint8_t { Id, Type, Game, At, MovePly, Other };

    bool take_id(std::string json) {
        found_.id = RequestId{std::move(json)};
        return true;
    }

    bool other_value() {
        plain_ = false;
        return true;
    }

    bool open() {
        if (depth_ > 0) other_value();
        at_ = Other;
        too_deep_ = ++depth_ > max_depth || too_deep_;
        if (depth_ <= max_depth) last_key_[depth_] = last_key_[depth_ - 1];
        return true;
    }

    bool close() {
        --depth_;
        return true;
    }

    [[nodiscard]] std::string path(std::size_t key_number) const {
        const Key& last = found_.keys.at(key_number - 1);
        return last.parent == 0 ? last.name : path(last.parent) + "." + last.name;
    }

    std::string_view text_;
    Scan& found_;
    std::size_t depth_ = 0;
    std::array<std::size_t, max_depth + 1> last_key_{};  ///< For each depth, as Key::parent counts.
    Field at_ = Other;
    std::array<int, Other + 1> seen_{};
    bool is_object_ = false;
    bool too_deep_ = false;

    bool plain_ = true;
    bool is_move_ = false;
    std::optional<Cell> cell_;
    request::Move move_;
};

}  // namespace

Scan scan(std::string_view text) {
    Scan found;
    Scanner scanner(text, found);
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &scanner);
    scanner.finish();
    return found;
}

message::Error bad_field(const std::string& path, std::string_view complaint) {
    return {.code = ErrorCode::BadRequest, .message = fmt::format("{} {}.", quote(path), complaint), .field = path};
}

}  // namespace inarow::codec
