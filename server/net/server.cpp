#include "server/net/server.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <fmt/format.h>
#include <sys/resource.h>

#include "server/log.hpp"
#include "server/net/http_session.hpp"
#include "server/service/service.hpp"

namespace inarow {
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

/// The threads and the service, for as long as the store knows this server by one id.
class Term {
public:
    Term(const ServerConfig& config, std::unique_ptr<Backend> backend, Task dismissed)
        : admission_(config.limits),
          service_(config.service, admission_, make_threads(config.net), std::move(backend), config.store,
                   std::move(dismissed)) {
        for (std::size_t lane = 0; lane < threads_.size(); ++lane) threads_[lane].start(service_.worker(Lane{lane}));
        service_.store().start();
    }

    /// Hands the next socket that waits, if any, to the next thread in turn.
    NetError accept_from(Acceptor& acceptor) {
        NetworkThread& thread = threads_[accepted_ % threads_.size()];
        NetError error;
        auto socket = std::make_shared<Socket>(acceptor.accept(thread.executor(), error));
        if (error) return error;
        ++accepted_;
        thread.post([&thread, socket = std::move(socket)] { serve_http(thread, std::move(*socket)); });
        return {};
    }

    /// The store stops first, so that closing the connections is not logged as their players' leaving.
    void end(CloseCode code) {
        const auto stopped = std::async(std::launch::async, [this] { service_.store().stop(); });
        stopped.wait_for(500ms);
        for (NetworkThread& thread : threads_) thread.close_all(code, std::chrono::steady_clock::now() + 700ms);
        for (NetworkThread& thread : threads_) thread.join();
    }

private:
    std::vector<Loop*> make_threads(const NetConfig& config) {
        std::vector<Loop*> loops;
        while (loops.size() < config.threads) loops.push_back(&threads_.emplace_back(config, open_sockets_));
        return loops;
    }

    Admission admission_;
    std::atomic<std::size_t> open_sockets_ = 0;
    std::deque<NetworkThread> threads_;
    Service service_;
    std::size_t accepted_ = 0;
};

class Listener {
public:
    Listener(asio::io_context& io, const NetConfig& config) : acceptor_(listen_on(io, config)), pause_(io) {
        acceptor_.non_blocking(true);
    }

    [[nodiscard]] asio::ip::tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }
    void close() { acceptor_.close(); }

    /// `term` may be replaced whenever the loop is not running.
    void accept(std::optional<Term>& term) {
        const NetError error = term->accept_from(acceptor_);
        if (!error) return asio::post(acceptor_.get_executor(), [this, &term] { accept(term); });
        if (error != asio::error::would_block) return accept_after_a_pause(term, error);
        acceptor_.async_wait(Acceptor::wait_read, [this, &term](NetError) { accept(term); });
    }

private:
    /// Out of file descriptors, most likely: those who wait stay in the system's queue.
    void accept_after_a_pause(std::optional<Term>& term, NetError error) {
        if (!complaints_.take({0.1, 1}, std::chrono::steady_clock::now())) {
            log::warning(fmt::format("cannot accept connections for now: {}", error.message()));
        }
        pause_.expires_after(50ms);
        pause_.async_wait([this, &term](NetError) { accept(term); });
    }

    Acceptor acceptor_;
    Alarm pause_;
    TokenBucket complaints_;
};

/// All that anyone was told is stored, so nothing is lost by not waiting for a store that hangs.
void exit_soon() {
    std::thread([] {
        std::this_thread::sleep_for(1700ms);
        std::_Exit(EXIT_SUCCESS);
    }).detach();
}

}  // namespace

void serve(const ServerConfig& config, const std::function<std::unique_ptr<Backend>()>& open_store) {
    raise_file_limit();
    asio::io_context io(1);
    bool signalled = false;
    asio::signal_set signals(io, SIGINT, SIGTERM);
    signals.async_wait([&](NetError, int) {
        signalled = true;
        io.stop();
    });

    Listener listener(io, config.net);
    const Task dismissed = [&io] { asio::post(io, [&io] { io.stop(); }); };
    std::optional<Term> term(std::in_place, config, open_store(), dismissed);
    announce(listener.endpoint());
    asio::post(io, [&] { listener.accept(term); });
    for (io.run(); !signalled; io.run()) {
        log::warning("joining the other servers anew");
        term->end(CloseCode::Restarting);
        term.emplace(config, open_store(), dismissed);
        io.restart();
    }
    log::info("stopping");
    exit_soon();
    listener.close();
    term->end(CloseCode::GoingAway);
}

}  // namespace inarow
