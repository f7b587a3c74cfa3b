#include "server/platform/limits/limits.hpp"

#include <fmt/format.h>

#include "server/platform/log.hpp"

namespace inarow {
namespace {

void warn_of_limit(TokenBucket& warnings, std::string_view address, std::string_view flag, Instant now) {
    constexpr Rate once_a_minute{1.0 / 60, 1};
    if (warnings.take(once_a_minute, now)) return;
    log::warning(fmt::format(
        "address {} has met {}. Behind a proxy or Docker's port forwarding all clients may share one address: "
        "name the proxy with --trusted-proxy, or raise the limit",
        address, flag));
}

}  // namespace

void AddressQuota::Release::operator()(Entry* entry) const {
    const std::scoped_lock lock(quota->mutex_);
    if (--entry->second == 0) quota->held_.erase(quota->held_.find(entry->first));
}

bool AddressQuota::has_room(const std::string& address, Instant now) {
    const std::scoped_lock lock(mutex_);
    const auto entry = held_.find(address);
    if (most_ == 0 || entry == held_.end() || entry->second < most_) return true;
    warn_of_limit(warnings_, address, "--max-per-address", now);
    return false;
}

AddressQuota::Claim AddressQuota::claim(const std::string& address) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = *held_.try_emplace(address).first;
    ++entry.second;
    return {entry, *this};
}

std::optional<AddressQuota::Claim> AddressQuota::try_claim(const std::string& address, Instant now) {
    const std::scoped_lock lock(mutex_);
    if (!has_room(address, now)) return std::nullopt;
    return claim(address);
}

std::optional<Millis> AddressRate::charge(const std::string& address, Instant now, double cost) {
    const std::scoped_lock lock(mutex_);
    TokenBucket& bucket = bucket_of(address, now);
    const auto wait = bucket.take(rate_, latest_, cost);
    if (wait && !flag_.empty()) warn_of_limit(warnings_, address, flag_, latest_);
    return wait;
}

void AddressRate::spend(const std::string& address, Instant now, double cost) {
    const std::scoped_lock lock(mutex_);
    TokenBucket& bucket = bucket_of(address, now);
    bucket.spend(rate_, latest_, cost);
}

TokenBucket& AddressRate::bucket_of(const std::string& address, Instant now) {
    // Threads charge requests out of the order of their arrival, and a step back in time would use up part of a burst.
    latest_ = std::max(latest_, now);
    if (buckets_.size() >= sweep_at_size_) {
        std::erase_if(buckets_, [&](const auto& entry) { return entry.second.is_full(latest_); });
        sweep_at_size_ = 1024 + (2 * buckets_.size());
    }
    return buckets_[address];
}

}  // namespace inarow
