#include "tools/train/gradient.hpp"

#include <bit>
#include <cmath>
#include <map>

namespace inarow::train {
namespace {

using network::block_side;
using search::Square;

constexpr int half = width / 2;
constexpr int most_cells = longest_side * longest_side;
constexpr int block_stride = longest_side / block_side + 1;
constexpr int grid_size = block_stride * block_stride;
/// A block has the index of the first of the four regions around it.
constexpr std::array region_offsets{0, 1, block_stride, block_stride + 1};
/// The policy's share in the loss, beside the cross entropy of the expected points.
constexpr float policy_share = 0.25F;

using Totals = Eigen::Matrix<float, 2 * width, 1>;
using Grid = Eigen::Matrix<float, width, grid_size>;

std::size_t role_index(const Sample& sample, Side side) {
    return static_cast<std::size_t>(network::role_of(sample.variant, side));
}

/// The part of the network from the patterns to the totals, for one position, with the mover's channels first.
class Trunk {
public:
    struct FreeCell {
        Vector channels;
        Vector gradient;
        std::array<BySide<network::Pattern>, 4> patterns;
        Square square;
        int block;
    };

    [[gnu::flatten]] Totals forward(const Roles& weights, const Sample& sample) {
        list_cells(sample);
        const Side us = sample.turn;
        const Matrix& ours = weights[role_index(sample, us)];
        const Matrix& theirs = weights[role_index(sample, other(us))];
        Grid blocks = Grid::Zero();
        for (FreeCell& cell : cells()) {
            Vector own = Vector::Zero();
            Vector opposing = Vector::Zero();
            for (const auto& patterns : cell.patterns) {
                own += ours.col(embedding_of(patterns[us]));
                opposing += theirs.col(embedding_of(patterns[other(us)]));
            }
            cell.channels = (own + swapped(opposing)).cwiseMax(0).cwiseMin(network::cell_ceiling);
            cell.gradient.setZero();
            blocks.col(cell.block) += cell.channels;
        }
        sums_.setZero();
        for (const int offset : region_offsets)
            sums_.rightCols(grid_size - offset) += blocks.leftCols(grid_size - offset);
        Totals totals = Totals::Zero();
        for (int region = 0; region < grid_size; ++region) {
            regions.col(region) =
                (sums_.col(region).cwiseProduct(ours.col(column::region_gains)) + ours.col(column::region_biases))
                    .cwiseMax(0);
            totals.head<width>() += blocks.col(region);
            totals.tail<width>() += regions.col(region);
        }
        region_gradients.setZero();
        return totals;
    }

    /// Takes in the gradients that the policy has left in the cells and the regions too.
    [[gnu::flatten]] void backward(const Roles& weights, const Sample& sample, const Totals& slope, Roles& gradient) {
        const Side us = sample.turn;
        Matrix& ours = gradient[role_index(sample, us)];
        Matrix& theirs = gradient[role_index(sample, other(us))];
        const Vector gains = weights[role_index(sample, us)].col(column::region_gains);
        for (int region = 0; region < grid_size; ++region) {
            const Vector passed =
                where_positive(regions.col(region), region_gradients.col(region) + slope.tail<width>());
            ours.col(column::region_biases) += passed;
            ours.col(column::region_gains) += passed.cwiseProduct(sums_.col(region));
            region_gradients.col(region) = passed.cwiseProduct(gains);
        }
        Grid blocks = slope.head<width>().replicate<1, grid_size>();
        for (const int offset : region_offsets) {
            blocks.leftCols(grid_size - offset) += region_gradients.rightCols(grid_size - offset);
        }
        for (const FreeCell& cell : cells()) {
            const Vector unclipped = cell.channels.array() * (network::cell_ceiling - cell.channels.array());
            const Vector own = where_positive(unclipped, cell.gradient + blocks.col(cell.block));
            const Vector opposing = swapped(own);
            for (const auto& patterns : cell.patterns) {
                ours.col(embedding_of(patterns[us])) += own;
                theirs.col(embedding_of(patterns[other(us)])) += opposing;
            }
        }
    }

