#include "server/store/stored_form.hpp"

#include <tuple>
#include <type_traits>
#include <utility>

#include "server/store/failures.hpp"

namespace inarow::stored {
namespace {

/// The stored fields of each struct, in their stored order. Changing a list is a new format version.
template <class T>
constexpr std::nullptr_t layout = nullptr;

// clang-format off
template <class T> constexpr auto layout<BySide<T>> = std::tuple(&BySide<T>::x, &BySide<T>::o);
template <> constexpr auto layout<Cell> = std::tuple(&Cell::row, &Cell::col);
template <> constexpr auto layout<Rules> = std::tuple(&Rules::variant, &Rules::rows, &Rules::cols, &Rules::k);
template <> constexpr auto layout<TimeControl> = std::tuple(&TimeControl::initial, &TimeControl::increment);
template <> constexpr auto layout<Settings> = std::tuple(&Settings::rules, &Settings::clock, &Settings::opening);
template <> constexpr auto layout<Link> = std::tuple(&Link::server, &Link::connection, &Link::epoch);
template <> constexpr auto layout<Player> = std::tuple(&Player::id, &Player::name, &Player::bot, &Player::can_return);
template <> constexpr auto layout<StampedEvent> = std::tuple(&StampedEvent::stamp, &StampedEvent::event);

using namespace event;
template <> constexpr auto layout<Started> = std::tuple(&Started::settings, &Started::players, &Started::links,
                                                        &Started::listed, &Started::seed, &Started::rematch_of);
template <> constexpr auto layout<Moved> = std::tuple(&Moved::at, &Moved::left);
template <> constexpr auto layout<Ended> = std::tuple(&Ended::winner, &Ended::reason, &Ended::left);
template <> constexpr auto layout<Offered> = std::tuple(&Offered::side, &Offered::what, &Offered::links);
template <> constexpr auto layout<Declined> = std::tuple(&Declined::offerer, &Declined::what);
template <> constexpr auto layout<TookBack> = std::tuple(&TookBack::asker, &TookBack::left);
template <> constexpr auto layout<Rematched> = std::tuple(&Rematched::next);
template <> constexpr auto layout<Left> = std::tuple(&Left::side, &Left::left);
template <> constexpr auto layout<Returned> = std::tuple(&Returned::side, &Returned::link, &Returned::name);
template <> constexpr auto layout<Interrupted> = std::tuple(&Interrupted::lost);

template <> constexpr auto layout<Place> = std::tuple(&Place::key);
template <> constexpr auto layout<Visitor> = std::tuple(&Visitor::player, &Visitor::link);
template <> constexpr auto layout<Wait> = std::tuple(&Wait::role, &Wait::place, &Wait::who, &Wait::settings,
                                                     &Wait::side, &Wait::across);

using namespace notice;
template <> constexpr auto layout<Begun> = std::tuple(&Begun::game, &Begun::start, &Begun::referee);
template <> constexpr auto layout<Replaced> = std::tuple(&Replaced::connection);
template <> constexpr auto layout<WaitEnded> = std::tuple(&WaitEnded::connection, &WaitEnded::cause);
template <> constexpr auto layout<Letter> = std::tuple(&Letter::game, &Letter::after, &Letter::to, &Letter::text,
                                                       &Letter::rematch_open);

/// The highest value of each enum that indexes something.
template <class T> constexpr std::uint64_t highest = UINT64_MAX;
template <> constexpr auto highest<Side> = static_cast<std::uint64_t>(Side::O);
template <> constexpr auto highest<Variant> = static_cast<std::uint64_t>(Variant::Caro);
template <> constexpr auto highest<Level> = static_cast<std::uint64_t>(Level::Max);
template <> constexpr auto highest<Reason> = static_cast<std::uint64_t>(Reason::Aborted);
template <> constexpr auto highest<OfferKind> = static_cast<std::uint64_t>(OfferKind::Rematch);
// clang-format on

[[noreturn]] void fail() {
    throw Damaged("a stored record cannot be read");
}

struct Writer {
    std::string out;

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_scalar_v<T>) {
            put_number(out, static_cast<std::uint64_t>(value));
        } else {
            std::apply([&](auto... fields) { (this->put(value.*fields), ...); }, layout<T>);
        }
    }

    void put(const std::string& text) { put_bytes(out, text); }
    void put(Millis duration) { put(duration.count()); }
    void put(WallTime time) { put(time.time_since_epoch()); }

    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    template <class T>
    void put(const std::vector<T>& values) {
        put(values.size());
        for (const T& value : values) put(value);
    }

    template <class... Cases>
    void put(const std::variant<Cases...>& value) {
        put(value.index());
        std::visit([this](const auto& held) { this->put(held); }, value);
    }
};

struct Reader {
    std::string_view in;

    template <class T>
    void take(T& value) {
        if constexpr (std::is_scalar_v<T>) {
            const std::uint64_t number = take_number(in);
            if (number > highest<T>) fail();
            value = static_cast<T>(number);
        } else {
            std::apply([&](auto... fields) { (this->take(value.*fields), ...); }, layout<T>);
        }
    }

    void take(std::string& text) { text = take_bytes(in); }
    void take(WallTime& time) { time = WallTime(take_duration()); }
    void take(Millis& duration) { duration = take_duration(); }

    /// Bounded so that it can be counted in nanoseconds: a stamp may lie in any year up to 2248.
    Millis take_duration() {
        const std::uint64_t count = take_number(in);
        if (count >> 43 != 0) fail();
        return Millis(count);
    }

    template <class T>
    void take(std::optional<T>& value) {
        if (take_number(in) != 0) take(value.emplace());
    }

    template <class T>
    void take(std::vector<T>& values) {
        for (auto count = take_number(in); count > 0; --count) take(values.emplace_back());
    }

    template <class... Cases>
    void take(std::variant<Cases...>& value) {
        const std::uint64_t wanted = take_number(in);
        std::uint64_t index = 0;
        if (!((index++ == wanted && (take(value.template emplace<Cases>()), true)) || ...)) fail();
    }
};

template <class T>
std::string to_bytes(const T& value) {
    Writer writer;
    writer.put(value);
    return std::move(writer.out);
}

template <class T>
T from_bytes(std::string_view bytes) {
    T value;
    Reader reader{bytes};
    reader.take(value);
    if (!reader.in.empty()) fail();
    return value;
}

}  // namespace

std::string encode(const StampedEvent& event) {
    return to_bytes(event);
}

std::string encode(const Wait& wait) {
    return to_bytes(wait);
}

std::string encode(const Mail& mail) {
    return to_bytes(mail);
}

StampedEvent decode_event(std::string_view bytes) {
    return from_bytes<StampedEvent>(bytes);
}

Wait decode_wait(std::string_view bytes) {
    return from_bytes<Wait>(bytes);
}

Mail decode_mail(std::string_view bytes) {
    return from_bytes<Mail>(bytes);
}

void put_number(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
    out += static_cast<char>(number);
}

void put_bytes(std::string& out, std::string_view bytes) {
    put_number(out, bytes.size());
    out += bytes;
}

std::uint64_t take_number(std::string_view& in) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !in.empty(); shift += 7) {
        const auto digit = static_cast<unsigned char>(in.front());
        in.remove_prefix(1);
        number |= std::uint64_t{digit & 0x7FU} << shift;
        if (digit < 0x80) return number;
    }
    fail();
}

std::string_view take_bytes(std::string_view& in) {
    const std::uint64_t size = take_number(in);
    if (size > in.size()) fail();
    const std::string_view bytes = in.substr(0, size);
    in.remove_prefix(size);
    return bytes;
}

}  // namespace inarow::stored
