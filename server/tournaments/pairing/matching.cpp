#include "server/tournaments/pairing/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace inarow::tournaments {

std::optional<std::vector<Edge>> cheapest_perfect_matching(std::size_t count, const std::vector<Edge>& edges) {
    using Graph = lemon::SmartGraph;
    using Weights = Graph::EdgeMap<std::int64_t>;
    const auto node = [](std::size_t index) { return Graph::nodeFromId(static_cast<int>(index)); };
    const auto edge = [](std::size_t index) { return Graph::edgeFromId(static_cast<int>(index)); };

    Graph graph;
    for (std::size_t i = 0; i < count; ++i) graph.addNode();
    for (const Edge& each : edges) graph.addEdge(node(each.one), node(each.other));
    Weights weights(graph);
    for (std::size_t i = 0; i < edges.size(); ++i) weights[edge(i)] = -edges[i].cost;

    lemon::MaxWeightedPerfectMatching<Graph, Weights> matching(graph, weights);
    if (!matching.run()) return std::nullopt;
    std::vector<Edge> chosen;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (matching.matching(edge(i))) chosen.push_back(edges[i]);
    }
    return chosen;
}

}  // namespace inarow::tournaments
