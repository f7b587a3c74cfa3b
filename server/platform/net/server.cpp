#include "server/platform/net/server.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <fmt/format.h>
#include <sys/resource.h>

#include "server/platform/log.hpp"
#include "server/platform/net/http_session.hpp"

namespace inarow::net {
namespace {

using namespace std::chrono_literals;

void raise_file_limit() {
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

Acceptor listen_on(asio::io_context& io, const NetConfig& config) {
    try {
        asio::ip::tcp::resolver resolver(io);
        const auto found = resolver.resolve(config.host, std::to_string(config.port));
        // Of a name with both, IPv4 is where the clients look by default.
        const auto ipv4 = std::find_if(found.begin(), found.end(),
                                       [](const auto& entry) { return entry.endpoint().address().is_v4(); });
        return {io.get_executor(), (ipv4 == found.end() ? found.begin() : ipv4)->endpoint()};
    } catch (const boost::system::system_error& failure) {
        const bool in_use = failure.code() == asio::error::address_in_use;
        throw std::runtime_error(
            fmt::format("cannot listen on {} port {}: {}", config.host, config.port,
                        in_use ? "it is already in use; choose another with --port" : failure.code().message()));
    }
}

void announce(const asio::ip::tcp::endpoint& endpoint) {
    const std::string host = endpoint.address().to_string();
    const std::string line = fmt::format("listening on ws://{}:{}/ws\n",
                                         endpoint.address().is_v6() ? '[' + host + ']' : host, endpoint.port());
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
}

/// The threads and the application, for as long as the database knows this server by one id.
class Instance {
public:
    Instance(const NetConfig& config, const MakeApplication& make_application, const Task& restart)
        : limits_(config.limits) {
        EventLoops loops;
        while (loops.size() < config.threads) loops.push_back(&threads_.emplace_back(config, loops.size()));
        application_ = make_application(loops, restart);
        for (NetworkThread& thread : threads_) thread.start();
        application_->start();
    }

    /// Hands the next socket that waits, if any, to the next thread in turn.
    NetError accept_from(Acceptor& acceptor) {
        NetworkThread& thread = threads_[accepted_ % threads_.size()];
        NetError error;
        auto socket = std::make_shared<Socket>(acceptor.accept(thread.executor(), error));
        if (error) return error;
        ++accepted_;
        thread.post([this, &thread, socket = std::move(socket)] {
            serve_http(thread, *application_, limits_, std::move(*socket));
        });
        return {};
    }

    /// The store stops first, so that closing the connections is not logged as their players' leaving.
    void end(CloseCode code) {
        const auto stopped = std::async(std::launch::async, [this] { application_->stop(); });
        stopped.wait_for(500ms);
        for (NetworkThread& thread : threads_) thread.close_all(code, std::chrono::steady_clock::now() + 700ms);
        for (NetworkThread& thread : threads_) thread.join();
    }

private:
    HttpLimits limits_;
    std::deque<NetworkThread> threads_;
    std::unique_ptr<Application> application_;
    std::size_t accepted_ = 0;
};

class Listener {
public:
    Listener(asio::io_context& io, const NetConfig& config) : acceptor_(listen_on(io, config)), pause_(io) {
        acceptor_.non_blocking(true);
    }

    [[nodiscard]] asio::ip::tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }
    void close() { acceptor_.close(); }

    /// `instance` may be replaced whenever the loop is not running. While there is none, sockets are closed at once.
    void accept(std::optional<Instance>& instance) {
        NetError error;
        if (instance) {
            error = instance->accept_from(acceptor_);
        } else {
            acceptor_.accept(error);
        }
        if (!error) return asio::post(acceptor_.get_executor(), [this, &instance] { accept(instance); });
        if (error != asio::error::would_block) return accept_after_a_pause(instance, error);
        acceptor_.async_wait(Acceptor::wait_read, [this, &instance](NetError) { accept(instance); });
    }

private:
    /// The likely cause is a lack of file descriptors. Those who wait stay in the system's queue.
    void accept_after_a_pause(std::optional<Instance>& instance, NetError error) {
        if (!warnings_.take({0.1, 1}, std::chrono::steady_clock::now())) {
            log::warning(fmt::format("cannot accept connections for now: {}", error.message()));
        }
        pause_.expires_after(50ms);
        pause_.async_wait([this, &instance](NetError) { accept(instance); });
    }

    Acceptor acceptor_;
    Alarm pause_;
    TokenBucket warnings_;
};

/// All that anyone was told is stored, so nothing is lost by not waiting for a store that hangs.
void exit_soon() {
    std::thread([] {
        std::this_thread::sleep_for(1700ms);
        std::_Exit(EXIT_SUCCESS);
    }).detach();
}

}  // namespace

void serve(const NetConfig& config, const MakeApplication& make_application) {
    raise_file_limit();
    asio::io_context io(1);
    int signalled = 0;
    asio::signal_set signals(io, SIGINT, SIGTERM);
    // Under nohup a hang-up stays ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) signals.add(SIGHUP);
    signals.async_wait([&](NetError, int signal) {
        signalled = signal;
        io.stop();
    });

    Listener listener(io, config);
    const Task restart = [&io] { asio::post(io, [&io] { io.stop(); }); };
    std::optional<Instance> instance(std::in_place, config, make_application, restart);
    announce(listener.endpoint());
    asio::post(io, [&] { listener.accept(instance); });
    Alarm retry(io);
    for (io.run(); signalled == 0; io.run()) {
        if (instance) {
            log::warning("joining the other servers anew");
            instance->end(CloseCode::Restarting);
        }
        try {
            instance.emplace(config, make_application, restart);
        } catch (const std::exception& failure) {
            log::error(fmt::format("cannot join yet: {}", failure.what()));
            retry.expires_after(1s);
            retry.async_wait([&io](NetError) { io.stop(); });
        }
        io.restart();
    }
    log::info(signalled == SIGHUP ? "stopping on SIGHUP" : "stopping");
    exit_soon();
    listener.close();
    if (instance) instance->end(CloseCode::GoingAway);
}

}  // namespace inarow::net
