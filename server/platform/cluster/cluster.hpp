#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/platform/cluster/lock_key.hpp"
#include "server/platform/link.hpp"

namespace inarow {

/// A stored record on its way to a server. The kind says which struct it holds.
struct Envelope {
    std::string kind;
    std::string bytes;
};

/// The servers that share a database: which of them are alive, and what they send each other. They never talk
/// directly. Mail is rows, and so is reliable; a hint is quick, and may be lost. Each lane has one of these.
class Cluster {
public:
    static constexpr std::chrono::milliseconds heartbeat_interval{500};
    /// Tells a server that mail awaits it.
    static constexpr std::string_view mail_hint = "mail";

    virtual ~Cluster() = default;

    [[nodiscard]] virtual ServerId here() const = 0;
    /// Lets the others take over at once, without their waiting for this server's heartbeat to lapse.
    virtual void leave() noexcept = 0;

    /// Takes those that are free, until the transaction ends, and gives the others.
    virtual LockKeys try_locks(const LockKeys& keys) = 0;
    /// Takes them in their order. `all_locks` must come alone.
    virtual void await_locks(const LockKeys& keys) = 0;

    /// This is quicker than death and not final: it is false as soon as a server's database connection has closed.
    virtual bool is_reachable(ServerId server) = 0;
    /// Declares silent servers dead, and gives the dead whose work has not been taken over.
    virtual std::vector<ServerId> find_dead() = 0;
    virtual void mark_taken_over(ServerId dead) = 0;

    virtual void send(ServerId server, const Envelope& mail) = 0;
    virtual std::vector<Envelope> collect_mail() = 0;

    /// A hint is at most 4,000 letters, digits and spaces.
    virtual void add_hint(ServerId server, std::string_view hint) = 0;
    /// This follows the commit, since NOTIFY locks the whole database until its own transaction has committed.
    virtual void send_hints() = 0;
    /// Passes on the hints for this server, from a thread of its own.
    virtual void listen(std::function<void(std::string_view)> on_hint) = 0;
    virtual void stop_listening() = 0;
};

}  // namespace inarow
