#include "clients/load/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include <gtest/gtest.h>

namespace inarow::load {
namespace {

using Micros = Histogram::Micros;

TEST(Histogram, IsWithinOnePercentOfSortingAndNeverFlatters) {
    std::mt19937 random(5);
    std::lognormal_distribution<double> spread(7, 3);
    Histogram histogram;
    std::vector<Micros> all(10'000);
    for (auto& each : all) histogram.add(each = Micros(std::llround(spread(random))));
    std::ranges::sort(all);

    for (int sixteenths = 1; sixteenths <= 16; ++sixteenths) {
        const auto exact = all[all.size() * sixteenths / 16 - 1];
        EXPECT_GE(histogram.percentile(sixteenths / 16.0), exact);
        EXPECT_LE(histogram.percentile(sixteenths / 16.0), exact + exact / 100);
    }
    EXPECT_EQ(histogram.percentile(1), all.back());
}

TEST(Histogram, WithNothingOrOneValue) {
    Histogram histogram;
    EXPECT_EQ(histogram.percentile(0.5), Micros(0));
    histogram.add(Micros(123'457));
    EXPECT_EQ(histogram.percentile(0.5), Micros(123'457));
}

}  // namespace
}  // namespace inarow::load
