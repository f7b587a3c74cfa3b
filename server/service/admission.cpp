#include "server/service/admission.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/log.hpp"

namespace inarow {
namespace {

constexpr std::string_view rate_flag = "--rate-limit";
constexpr std::string_view holding_flag = "--max-per-address";

}  // namespace

const std::string& Admission::Claim::address() const {
    return *entry_->address;
}

void Admission::Claim::Releaser::operator()(Entry* entry) const {
    const std::scoped_lock lock(admission->mutex_);
    --entry->held[static_cast<std::size_t>(holding)];
}

std::optional<Admission::Claim> Admission::try_claim(const std::string& address, Holding holding, Instant now) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entry_for(address, now);
    if (!has_room(entry, holding, now)) return std::nullopt;
    ++entry.held[static_cast<std::size_t>(holding)];
    return Claim({&entry, {this, holding}});
}

bool Admission::has_room(const std::string& address, Holding holding, Instant now) {
    const std::scoped_lock lock(mutex_);
    return has_room(entry_for(address, now), holding, now);
}

void Admission::open_game(GameId game) {
    const std::scoped_lock lock(mutex_);
    open_games_.try_emplace(game);
}

void Admission::close_game(GameId game) {
    const std::scoped_lock lock(mutex_);
    const auto closed = open_games_.extract(game);
    if (closed.empty()) return;
    for (Entry* entry : closed.mapped()) --entry->held[static_cast<std::size_t>(Holding::Game)];
}

void Admission::charge_game(GameId game, const std::string& address, Instant now) {
    const std::scoped_lock lock(mutex_);
    const auto open = open_games_.find(game);
    if (open == open_games_.end()) return;
    Entry& entry = entry_for(address, now);
    if (std::ranges::count(open->second, &entry) > 0) return;
    open->second.push_back(&entry);
    ++entry.held[static_cast<std::size_t>(Holding::Game)];
}

std::optional<Millis> Admission::charge(const std::string& address, Activity activity, Instant now) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entry_for(address, now);
    const auto wait = entry.buckets[static_cast<std::size_t>(activity)].take(rate(), now);
    if (wait) report(entry, rate_flag, now);
    return wait;
}

std::optional<Millis> Admission::shortage(const std::string& address, Activity activity, Instant now) {
    const std::scoped_lock lock(mutex_);
    const Entry& entry = entry_for(address, now);
    const auto wait = entry.buckets[static_cast<std::size_t>(activity)].shortage(rate(), now);
    if (wait) report(entry, rate_flag, now);
    return wait;
}

Admission::Entry& Admission::entry_for(const std::string& address, Instant now) {
    if (entries_.size() >= sweep_at_size_) {
        std::erase_if(entries_, [&](const auto& item) {
            return item.second.held == decltype(Entry::held){} &&
                   std::ranges::all_of(item.second.buckets, [&](TokenBucket bucket) { return bucket.is_full(now); });
        });
        sweep_at_size_ = 1024 + (2 * entries_.size());
    }
    const auto [item, is_new] = entries_.try_emplace(address);
    // Only once, since claims read it without the lock.
    if (is_new) item->second.address = &item->first;
    return item->second;
}

bool Admission::has_room(const Entry& entry, Holding holding, Instant now) {
    const std::size_t sockets = limits_.sockets_per_address;
    // Enough handshakes that an address with too many sockets is told so, rather than cut off.
    const std::array most{std::max<std::size_t>(2 * sockets, 512), sockets, 4 * sockets};
    const auto index = static_cast<std::size_t>(holding);
    if (sockets == 0 || entry.held[index] < most[index]) return true;
    report(entry, holding_flag, now);
    return false;
}

void Admission::report(const Entry& entry, std::string_view flag, Instant now) {
    constexpr Rate once_a_minute{1.0 / 60, 1};
    if (reports_[flag == rate_flag ? 0 : 1].take(once_a_minute, now)) return;
    log::warning(fmt::format(
        "address {} has met {}. Behind a proxy or Docker's port forwarding all clients may share one address: "
        "name the proxy with --trusted-proxy, or raise the limit",
        *entry.address, flag));
}

}  // namespace inarow
