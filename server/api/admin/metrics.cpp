#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <limits>

#include "server/api/admin/handlers.hpp"
#include "server/cluster/peers.hpp"
#include "server/log/log.hpp"
#include "server/messages/names.hpp"

namespace match3::server::admin_api {
namespace {

using prometheus::MetricType;

double seconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

class Metrics {
public:
    /// For each value of a label, a number.
    using Series = std::vector<std::pair<std::string, std::uint64_t>>;

    template <class Number>
    void add(MetricType type, const char* name, const char* help, Number value) {
        families_.push_back({name, help, type, {sample(static_cast<double>(value))}});
    }

    void add(MetricType type, const char* name, const char* help, const char* label, const Series& series) {
        families_.push_back({name, help, type});
        for (const auto& [text, value] : series) {
            families_.back().metric.emplace_back(sample(static_cast<double>(value))).label = {{label, text}};
        }
    }

    void add(const char* name, const char* help, const Histogram& histogram) {
        prometheus::ClientMetric metric;
        for (std::size_t i = 0; i < histogram.counts.size(); ++i) {
            metric.histogram.sample_count += histogram.counts[i];
            const double bound = i < Histogram::bounds_us.size() ? seconds(Time(Histogram::bounds_us[i]))
                                                                 : std::numeric_limits<double>::infinity();
            metric.histogram.bucket.push_back({metric.histogram.sample_count, bound});
        }
        metric.histogram.sample_sum = seconds(histogram.sum);
        families_.push_back({name, help, MetricType::Histogram, {metric}});
    }

    [[nodiscard]] std::string text() const {
        return static_cast<const prometheus::Serializer&>(prometheus::TextSerializer()).Serialize(families_);
    }

private:
    static prometheus::ClientMetric sample(double value) {
        prometheus::ClientMetric metric;
        metric.counter.value = metric.gauge.value = value;
        return metric;
    }

