// What each network address may hold and do. Any thread may use these, and no move passes through them.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/platform/limits/token_bucket.hpp"

namespace inarow {

/// Zero lifts any of these.
struct Limits {
    double requests_per_second = 50;
    std::size_t sockets_per_address = 256;
    std::size_t connections = 20'000;

    [[nodiscard]] Rate connection_rate() const { return {requests_per_second, 4 * requests_per_second}; }
    [[nodiscard]] Rate address_rate() const { return {requests_per_second, 10 * requests_per_second}; }
    /// A fixed rate, which `--rate-limit 0` lifts too.
    [[nodiscard]] Rate unless_lifted(Rate rate) const { return requests_per_second > 0 ? rate : Rate{}; }
};

/// How many of something one address may hold at once. The operator sets it with --max-per-address.
class AddressQuota {
    using Entry = std::pair<const std::string, std::size_t>;

    struct Release {
        AddressQuota* quota;
        void operator()(Entry* entry) const;
    };

public:
    /// Counts against an address until it is destroyed.
    class Claim {
    public:
        [[nodiscard]] const std::string& address() const { return entry_->first; }

    private:
        friend class AddressQuota;
        Claim(Entry& entry, AddressQuota& quota) : entry_(&entry, {&quota}) {}

        std::unique_ptr<Entry, Release> entry_;
    };

    /// Zero is no limit.
    explicit AddressQuota(std::size_t most) : most_(most) {}

    [[nodiscard]] std::size_t most() const { return most_; }
    bool has_room(const std::string& address, Instant now);
    /// Counts even beyond the limit.
    Claim claim(const std::string& address);
    /// Gives none if the address holds all that it may.
    std::optional<Claim> try_claim(const std::string& address, Instant now);

private:
    std::size_t most_;
    std::recursive_mutex mutex_;
    std::unordered_map<std::string, std::size_t> held_;
    TokenBucket warnings_;
};

/// How often one address, or any other key, may do something.
class AddressRate {
public:
    /// If a flag sets the rate, the log names it when an address is refused.
    explicit AddressRate(Rate rate, std::string_view flag = {}) : rate_(rate), flag_(flag) {}

    /// Both give the time to wait, if the address is over its rate.
    std::optional<Millis> charge(const std::string& address, Instant now, double cost = 1);
    std::optional<Millis> shortage(const std::string& address, Instant now) { return charge(address, now, 0); }
    /// For work that is done already. It counts beyond the rate too, or all but one of the requests that were let in
    /// together would be free.
    void spend(const std::string& address, Instant now, double cost);

private:
    /// The caller holds the mutex, and uses `latest_` as the time.
    TokenBucket& bucket_of(const std::string& address, Instant now);

    Rate rate_;
    std::string_view flag_;
    std::mutex mutex_;
    std::unordered_map<std::string, TokenBucket> buckets_;
    Instant latest_;
    std::size_t sweep_at_size_ = 0;
    TokenBucket warnings_;
};

}  // namespace inarow
