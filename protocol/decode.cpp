// Reads requests and messages by their field lists. Requests are read strictly. Messages are read leniently, because
// a newer server may add fields and words.
#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "protocol/codec.hpp"
#include "protocol/scan.hpp"
#include "protocol/words.hpp"

namespace inarow {
namespace codec {
namespace {

using Parsed = nlohmann::json;
using Names = std::vector<std::string_view>;

/// Thrown at the first field that is wrong.
struct Refusal {
    message::Error error;
};

/// What reading a request needs besides its tree.
struct RequestContext {
    std::span<const Key> keys;
    /// It is reported after all other checks, so that a malformed request is always a `bad_request`.
    std::optional<message::Error> impossible_id;
};

/// A value of the tree with its name, for errors.
struct Node {
    const Parsed* json = nullptr;  ///< Null if the field is absent or null.
    std::string_view parent;
    std::string_view name;
    RequestContext* request = nullptr;  ///< Null in a message.

    [[nodiscard]] Node operator[](std::string_view key) const {
        expect(json != nullptr && json->is_object(), "an object");
        const auto found = json->find(key);
        return {found == json->end() || found->is_null() ? nullptr : &*found, name, key, request};
    }

    [[nodiscard]] std::string path() const { return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", name); }
    [[noreturn]] void refuse(std::string_view complaint) const { throw Refusal{bad_field(path(), complaint)}; }

    [[nodiscard]] bool is_whole() const {
        return json != nullptr && json->is_number() && json->get<double>() == std::floor(json->get<double>());
    }

    void expect(bool fits, std::string_view wanted) const {
        if (fits) return;
        if (json == nullptr) refuse("is missing");
        const char* found = json->is_null()      ? "null"
                            : json->is_boolean() ? "a boolean"
                            : json->is_string()  ? "a string"
                            : json->is_array()   ? "a list"
                            : json->is_object()  ? "an object"
                            : is_whole()         ? "an integer"
                                                 : "a fraction";
        refuse(fmt::format("has {} where {} belongs", found, wanted));
    }

    [[nodiscard]] const std::string& string() const {
        expect(json != nullptr && json->is_string(), "a string");
        return json->get_ref<const std::string&>();
    }

    [[nodiscard]] std::vector<Node> elements() const {
        expect(json != nullptr && json->is_array(), "a list");
        std::vector<Node> nodes;
        nodes.reserve(json->size());
        for (const Parsed& element : *json) nodes.push_back({&element, parent, name, request});
        return nodes;
    }

    [[nodiscard]] bool breaks(const Spec& spec, std::int64_t number) const {
        return request != nullptr && !spec.checked_elsewhere &&
               (number < spec.min.value_or(number) || number > spec.max.value_or(number));
    }

    /// A number beyond `limit` either way reads as the limit, where the library's conversion would wrap it round.
    [[nodiscard]] std::int64_t integer(const Spec& spec, double limit) const {
        expect(is_whole(), "an integer");
        const auto number = static_cast<std::int64_t>(std::clamp(json->get<double>(), -limit, limit));
        require_within(spec, number);
        return number;
    }

    void require_within(const Spec& spec, std::int64_t number) const {
        if (!breaks(spec, number)) return;
        if (!spec.min || !spec.max) {
            refuse(fmt::format("must be at {} {}", spec.min ? "least" : "most", spec.min ? *spec.min : *spec.max));
        }
        refuse(fmt::format("must be from {} to {}", *spec.min, *spec.max));
    }

    /// Refuses a field of this object that is repeated or not among `names`.
    void allow(const Names& names) const {
        expect(json != nullptr && json->is_object(), "an object");
        const std::span<const Key> keys = request->keys;
        Names seen;
        for (const Key& key : keys) {
            if (name.empty() ? key.parent != 0 : key.parent == 0 || keys[key.parent - 1].name != name) continue;
            if (std::ranges::count(names, key.name) == 0) {
                (*this)[key.name].refuse(fmt::format("is not a field here; the fields are {}", fmt::join(names, ", ")));
            }
            if (std::ranges::count(seen, key.name) > 0) (*this)[key.name].refuse("is given more than once");
            seen.push_back(key.name);
        }
    }
};

void read(const Node& node, bool& flag, const Spec& /*spec*/) {
    node.expect(node.json != nullptr && node.json->is_boolean(), "a boolean");
    flag = node.json->get<bool>();
}

void read(const Node& node, int& number, const Spec& spec) {
    number = static_cast<int>(node.integer(spec, 1e6));
}

void read(const Node& node, double& number, const Spec& spec) {
    node.expect(node.json != nullptr && node.json->is_number(), "a number");
    number = node.json->get<double>();
    // The limits are whole, so a fraction is within them if the whole numbers on both sides of it are.
    const double held = std::clamp(number, -0x1p53, 0x1p53);
    for (const double whole : {std::floor(held), std::ceil(held)})
        node.require_within(spec, static_cast<std::int64_t>(whole));
}

void read(const Node& node, Ply& ply, const Spec& spec) {
    read(node, ply.count, spec);
}

void read(const Node& node, Millis& time, const Spec& spec) {
    time = Millis{node.integer(spec, 0x1p53)};
}

void read(const Node& node, std::string& text, const Spec& spec) {
    try {
        text = node.request != nullptr && spec.clean != nullptr ? spec.clean(node.string()) : node.string();
    } catch (const Complaint& complaint) {
        node.refuse(complaint.text);
    }
    if (const auto length = static_cast<std::int64_t>(count_code_points(text)); node.breaks(spec, length)) {
        node.refuse(fmt::format("must be {} to {} characters long, not {}", spec.min.value_or(0),
                                spec.max.value_or(max_request_bytes), length));
    }
}

void read(const Node& node, Cell& cell, const Spec& /*spec*/) {
    auto parsed = parse_cell(node.string());
    if (!parsed) parsed = parse_cell(fold_typed(node.string()));
    if (!parsed) {
        node.refuse(fmt::format("has {}, which is no cell: write a column letter and a row number, such as b2",
                                quote(node.string())));
    }
    cell = *parsed;
}

/// An id that no server could have issued is answered like one that this server does not have.
void note_impossible_id(const Node& node, std::string_view kind, ErrorCode code) {
    if (node.request == nullptr) node.refuse(fmt::format("is no {} id", kind));
    node.request->impossible_id = {code, fmt::format("There is no {} {}.", kind, quote(node.string()))};
}

void read(const Node& node, GameId& id, const Spec& /*spec*/) {
    const auto parsed = parse_game_id(node.string());
    if (!parsed) note_impossible_id(node, "game", ErrorCode::NoSuchGame);
    id = parsed.value_or(GameId{});
}

void read(const Node& node, TournamentId& id, const Spec& /*spec*/) {
    const auto parsed = parse_tournament_id(node.string());
    if (!parsed) note_impossible_id(node, "tournament", ErrorCode::NoSuchTournament);
    id = parsed.value_or(TournamentId{});
}

void read(const Node& node, Points& points, const Spec& /*spec*/) {
    node.expect(node.json != nullptr && node.json->is_number(), "a number");
    const double quarters = 4 * node.json->get<double>();
    if (quarters < 0 || quarters > 0x1p53 || quarters != std::floor(quarters)) {
        node.refuse("must hold points, such as 0, 0.5 or 1");
    }
    points.quarters = static_cast<std::int64_t>(quarters);
}

void read(const Node& node, PlayerId& id, const Spec& /*spec*/) {
    const auto parsed = parse_player_id(node.string());
    if (!parsed) node.refuse("is no player id");
    id = *parsed;
}

void read(const Node& node, TokenId& id, const Spec& /*spec*/) {
    const auto parsed = parse_token_id(node.string());
    if (!parsed) node.refuse("is no token id: the reply to tokens lists them");
    id = *parsed;
}

void read(const Node& node, WallTime& time, const Spec& /*spec*/) {
    const auto parsed = parse_rfc3339(node.string());
    if (!parsed) node.refuse("must be a time such as 2026-03-01T09:30:00Z, not " + quote(node.string()));
    time = *parsed;
}

void read(const Node& node, message::Board& board, const Spec& /*spec*/) {
    for (const Node& element : node.elements()) {
        const std::string& row = element.string();
        if (board.cells.empty()) board.cols = static_cast<int>(row.size());
        if (std::cmp_not_equal(row.size(), board.cols)) node.refuse("has rows of different lengths");
        board.cells += row;
    }
    if (board.cells.empty() || board.cells.find_first_not_of(".xo") != std::string::npos) node.refuse("is no board");
}

[[noreturn]] void refuse_word(const Node& node, std::span<const std::string_view> words) {
    node.refuse(fmt::format("must be one of {}, not {}", fmt::join(words, ", "), quote(node.string())));
}

template <Word T>
void read(const Node& node, T& word, const Spec& spec) {
    const auto parsed = parse_word<T>(node.string());
    if (!parsed && !spec.unknown_word) refuse_word(node, words_of<T>.words);
    word = parsed ? *parsed : static_cast<T>(*spec.unknown_word);
}

/// A client can do without a word that it does not know, if that is optional or one of a list.
template <class T>
bool is_dispensable(const Node& node, const Spec& spec) {
    if constexpr (Word<T>) return node.request == nullptr && !spec.unknown_word && !parse_word<T>(node.string());
    return false;
}

template <Object T>
void read(const Node& node, T& object, const Spec& spec);

template <class T>
void read(const Node& node, BySide<T>& both, const Spec& spec) {
    for (const Side side : both_sides) read(node[word_for(side)], both[side], spec);
}

template <class T>
void read(const Node& node, std::vector<T>& list, const Spec& spec) {
    for (const Node& element : node.elements()) {
        if (!is_dispensable<T>(element, spec)) read(element, list.emplace_back(), spec);
    }
    if (node.request != nullptr && spec.max_items && std::ssize(list) > *spec.max_items) {
        node.refuse(fmt::format("may have at most {} entries", *spec.max_items));
    }
}

template <Word K, class T>
void read(const Node& node, std::map<K, T>& map, const Spec& spec) {
    for (const std::string_view word : words_of<K>.words) {
        if (const Node entry = node[word]; entry.json != nullptr) read(entry, map[*parse_word<K>(word)], spec);
    }
}

template <class T>
void read(const Node& node, std::optional<T>& maybe, const Spec& spec) {
    if (node.json != nullptr && !is_dispensable<T>(node, spec)) read(node, maybe.emplace(), spec);
}

/// The walk of a field list that collects its names.
struct NameCollector {
    Names names;