    /// The gate must not be negative. Unlike Eigen's `select`, this is vectorised.
    static Vector where_positive(const Vector& gate, const Vector& values) {
        return values.cwiseProduct((gate * 1e20F).cwiseMin(1));
    }

    std::span<FreeCell> cells() { return {cells_.data(), count_}; }

    Grid regions;
    Grid region_gradients;

private:
    static Vector swapped(const Vector& vector) {
        Vector result;
        result.head<half>() = vector.tail<half>();
        result.tail<half>() = vector.head<half>();
        return result;
    }

    void list_cells(const Sample& sample) {
        const Rules rules = default_rules(sample.variant);
        search::Rings rings(rules);
        for (const Side side : both_sides) {
            for (int row = 0; row < rules.rows; ++row) {
                for (unsigned cols = sample.stones[side][row]; cols != 0; cols &= cols - 1) {
                    rings.toggle(side, search::square_of({row, std::countr_zero(cols)}));
                }
            }
        }
        count_ = 0;
        const int reach = search::reach_of(rules);
        for (int row = 0; row < rules.rows; ++row) {
            for (int col = 0; col < rules.cols; ++col) {
                if (((sample.stones.x[row] | sample.stones.o[row]) >> col & 1) != 0) continue;
                FreeCell& cell = cells_[count_++];
                cell.square = search::square_of({row, col});
                cell.block = row / block_side * block_stride + col / block_side;
#pragma GCC unroll 4
                for (int d = 0; d < 4; ++d) cell.patterns[d] = network::patterns_at(rings, reach, cell.square, d);
            }
        }
    }

