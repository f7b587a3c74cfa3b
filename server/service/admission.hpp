// What each network address may hold and do. Any thread may call it; no move comes this way.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "protocol/ids.hpp"
#include "server/service/config.hpp"
#include "server/service/token_bucket.hpp"

namespace inarow {

class Admission {
    struct Entry;

public:
    enum class Holding : std::uint8_t { Handshake, Socket, Game };
    enum class Activity : std::uint8_t { Visit, Guess };

    /// Counts against an address until it is destroyed.
    class Claim {
    public:
        [[nodiscard]] const std::string& address() const;

    private:
        friend class Admission;
        struct Releaser {
            Admission* admission;
            Holding holding;
            void operator()(Entry* entry) const;
        };
        explicit Claim(std::unique_ptr<Entry, Releaser> entry) : entry_(std::move(entry)) {}

        std::unique_ptr<Entry, Releaser> entry_;
    };

    explicit Admission(const Limits& limits) : limits_(limits) {}

    [[nodiscard]] const Limits& limits() const { return limits_; }

    /// None if the address holds all that it may.
    std::optional<Claim> try_claim(const std::string& address, Holding holding, Instant now);
    bool has_room(const std::string& address, Holding holding, Instant now);

    /// While a game is open it counts once against each address that it is charged to, even if the player leaves.
    void open_game(GameId game);
    void close_game(GameId game);
    void charge_game(GameId game, const std::string& address, Instant now);

    /// Both give the time to wait, if the address is over its rate.
    std::optional<Millis> charge(const std::string& address, Activity activity, Instant now);
    std::optional<Millis> shortage(const std::string& address, Activity activity, Instant now);

private:
    struct Entry {
        const std::string* address = nullptr;
        std::array<std::size_t, 3> held{};
        std::array<TokenBucket, 2> buckets;
    };

    Entry& entry_for(const std::string& address, Instant now);
    bool has_room(const Entry& entry, Holding holding, Instant now);
    [[nodiscard]] Rate rate() const { return {limits_.requests_per_second, 10 * limits_.requests_per_second}; }
    void report(const Entry& entry, std::string_view flag, Instant now);

    Limits limits_;
    std::mutex mutex_;
    std::unordered_map<std::string, Entry> entries_;
    std::unordered_map<GameId, std::vector<Entry*>> open_games_;
    std::size_t sweep_at_size_ = 0;
    std::array<TokenBucket, 2> reports_;
};

}  // namespace inarow