    void operator()(std::string_view name, const auto& /*member*/, const Spec& /*spec*/ = {}) { names.push_back(name); }
    void optional(std::string_view name, const auto& member, const Spec& /*spec*/ = {}) { (*this)(name, member); }
    void defaulted(std::string_view name, const auto& member, const Spec& /*spec*/ = {}) { (*this)(name, member); }
    void either(const Names& /*some*/, const Names& /*others*/) {}

    template <class T>
    void group(const std::optional<T>& /*member*/) {
        const T blank{};
        T::fields(*this, blank);
    }
};

template <class T>
Names names_of(Names first = {}) {
    NameCollector collector{std::move(first)};
    collector.group(std::optional<T>{});
    return std::move(collector.names);
}

/// The walk of a field list that decodes.
struct Reader {
    Node object;

    void operator()(std::string_view name, auto& member, const Spec& spec = {}) { read(object[name], member, spec); }
    void optional(std::string_view name, auto& member, const Spec& spec = {}) {
        if (const Node node = object[name]; node.json != nullptr) read(node, member, spec);
    }
    void defaulted(std::string_view name, auto& member, const Spec& spec = {}) { optional(name, member, spec); }
    void either(const Names& /*some*/, const Names& /*others*/) {}

    template <class T>
    void group(std::optional<T>& member) {
        const auto given = [&](std::string_view name) { return has(name); };
        if (std::ranges::any_of(names_of<T>(), given)) T::fields(*this, member.emplace());
    }

