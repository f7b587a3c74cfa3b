#pragma once

#include <cerrno>
#include <system_error>
#include <utility>

#include <unistd.h>

namespace inarow::match {

/// Returns the result of a system call, or throws for -1.
inline int checked(int result, const char* action) {
    if (result == -1) throw std::system_error(errno, std::generic_category(), action);
    return result;
}

/// Owns a file descriptor. An empty one is -1, which poll() passes over.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    [[nodiscard]] int get() const { return number_; }

    void close() {
        if (number_ >= 0) ::close(std::exchange(number_, -1));
    }

private:
    int number_;
};

}  // namespace inarow::match
