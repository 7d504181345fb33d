#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "server/api/routes.hpp"

namespace match3::server {

// The node counts in plain integers on its own thread, and they become metrics only when somebody asks.
std::string metrics_text(const Node& node) {
    using prometheus::MetricType;
    std::vector<prometheus::MetricFamily> families;
    const auto add = [&](MetricType type, const char* name, const char* help, std::uint64_t value) {
        prometheus::ClientMetric metric;
        metric.counter.value = metric.gauge.value = static_cast<double>(value);
        families.push_back({name, help, type, {metric}});
    };
    const Counters& counters = node.counters();
    add(MetricType::Gauge, "match3_ready", "1 while moves can be stored", node.ready() ? 1 : 0);
    add(MetricType::Gauge, "match3_connections", "Open WebSockets", node.connections());
    add(MetricType::Gauge, "match3_live_games", "Games held in memory", node.live_games());
    add(MetricType::Counter, "match3_moves_total", "Swaps accepted", counters.moves);
    add(MetricType::Counter, "match3_refusals_total", "Swaps and resignations refused", counters.refusals);
    add(MetricType::Counter, "match3_games_created_total", "Games created", counters.games_created);
    add(MetricType::Counter, "match3_games_ended_total", "Games ended", counters.games_ended);
    add(MetricType::Counter, "match3_commits_total", "Transactions committed", counters.commits);
    add(MetricType::Counter, "match3_failed_commits_total", "Transactions that failed", counters.failed_commits);
    return static_cast<const prometheus::Serializer&>(prometheus::TextSerializer()).Serialize(families);
}

}  // namespace match3::server
