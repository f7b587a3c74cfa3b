#pragma once

#include <span>

#include "engine/prng.hpp"
#include "tools/train/gradient.hpp"

namespace inarow::train {

/// Fits the network by AdamW. Games are scarce, so a role's weights are a sum of parts that learn from more of them:
/// one for each class of line, one that all roles share, and a small one of its own.
class Optimiser {
public:
    static constexpr std::size_t batch_size = 512;

    Optimiser();

    /// Learns from one random batch of the samples. `pace` scales the learning rate.
    Loss step(std::span<const Sample> samples, float pace);

    /// The average of the latest steps' weights plays better than the last of them.
    [[nodiscard]] const Roles& averaged() const { return averaged_; }

private:
    /// The work is split the same way on any number of cores, so that the sums round the same way.
    static constexpr std::size_t shard_count = 2;

    struct Part {
        Part() = default;
        explicit Part(int columns);
        void learn(const Matrix& gradient, int first, int count, float rate, float decay, int steps);

        Matrix weights;
        Matrix mean;
        Matrix mean_square;
    };

    void add_up_parts();

    Prng prng_{1};
    int steps_ = 0;
    std::array<std::array<std::uint8_t, embedding_count>, network::role_count> classes_{};
    Part by_class_;
    Part shared_;
    std::array<Part, network::role_count> own_;
    Roles weights_ = zero_roles();
    Roles averaged_ = zero_roles();
    std::array<Roles, shard_count> gradients_{zero_roles(), zero_roles()};
};

}  // namespace inarow::train
