// Writes requests and messages by their field lists.
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "protocol/codec.hpp"
#include "protocol/words.hpp"

namespace inarow {
namespace codec {
namespace {

/// Builds a tree for nlohmann to print.
class TreeOutput {
public:
    void key(std::string_view name) { key_ = name; }
    void null() { next(); }
    void boolean(bool flag) { next() = flag; }
    void integer(std::int64_t number) { next() = number; }
    void fraction(double number) { next() = number; }
    void word(std::string_view plain) { next() = plain; }
    void text(std::string_view any) { next() = valid_utf8(any); }

    void begin_object() {
        open_.push_back(&(next() = Tree::object()));
        // An ordered object copies its values when it grows.
        open_.back()->get_ref<Tree::object_t&>().reserve(open_.size() == 1 ? 24 : 12);
    }
    void begin_array() { open_.push_back(&(next() = Tree::array())); }
    void end_object() { open_.pop_back(); }
    void end_array() { open_.pop_back(); }

    [[nodiscard]] std::string finish() const { return root_.dump(); }

private:
    using Tree = nlohmann::ordered_json;

    Tree& next() {
        if (open_.empty()) return root_;
        if (open_.back()->is_array()) return open_.back()->emplace_back();
        return open_.back()->get_ref<Tree::object_t&>().emplace_back(key_, nullptr).second;
    }

    Tree root_;
    std::vector<Tree*> open_;
    std::string_view key_;
};

/// Writes straight into one string. Every value is followed by a comma, which a closing bracket takes back.
class DirectOutput {
public:
    explicit DirectOutput(std::size_t expected_bytes) : out_(expected_bytes, '\0') {}

    [[gnu::always_inline]] void key(std::string_view name) { put("\"", name, "\":"); }
    void null() { put("null,"); }
    void boolean(bool flag) { put(flag ? "true," : "false,"); }
    void integer(std::int64_t number) {
        std::array<char, 20> digits{};
        put("", {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr}, ",");
    }
    void fraction(double number) { put("", nlohmann::ordered_json(number).dump(), ","); }
    void word(std::string_view plain) { put("\"", plain, "\","); }
    void text(std::string_view any) { put("", nlohmann::ordered_json(valid_utf8(any)).dump(), ","); }

    void begin_object() { put("{"); }
    void begin_array() { put("["); }
    void end_object() { close("},"); }
    void end_array() { close("],"); }

    std::string finish() {
        out_.resize(used_ - 1);
        return std::move(out_);
    }

private:
    // These copies are inlined, which std::string's own appends are not.
    [[gnu::always_inline]] void put(std::string_view first, std::string_view second = "", std::string_view third = "") {
        const std::size_t needed = used_ + first.size() + second.size() + third.size();
        if (needed > out_.size()) out_.resize(2 * needed);
        char* const at = out_.data() + std::exchange(used_, needed);
        std::ranges::copy(third, std::ranges::copy(second, std::ranges::copy(first, at).out).out);
    }

    void close(std::string_view bracket) {
        if (out_[used_ - 1] == ',') --used_;
        put(bracket);
    }

    std::string out_;
    std::size_t used_ = 0;
};

/// The walk of a field list that encodes.
template <class Output>
struct Writer {
    Output out;

    void operator()(std::string_view name, const auto& member, const Spec& /*spec*/ = {}) {
        out.key(name);
        write(member);
    }
    template <class T>
    void optional(std::string_view name, const T& member, const Spec& /*spec*/ = {}) {
        if (member != T{}) (*this)(name, member);
    }
    void defaulted(std::string_view name, const auto& member, const Spec& /*spec*/ = {}) { (*this)(name, member); }
    template <class T>
    void group(const std::optional<T>& member) {
        if (member) T::fields(*this, *member);
    }
    void either(std::initializer_list<std::string_view> /*some*/, std::initializer_list<std::string_view> /*others*/) {}