    std::array<FreeCell, most_cells> cells_;
    std::size_t count_ = 0;
    Grid sums_;
};

/// Adds a dense layer's gradient, and returns that of its inputs.
template <class Columns>
typename Columns::Input back_through(const Matrix& weights, const typename Columns::Input& input, const Vector& slope,
                                     Matrix& gradient) {
    Columns::of(gradient).noalias() += slope * input.transpose();
    return Columns::of(weights).transpose() * slope;
}

/// Returns the gradient of the hidden layer.
Vector learn_value(const Matrix& weights, const Sample& sample, const Vector& hidden, Matrix& gradient, Loss& loss) {
    column::Second::Input input;
    input << hidden, 1;
    const Vector second = (column::Second::of(weights) * input).cwiseMax(0);
    const float error = static_cast<float>(sigmoid(second.dot(weights.col(column::output)))) - sample.points;
    loss.squared_error += error * error;
    ++loss.positions;
    gradient.col(column::output) += error * second;
    const Vector slope = Trunk::where_positive(second, error * weights.col(column::output));
    return back_through<column::Second>(weights, input, slope, gradient).head<width>();
}

/// Returns the gradient of the hidden layer, and leaves those of the cells and the regions in the trunk.
Vector learn_policy(const Matrix& weights, const Sample& sample, const Vector& hidden, Trunk& trunk, Matrix& gradient,
                    Loss& loss) {
    column::CellPolicy::Input input;
    input << hidden * policy_scale, 1;
    const Vector for_cells = column::CellPolicy::of(weights) * input;
    const Vector for_regions = column::RegionPolicy::of(weights) * input;
    const Eigen::Matrix<float, grid_size, 1> by_region = trunk.regions.transpose() * for_regions;
    const auto distances = [&](Square square) {
        return std::array{search::distance_feature_of(sample.their_move, square),
                          search::distance_weight_count + search::distance_feature_of(sample.our_move, square)};
    };

    std::array<Trunk::FreeCell*, most_cells> moves{};
    alignas(32) std::array<float, most_cells> odds{};
    int count = 0;
    for (Trunk::FreeCell& cell : trunk.cells()) {
        const auto [row, col] = search::cell_of(cell.square);
        if ((sample.candidates[row] >> col & 1) == 0) continue;
        odds[count] = cell.channels.dot(for_cells);
        for (const int offset : region_offsets) odds[count] += by_region[cell.block + offset];
        for (const int feature : distances(cell.square)) odds[count] += weights(feature, column::distances);
        moves[count++] = &cell;
    }
    Eigen::Map<Eigen::ArrayXf, Eigen::Aligned32> softmax(odds.data(), count);
    softmax = (softmax - softmax.maxCoeff()).cwiseMax(-30).exp();
    softmax /= softmax.sum();

    Vector cell_slope = Vector::Zero();
    Eigen::Matrix<float, grid_size, 1> region_errors = Eigen::Matrix<float, grid_size, 1>::Zero();
    for (int i = 0; i < count; ++i) {
        Trunk::FreeCell& cell = *moves[i];
        const bool is_best = cell.square == sample.best_move;
        if (is_best) loss.surprise -= std::log(odds[i]);
        const float error = policy_share * (odds[i] - (is_best ? 1.0F : 0.0F));
        cell_slope += error * cell.channels;
        cell.gradient = error * for_cells;
        for (const int offset : region_offsets) region_errors[cell.block + offset] += error;
        for (const int feature : distances(cell.square)) gradient(feature, column::distances) += error;
    }
    ++loss.choices;
    trunk.region_gradients.noalias() = for_regions * region_errors.transpose();
    return policy_scale * (back_through<column::CellPolicy>(weights, input, cell_slope, gradient) +
                           back_through<column::RegionPolicy>(weights, input, trunk.regions * region_errors, gradient))
                              .head<width>();
}

}  // namespace

Loss& Loss::operator+=(const Loss& more) {
    squared_error += more.squared_error;
    surprise += more.surprise;
    positions += more.positions;
    choices += more.choices;
    return *this;
}

Loss add_gradient(const Roles& weights, std::span<const Sample> samples, Roles& gradient) {
    struct EmptyBoard {
        Totals totals;
        Totals slope = Totals::Zero();
    };
    std::map<std::pair<Variant, Side>, EmptyBoard> empty_boards;
    const auto trunk = std::make_unique<Trunk>();
    Loss loss;
    for (const Sample& sample : samples) {
        const auto [entry, is_new] = empty_boards.try_emplace({sample.variant, sample.turn});
        EmptyBoard& empty = entry->second;
        if (is_new) empty.totals = trunk->forward(weights, {sample.variant, sample.turn});

        const Matrix& ours = weights[role_index(sample, sample.turn)];
        Matrix& our_gradient = gradient[role_index(sample, sample.turn)];
        column::First::Input input = column::First::Input::Ones();
        input.head<2 * width>() = (trunk->forward(weights, sample) - empty.totals) * totals_scale;
        for (int bit = 0; bit < search::initiative_bits; ++bit) {
            input[2 * width + bit] = static_cast<float>(sample.initiative >> bit & 1);
        }
        const Vector hidden = (column::First::of(ours) * input).cwiseMax(0);

        Vector slope = learn_value(ours, sample, hidden, our_gradient, loss);
        if (sample.best_move != search::no_square)
            slope += learn_policy(ours, sample, hidden, *trunk, our_gradient, loss);
        const Totals totals_slope =
            totals_scale * back_through<column::First>(ours, input, Trunk::where_positive(hidden, slope), our_gradient)
                               .head<2 * width>();
        trunk->backward(weights, sample, totals_slope, gradient);
        empty.slope -= totals_slope;
    }
    for (const auto& [key, empty] : empty_boards) {
        const Sample sample{key.first, key.second};
        trunk->forward(weights, sample);
        trunk->backward(weights, sample, empty.slope, gradient);
    }
    return loss;
}

}  // namespace inarow::train