    std::vector<prometheus::MetricFamily> families_;
};

/// Every value of the schema's enumeration, also at 0: a rate misses a series' first step if it appears with it.
template <class Schema, class Key>
Metrics::Series by_name(std::map<Key, std::uint64_t> counts) {
    Metrics::Series series;
    const auto& values = *google::protobuf::GetEnumDescriptor<Schema>();
    for (int i = 1; i < values.value_count(); ++i) {
        const int number = values.value(i)->number();
        series.emplace_back(name_of(static_cast<Schema>(number)), counts[static_cast<Key>(number)]);
    }
    return series;
}

void add_play(Metrics& metrics, Node& node, const NetworkLimitsHit& network) {
    const Counters& counters = node.counters();
    std::map<Mode, std::uint64_t> live;
    std::uint64_t seated = 0;
    for (const auto& [id, game] : node.games()) {
        live[game.opening.mode] += game.over() ? 0 : 1;
        for (const LiveSeat& seat : game.seats) seated += seat.session != nullptr && game.game && !game.over() ? 1 : 0;
    }
    metrics.add(MetricType::Gauge, "match3_connections", "Open WebSockets", node.connections());
    metrics.add(MetricType::Gauge, "match3_seated_players", "Connected, and at a game in play", seated);
    metrics.add(MetricType::Gauge, "match3_waiting_players", "In a queue or a room", node.waiting_players());
    metrics.add(MetricType::Gauge, "match3_live_games", "Unfinished games in memory", "mode", by_name<v1::Mode>(live));
    metrics.add(MetricType::Counter, "match3_games_created_total", "Games created", "mode",
                by_name<v1::Mode>(counters.games_created));
    metrics.add(MetricType::Counter, "match3_games_ended_total", "Games finished", "mode",
                by_name<v1::Mode>(counters.games_finished));
    metrics.add(MetricType::Counter, "match3_moves_total", "Swaps and boosters stored", counters.move_times.total);
    metrics.add("match3_move_seconds", "From a move's being played until it is durable and answered",
                counters.move_times);
    metrics.add(MetricType::Counter, "match3_refusals_total", "Moves and resignations refused", "reason",
                by_name<v1::RefusalReason>(counters.refusals));
    metrics.add(MetricType::Counter, "match3_limits_hit_total", "Requests refused and connections closed at a limit",
                "limit",
                {{"connections", network.connections},
                 {"address_connections", network.address_connections},
                 {"open_files", network.open_files},
                 {"origin", network.origin},
                 {"control_frames", network.control_frames},
                 {"request_rate", counters.limits_hit.request_rate},
                 {"json_depth", counters.limits_hit.json_depth},
                 {"link_proof", network.link_proof},
                 {"guest_rate", counters.limits_hit.guest_rate},
                 {"account_rate", counters.limits_hit.account_rate},
                 {"transfer_rate", counters.limits_hit.transfer_rate},
                 {"message_rate", counters.limits_hit.message_rate},
                 {"message_size", network.message_size},
                 {"request_size", network.request_size},
                 {"room_guesses", counters.limits_hit.room_guesses},
                 {"rooms", counters.limits_hit.rooms},
                 {"send_queue", network.send_queue},
                 {"silence", counters.limits_hit.silence},
                 {"start_rate", counters.limits_hit.start_rate},
                 {"unfinished_games", counters.limits_hit.unfinished_games},
                 {"watchers", counters.limits_hit.watchers}});
}

void add_storage(Metrics& metrics, Node& node, const HostFacts& facts) {
    const Counters& counters = node.counters();
    metrics.add(MetricType::Gauge, "match3_ready", "1 while moves can be stored", node.ready() ? 1 : 0);
    metrics.add(MetricType::Counter, "match3_commits_total", "Transactions committed", counters.commit_times.total);
    metrics.add(MetricType::Counter, "match3_failed_commits_total", "Transactions that failed",
                counters.failed_commits);
    metrics.add(MetricType::Counter, "match3_stalls_total",
                "Pauses for a commit that hung or a process that was frozen", counters.stalls);
    metrics.add("match3_commit_seconds", "How long a transaction took to commit", counters.commit_times);
    metrics.add(MetricType::Gauge, "match3_commit_age_seconds", "How long the commit under way has taken, or 0",
                seconds(node.commit_age()));
    metrics.add(MetricType::Gauge, "match3_games_set_aside", "Damaged games that wait for repair",
                counters.games_set_aside);
    if (node.identity() != nullptr) return;
    metrics.add(MetricType::Gauge, "match3_database_bytes", "The size of the database's files", facts.database_bytes);
    metrics.add(MetricType::Gauge, "match3_disk_free_bytes", "Room on the data folder's disk", facts.disk_free_bytes);
    metrics.add(MetricType::Gauge, "match3_last_backup_timestamp_seconds", "When the last backup was made, or 0",
                facts.last_backup_ms / 1000);
}

void add_cluster(Metrics& metrics, Node& node) {
    v1::ListNodesResponse list;
    node.peers().write_nodes(list);
    const auto unreachable =
        std::count_if(list.nodes().begin(), list.nodes().end(), [](const auto& each) { return !each.reachable(); });
    metrics.add(MetricType::Gauge, "match3_nodes", "Nodes with a lease, this one included", list.nodes_size());
    metrics.add(MetricType::Gauge, "match3_nodes_unreachable", "Those that this one does not hear from", unreachable);
    metrics.add(MetricType::Gauge, "match3_draining", "1 while this node takes no players", node.draining() ? 1 : 0);
    metrics.add(MetricType::Gauge, "match3_leads", "1 while this node keeps the lobby", node.leads() ? 1 : 0);
    metrics.add(MetricType::Gauge, "match3_stand_ins", "Players served here who are connected to another node",
                node.remote_sessions());
    metrics.add(MetricType::Counter, "match3_relayed_moves_total", "Moves that those players sent",
                node.counters().relayed_moves);
}

void add_detection(Metrics& metrics, DetectionFacts facts) {
    Metrics::Series flags;
    for (const auto signal : anticheat::all_signals) flags.emplace_back(name(signal), facts.flags[signal]);
    metrics.add(MetricType::Gauge, "match3_detection_lag_seconds",
                "Games that ended longer ago have been examined; 0 with detection off",
                seconds(std::chrono::milliseconds(facts.lag_ms)));
    metrics.add(MetricType::Counter, "match3_games_examined_total", "Games examined for cheating", facts.examined);
    metrics.add(MetricType::Counter, "match3_games_unreadable_total", "Games that could not be examined",
                facts.unreadable);
    metrics.add(MetricType::Counter, "match3_flags_total", "Flags raised", "signal", flags);
}

void add_tls(Metrics& metrics, const HostFacts& facts) {
    Metrics::Series expiries;
    Metrics::Series sound;
    for (const CertificateFacts& each : facts.certificates) {
        expiries.emplace_back(each.port, each.expires_ms / 1000);
        sound.emplace_back(each.port, each.problem.empty() ? 1 : 0);
    }
    metrics.add(MetricType::Gauge, "match3_certificate_expiry_timestamp_seconds", "When the certificate in use expires",
                "port", expiries);
    metrics.add(MetricType::Gauge, "match3_certificate_ok", "0 if the last reload of its files failed", "port", sound);
    metrics.add(MetricType::Counter, "match3_failed_tls_handshakes_total", "Handshakes that failed or ran out of time",
                facts.limits_hit.tls_handshakes);
}

void add_webhook(Metrics& metrics, const WebhookFacts& facts, std::int64_t utc_ms) {
    const std::int64_t lag_ms = facts.waiting != 0 ? std::max<std::int64_t>(utc_ms - facts.oldest_ms, 0) : 0;
    metrics.add(MetricType::Gauge, "match3_webhook_waiting_events", "Those that the receiver has yet to take",
                facts.waiting);
    metrics.add(MetricType::Gauge, "match3_webhook_lag_seconds", "The age of the oldest of them, or 0",
                seconds(std::chrono::milliseconds(lag_ms)));
    metrics.add(MetricType::Counter, "match3_webhook_tries_total", "Requests from this node to the receiver", "outcome",
                {{"delivered", facts.delivered}, {"failed", facts.failures}});
}

void add_process(Metrics& metrics, const Services& services, const HostFacts& facts) {
    metrics.add(MetricType::Gauge, "match3_build_info", "Always 1", "version", {{facts.version, 1}});
    metrics.add(MetricType::Gauge, "match3_max_connections", "The limit on the public port", facts.max_connections);
    metrics.add(MetricType::Gauge, "match3_levels", "Levels on offer", services.node.catalog().all().size());
    metrics.add(MetricType::Gauge, "match3_levels_ok", "0 if the last reload of the levels failed",
                services.levels.problem().empty() ? 1 : 0);
    metrics.add(MetricType::Counter, "match3_log_lines_dropped_total",
                "Lines lost because the log's reader fell behind", log::lines_dropped());
    metrics.add(MetricType::Gauge, "process_start_time_seconds", "When the process started", facts.started_ms / 1000);
    metrics.add(MetricType::Counter, "process_cpu_seconds_total", "User and system time used", facts.cpu_seconds);
    metrics.add(MetricType::Gauge, "process_resident_memory_bytes", "Memory in use", facts.resident_bytes);
}

}  // namespace

Answer metrics(const Call& call) {
    const Services& services = call.services;
    const HostFacts facts = services.facts();
    Metrics metrics;
    add_play(metrics, services.node, facts.limits_hit);
    add_storage(metrics, services.node, facts);
    if (services.node.identity() != nullptr) add_cluster(metrics, services.node);
    add_detection(metrics, facts.detection);
    metrics.add(MetricType::Gauge, "match3_counting_lag_seconds", "What happened longer ago is in the statistics",
                seconds(std::chrono::milliseconds(facts.counting_lag_ms)));
    if (!facts.certificates.empty()) add_tls(metrics, facts);
    if (facts.webhook) add_webhook(metrics, *facts.webhook, services.world.utc_ms());
    add_process(metrics, services, facts);
    return Response{200, "text/plain; version=0.0.4", metrics.text()};
}

}  // namespace match3::server::admin_api