    void write(bool flag) { out.boolean(flag); }
    void write(int number) { out.integer(number); }
    void write(double number) {
        number == std::floor(number) ? out.integer(std::llround(number)) : out.fraction(number);
    }
    void write(Ply ply) { out.integer(ply.count); }
    void write(Millis time) { out.integer(time.count()); }
    void write(const std::string& text) { out.text(text); }
    void write(Cell cell) { out.word(to_string(cell)); }
    void write(GameId id) { out.word(to_string(id)); }
    void write(PlayerId id) { out.word(to_string(id)); }
    void write(TokenId id) { out.word(to_string(id)); }
    void write(TournamentId id) { out.word(to_string(id)); }
    void write(Points points) { write(points.number()); }
    void write(WallTime time) { out.word(to_rfc3339(time)); }
    void write(Word auto word) { out.word(word_for(word)); }

    void write(const message::Board& board) {
        const auto cols = static_cast<std::size_t>(board.cols);
        out.begin_array();
        for (std::size_t start = 0; cols > 0 && start < board.cells.size(); start += cols) {
            out.word(std::string_view(board.cells).substr(start, cols));
        }
        out.end_array();
    }

    template <Object T>
    void write(const T& object) {
        out.begin_object();
        T::fields(*this, object);
        out.end_object();
    }

    template <class T>
    void write(const BySide<T>& both) {
        out.begin_object();
        for (const Side side : both_sides) (*this)(word_for(side), both[side]);
        out.end_object();
    }

    template <class T>
    void write(const std::vector<T>& list) {
        out.begin_array();
        for (const T& element : list) write(element);
        out.end_array();
    }

    template <Word K, class T>
    void write(const std::map<K, T>& map) {
        out.begin_object();
        for (const auto& [key, value] : map) (*this)(word_for(key), value);
        out.end_object();
    }

    template <class T>
    void write(const std::optional<T>& maybe) {
        maybe ? write(*maybe) : out.null();
    }

    template <Object T>
    void write_with_type(const T& content) {
        out.begin_object();
        out.key("type");
        out.word(T::type);
        T::fields(*this, content);
        out.end_object();
    }
};

std::string encode_by_tree(const auto& variant) {
    Writer<TreeOutput> writer;
    std::visit([&](const auto& content) { writer.write_with_type(content); }, variant);
    return writer.out.finish();
}

std::string encode_directly(const auto& state, std::size_t usual_bytes) {
    // There is room for the usual fields and an id, so that one allocation serves.
    Writer<DirectOutput> writer{DirectOutput(usual_bytes + state.board.cells.size() * 5 / 4)};
    writer.write_with_type(state);
    return writer.out.finish();
}

std::string encode_element(const auto& element) {
    Writer<DirectOutput> writer{DirectOutput(128)};
    writer.write(element);
    return writer.out.finish();
}

}  // namespace

std::string encode_message_by_tree(const Message& message) {
    return encode_by_tree(message);
}

}  // namespace codec

std::string encode_message(const Message& message) {
    if (const auto* moved = std::get_if<message::Moved>(&message)) return codec::encode_directly(*moved, 320);
    if (const auto* game = std::get_if<message::Game>(&message)) return codec::encode_directly(*game, 768);
    return codec::encode_message_by_tree(message);
}

std::string encode_entry(const message::Standing& standing) {
    return codec::encode_element(standing);
}

std::string encode_entry(const message::Pairing& pairing) {
    return codec::encode_element(pairing);
}

void add_id(std::string& encoded, const RequestId& id) {
    encoded.pop_back();
    encoded.append(",\"id\":").append(id.json).push_back('}');
}

std::string encode_request(const Request& request, const std::optional<RequestId>& id) {
    std::string encoded = codec::encode_by_tree(request);
    if (id) add_id(encoded, *id);
    return encoded;
}

std::string encode_admin_request(const AdminRequest& request) {
    return codec::encode_by_tree(request);
}

}  // namespace inarow
