#include "clients/console/stdin_reader.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <poll.h>
#include <unistd.h>

namespace inarow::console {

StdinReader::StdinReader(connection::EventLoop& loop, std::function<void(const std::string&)> deliver)
    : loop_(loop), deliver_(std::move(deliver)) {
    if (pipe(control_pipe_.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    thread_ = std::thread([this] { serve(); });
}

StdinReader::~StdinReader() {
    close(control_pipe_[1]);
    thread_.join();
    close(control_pipe_[0]);
}

void StdinReader::request() {
    if (!requested_) requested_ = write(control_pipe_[1], "r", 1) == 1;
}

void StdinReader::serve() {
    std::array<char, 4096> buffer{};
    bool wanted = false;
    while (true) {
        std::array<pollfd, 2> watched{{{control_pipe_[0], POLLIN, 0}, {wanted ? STDIN_FILENO : -1, POLLIN, 0}}};
        if (poll(watched.data(), watched.size(), -1) < 0) continue;
        if (watched[0].revents != 0) {
            if (read(control_pipe_[0], buffer.data(), 1) == 0) return;
            wanted = true;
            continue;
        }
        const auto count = read(STDIN_FILENO, buffer.data(), buffer.size());
        if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        wanted = false;
        loop_.post([this, bytes = std::string(buffer.data(), count > 0 ? count : 0)] {
            requested_ = false;
            deliver_(bytes);
        });
    }
}

}  // namespace inarow::console
