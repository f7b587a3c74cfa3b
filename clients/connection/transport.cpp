#include "clients/connection/transport.hpp"

#include <stdexcept>

#include <boost/asio/post.hpp>
#include <openssl/x509v3.h>

namespace inarow::connection {
namespace {

namespace ssl = boost::asio::ssl;

ssl::context& tls_context(EventLoop::State& loop, const std::string& ca_file) {
    if (const auto known = loop.tls_contexts.find(ca_file); known != loop.tls_contexts.end()) return known->second;
    ssl::context context(ssl::context::tls_client);
    SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
    context.set_verify_mode(ssl::verify_peer);
    try {
        if (ca_file.empty()) {
            context.set_default_verify_paths();
        } else {
            context.load_verify_file(ca_file);
        }
    } catch (const boost::system::system_error&) {
        throw std::runtime_error("no PEM certificate can be read from " + ca_file);
    }
    return loop.tls_contexts.emplace(ca_file, std::move(context)).first->second;
}

}  // namespace

void Transport::use_tls(const std::string& host, const std::string& ca_file) {
    tls_ = std::make_unique<ssl::stream<Socket&>>(socket_, tls_context(loop_, ca_file));
    SSL* const session = tls_->native_handle();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str()) == 1) return;
    SSL_set_hostflags(session, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    if (SSL_set1_host(session, host.c_str()) != 1 || SSL_set_tlsext_host_name(session, host.c_str()) != 1) {
        throw std::runtime_error("no certificate can be checked against the name " + host);
    }
}

void Transport::connect(const ServerAddress& address, std::function<void(ErrorCode)> done) {
    ErrorCode not_numeric;
    if (const auto ip = boost::asio::ip::make_address(address.host, not_numeric); !not_numeric) {
        connect_to_next({Tcp::endpoint(ip, address.port)}, std::move(done));
        return;
    }
    auto resolver = std::make_shared<boost::asio::ip::basic_resolver<Tcp, executor_type>>(get_executor());
    resolver->async_resolve(
        address.host, std::to_string(address.port), Tcp::resolver::numeric_service,
        [this, resolver, done = std::move(done)](ErrorCode error, const Tcp::resolver::results_type& found) {
            if (error || closed_) return done(error ? error : boost::asio::error::operation_aborted);
            connect_to_next({found.begin(), found.end()}, done);
        });
}

void Transport::connect_to_next(std::vector<Tcp::endpoint> endpoints, std::function<void(ErrorCode)> done) {
    const auto next = endpoints.front();
    endpoints.erase(endpoints.begin());
    socket_.async_connect(next, [this, rest = std::move(endpoints), done = std::move(done)](ErrorCode error) {
        if (error && !closed_ && !rest.empty()) {
            socket_ = Socket(get_executor());
            return connect_to_next(rest, done);
        }
        // NOLINTNEXTLINE(bugprone-unused-return-value): it repeats `error`
        if (!error) socket_.set_option(Tcp::no_delay(true), error);
        if (error || !tls_) return done(error);
        tls_->async_handshake(ssl::stream_base::client, done);
    });
}

void Transport::adopt(Socket socket) {
    socket_ = std::move(socket);
    ErrorCode ignored;
    socket_.set_option(Tcp::no_delay(true), ignored);  // NOLINT(bugprone-unused-return-value): the first read will fail
}

std::optional<std::string> Transport::certificate_problem() {
    const long result = tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK;
    if (result == X509_V_OK) return std::nullopt;
    return X509_verify_cert_error_string(result);
}

void Transport::close() {
    closed_ = true;
    ErrorCode ignored;
    socket_.close(ignored);  // NOLINT(bugprone-unused-return-value): it is closed all the same
}

void Transport::read(boost::asio::mutable_buffer buffer, Completion done) {
    if (tls_) {
        tls_->async_read_some(buffer, std::move(done));
    } else {
        socket_.async_read_some(buffer, std::move(done));
    }
}

void Transport::write(Completion done) {
    const boost::asio::const_buffer buffer(outgoing_.data(), outgoing_.size());
    if (tls_) {
        tls_->async_write_some(buffer, std::move(done));
    } else {
        socket_.async_write_some(buffer, std::move(done));
    }
}

void Transport::complete(Completion done) {
    boost::asio::post(get_executor(), [done = std::move(done)]() mutable { done({}, 0); });
}

}  // namespace inarow::connection
