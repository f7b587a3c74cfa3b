#pragma once

#include <functional>
#include <vector>

namespace inarow {

using Task = std::function<void()>;

/// Lets a feature call the features that build on it without knowing them. Listeners are added before the threads
/// start, and are called in the order in which they were added.
template <class... Arguments>
class Hook {
public:
    void add(std::function<void(Arguments...)> listener) { listeners_.push_back(std::move(listener)); }

    void operator()(Arguments... arguments) const {
        for (const auto& listener : listeners_) listener(arguments...);
    }

private:
    std::vector<std::function<void(Arguments...)>> listeners_;
};

}  // namespace inarow
