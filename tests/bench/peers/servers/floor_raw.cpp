// The cost of the kernel alone: floor.cpp on raw epoll, with one read and two writes per move.
// Not a conforming WebSocket server: it takes short, unfragmented text frames and drops a
// connection that sends anything else or cannot take a whole write. Usage: floor_raw PORT
#include <cerrno>
#include <cstdio>
#include <string>
#include <vector>

#include <boost/beast/websocket/detail/hybi13.hpp>  // only for the handshake's SHA-1 and base64
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/bench/peers/servers/floor_messages.hpp"

namespace {

struct Player {
    bool upgraded = false;
    int opponent = -1;
    std::string partial;  // bytes left over from the last read
};

std::vector<Player> players;  // indexed by descriptor
int waiting = -1;

std::string frame(std::string_view text) {
    return std::string{'\x81', static_cast<char>(text.size())}.append(text);
}

void put(int fd, std::string_view bytes) {
    if (send(fd, bytes.data(), bytes.size(), MSG_NOSIGNAL) != static_cast<ssize_t>(bytes.size()))
        shutdown(fd, SHUT_RDWR);  // the next read then drops it
}

void drop(int fd) {
    if (players[fd].opponent >= 0) players[players[fd].opponent].opponent = -1;
    if (waiting == fd) waiting = -1;
    players[fd] = {};
    close(fd);
}

bool upgrade(int fd, std::string_view request) {
    constexpr std::string_view header = "Sec-WebSocket-Key: ";
    const auto at = request.find(header);
    if (at == request.npos) return false;
    const auto key = request.substr(at + header.size(), 24);
    boost::beast::websocket::detail::sec_ws_accept_type accept;
    boost::beast::websocket::detail::make_sec_ws_accept(accept, {key.data(), key.size()});
    put(fd,
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Accept: " +
            std::string(accept.data(), accept.size()) + "\r\n\r\n");
    players[fd].upgraded = true;
    if (waiting < 0) {
        waiting = fd;
        return true;
    }
    players[fd].opponent = waiting;
    players[waiting].opponent = fd;
    put(waiting, frame(game_for_x));
    put(fd, frame(game_for_o));
    waiting = -1;
    return true;
}

// Returns false when the connection is to be dropped.
bool serve(int fd) {
    static const std::string moved = frame(canned_move);
    static char buffer[4096];
    Player& player = players[fd];
    const auto kept = player.partial.copy(buffer, sizeof buffer);
    const auto got = recv(fd, buffer + kept, sizeof buffer - kept, 0);
    if (got <= 0) return got < 0 && errno == EAGAIN;
    std::string_view in(buffer, kept + got);

    if (!player.upgraded) {
        if (const auto end = in.find("\r\n\r\n"); end != in.npos) {
            if (!upgrade(fd, in.substr(0, end))) return false;
            in.remove_prefix(end + 4);
        }
    }
    while (player.upgraded && in.size() >= 2) {
        const std::size_t length = in[1] & 0x7f;
        if (in[0] != '\x81' || !(in[1] & 0x80) || length > 125) return false;
        if (in.size() < 6 + length) break;  // 2 bytes of header, 4 of mask
        in.remove_prefix(6 + length);
        if (player.opponent < 0) continue;
        put(fd, moved);
        put(player.opponent, moved);
    }
    player.partial = in;
    return true;
}

void watch(int poll, int fd) {
    epoll_event event{};
    event.events = EPOLLIN;
    event.data.fd = fd;
    epoll_ctl(poll, EPOLL_CTL_ADD, fd, &event);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) return std::fputs("usage: floor_raw PORT\n", stderr), 2;
    const int port = std::stoi(argv[1]);
    const int on = 1;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);  // inherited on accept
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (bind(listener, reinterpret_cast<sockaddr*>(&address), sizeof address) || listen(listener, SOMAXCONN))
        return std::perror("listen"), 1;
    const int poll = epoll_create1(0);
    watch(poll, listener);
    std::printf("listening on ws://127.0.0.1:%d/ws\n", port);
    std::fflush(stdout);

    for (epoll_event events[128];;) {
        const int ready = epoll_wait(poll, events, std::size(events), -1);
        for (int i = 0; i < ready; ++i) {
            if (const int fd = events[i].data.fd; fd != listener) {
                if (!serve(fd)) drop(fd);
                continue;
            }
            for (int fd; (fd = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK)) >= 0;) {
                if (players.size() <= static_cast<std::size_t>(fd)) players.resize(fd + 1);
                watch(poll, fd);
            }
        }
    }
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
