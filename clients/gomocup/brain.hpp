#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clients/gomocup/settings.hpp"
#include "clients/gomocup/stones.hpp"
#include "engine/bot.hpp"
#include "engine/prng.hpp"

namespace inarow::gomocup {

/// Speaks the engine's end of the Gomocup protocol, a line at a time. A command that is refused changes nothing.
class Brain {
public:
    /// Returns the time since any fixed moment.
    using Clock = std::function<Milliseconds()>;

    Brain(std::string version, std::uint64_t seed, Clock clock);

    /// Returns the line to send back, if this one calls for any.
    std::optional<std::string> answer(std::string_view line);
    [[nodiscard]] bool has_ended() const { return ended_; }

private:
    using Words = std::vector<std::string>;

    /// Holds the lines between a command and its DONE. Only DONE is answered, so a fault waits until then.
    struct Listing {
        std::optional<Stones> stones;
        std::string failure;
        bool is_swap2 = false;
    };

    std::optional<std::string> execute(const Words& words);
    std::optional<std::string> continue_listing(const Words& words);
    std::string start(Stones stones);
    std::string move_on(Stones stones);
    std::string play_swap2(Stones stones);
    /// The returned clock runs out when `allowed` has passed since `asked`.
    [[nodiscard]] Bot::TimeUsed time_used(Milliseconds asked, Milliseconds allowed) const;
    Bot& bot();
    Stones& board();

    std::string version_;
    Prng prng_;
    Clock clock_;
    Settings settings_;
    std::optional<Stones> stones_;
    std::optional<Listing> listing_;
    std::optional<Bot> bot_;
    std::size_t table_bytes_ = 0;
    std::size_t threads_ = 0;
    bool ended_ = false;
};

}  // namespace inarow::gomocup
