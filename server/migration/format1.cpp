#include "server/migration/format1.hpp"

#include "server/platform/db/record.hpp"

namespace inarow::format1 {
namespace {

/// Fields follow each other without tags. A list has its length first, and an optional value a flag.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : in_(bytes) {}

    Event event() {
        Event event;
        event.stamp = time();
        event.kind = static_cast<Kind>(up_to(9));
        switch (event.kind) {
            case Kind::Started:
                event.start = start();
                break;
            case Kind::Moved:
                event.at = cell();
                event.left = time();
                break;
            case Kind::Ended:
                if (flag()) event.side = up_to(1);
                event.reason = up_to(6);
                event.left = time();
                break;
            case Kind::Offered:
            case Kind::Declined:
                event.side = up_to(1);
                event.offer_kind = up_to(2);
                if (event.kind == Kind::Offered) skip_links();
                break;
            case Kind::TookBack:
            case Kind::Left:
                event.side = up_to(1);
                event.left = time();
                break;
            case Kind::Rematched:
                event.next_game = number();
                break;
            case Kind::Returned:
                event.side = up_to(1);
                skip_link();
                stored::take_bytes(in_);
                break;
            case Kind::Interrupted:
                event.lost = {flag(), flag()};
        }
        if (!in_.empty()) stored::throw_unreadable();
        return event;
    }

private:
    std::uint64_t number() { return stored::take_number(in_); }
    bool flag() { return number() != 0; }

    std::int64_t bounded(std::uint64_t highest) {
        const std::uint64_t value = number();
        if (value > highest) stored::throw_unreadable();
        return static_cast<std::int64_t>(value);
    }

    int up_to(std::uint64_t highest) { return static_cast<int>(bounded(highest)); }
    std::int64_t time() { return bounded((std::uint64_t{1} << 43) - 1); }
    Cell cell() { return {up_to(25), up_to(25)}; }

    void skip_link() {
        for (int part = 0; part < 3; ++part) number();
    }

    void skip_links() {
        for (int side = 0; side < 2; ++side) {
            if (flag()) skip_link();
        }
    }

    Start start() {
        Start start{.variant = up_to(5), .rows = up_to(26), .cols = up_to(26), .k = up_to(26)};
        if (flag()) start.initial_and_increment = {time(), time()};
        for (auto count = number(); count > 0; --count) start.opening.push_back(cell());
        for (Player& player : start.players) {
            player.id = number();
            stored::take_bytes(in_);
            if (flag()) player.bot = up_to(4);
            player.can_return = flag();
        }
        skip_links();
        start.listed = flag();
        start.seed = number();
        if (flag()) start.rematch_of = number();
        return start;
    }

    std::string_view in_;
};

}  // namespace

Event decode_event(std::string_view bytes) {
    return Decoder(bytes).event();
}

}  // namespace inarow::format1