    [[nodiscard]] bool has(std::string_view name) const { return object[name].json != nullptr; }
    [[noreturn]] void refuse(std::string_view name, std::string_view complaint) const {
        object[name].refuse(complaint);
    }
    [[noreturn]] void refuse_with_sentence(std::string_view name, const std::string& sentence) const {
        throw Refusal{{.code = ErrorCode::BadRequest, .message = sentence, .field = object[name].path()}};
    }
};

template <Object T>
void read(const Node& node, T& object, const Spec& /*spec*/) {
    // Unknown fields come first, because a misspelt field explains a missing one.
    if (node.request != nullptr) node.allow(names_of<T>(node.name.empty() ? Names{"type", "id"} : Names{}));
    Reader reader{node};
    T::fields(reader, object);
}

template <class... Types>
void read_by_type(const Node& root, std::variant<Types...>& content) {
    const Node type = root["type"];
    const std::string& word = type.string();
    const bool known = ((word == Types::type && (read(root, content.template emplace<Types>(), {}), true)) || ...);
    if (!known) refuse_word(type, std::array{Types::type...});
}

template <class Requests>
Decoded<Requests> decode_scanned(std::string_view text, Scan scanned) {
    if (scanned.error) return {std::move(scanned.id), std::move(*scanned.error)};
    const Parsed tree = Parsed::parse(text.data(), text.data() + text.size());
    RequestContext context{scanned.keys};
    const Node root{.json = &tree, .request = &context};
    try {
        if (!scanned.id && root["id"].json != nullptr) {
            root["id"].refuse("must be one integer, or one string of up to 64 bytes");
        }
        Requests request;
        read_by_type(root, request);
        if (context.impossible_id) throw Refusal{std::move(*context.impossible_id)};
        return {std::move(scanned.id), std::move(request)};
    } catch (Refusal& refusal) {
        return {std::move(scanned.id), std::move(refusal.error)};
    }
}

}  // namespace

DecodedRequest decode_request_by_tree(std::string_view text) {
    return decode_scanned<Request>(text, scan(text));
}

}  // namespace codec

DecodedRequest decode_request(std::string_view text) {
    codec::Scan scanned = codec::scan(text);
    if (scanned.move) return {std::move(scanned.id), Request{*scanned.move}};
    return codec::decode_scanned<Request>(text, std::move(scanned));
}

Decoded<AdminRequest> decode_admin_request(std::string_view text) {
    return codec::decode_scanned<AdminRequest>(text, codec::scan(text));
}

std::optional<DecodedMessage> decode_message(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) return std::nullopt;
    const auto tree = codec::Parsed::parse(text.data(), text.data() + text.size(), nullptr, /*allow_exceptions=*/false);
    if (!tree.is_object()) return std::nullopt;
    const codec::Node root{.json = &tree};
    DecodedMessage decoded;
    try {
        codec::read_by_type(root, decoded.content);
    } catch (const codec::Refusal&) {
        return std::nullopt;
    }
    if (const codec::Parsed* id = root["id"].json) {
        decoded.id =
            id->is_number_unsigned() ? RequestId{std::to_string(id->get<std::uint64_t>())} : codec::scan(text).id;
    }
    return decoded;
}

}  // namespace inarow
