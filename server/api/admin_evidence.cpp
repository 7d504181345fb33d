#include <cmath>

#include "match3/v1/evidence.pb.h"
#include "server/anticheat/evidence.hpp"
#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/storage/evidence_store.hpp"

namespace match3::server {
namespace {

constexpr int flagged_per_page = 50;

/// Downward, so that none seems to have reached a threshold that it has not.
double rounded(double strength) {
    return std::floor(strength * 100) / 100;
}

void write_flag(const Flag& flag, v1::Flag& out) {
    out.set_signal(static_cast<v1::Signal>(flag.signal));
    write_time(flag.utc_ms, *out.mutable_time());
    out.set_strength(rounded(flag.strength));
    out.set_sentence(flag.sentence);
    out.set_game_id(to_hex(flag.game));
}

Response show_flagged(Store& store, std::int64_t before) {
    EvidenceStore stored(store);
    v1::ListFlaggedPlayersResponse list;
    std::vector<Suspect> suspects = stored.flagged(before, flagged_per_page + 1);
    if (std::ssize(suspects) > flagged_per_page) {
        suspects.pop_back();
        list.set_next(std::to_string(suspects.back().position));
    }
    for (const Suspect& suspect : suspects) {
        const Account account = store.find_player(suspect.player).value_or(Account{});
        v1::FlaggedPlayer& shown = *list.add_players();
        shown.set_player_id(to_hex(suspect.player));
        shown.set_studio_id(account.studio_id);
        shown.set_name(account.name);
        shown.set_banned(account.banned);
        shown.set_hidden(account.hidden);
        for (const Flag& flag : stored.flags(suspect.player)) write_flag(flag, *shown.add_flags());
    }
    return json(list);
}

void list_flagged(const Services& services, const Request& request, const Reply& reply) {
    const auto parameters = read_parameters(request, {"after"});
    if (!parameters) return reply(parameters.error());
    const std::string after = parameters->empty() ? "" : parameters->at("after");
    const auto before = after.empty() ? INT64_MAX : natural_number(after);
    if (!before) return reply(malformed("after must be the next that a page gave"));
    answer_from_query(services, reply, [before = *before](Store& store) { return show_flagged(store, before); });
}

void write_explanation(const anticheat::Explanation& explanation, const std::vector<ListedFinding>& findings,
                       v1::SignalEvidence& out) {
    out.set_sentence(explanation.sentence);
    out.set_measure(std::string(explanation.measure));
    out.set_honest_share(explanation.honest_share);
    if (explanation.opponent) out.set_opponent_id(to_hex(*explanation.opponent));
    for (const anticheat::Point& point : explanation.points) {
        const ListedFinding& finding = findings[point.game];
        v1::EvidencePoint& shown = *out.add_points();
        shown.set_game_id(to_hex(finding.game));
        write_time(finding.ended_ms, *shown.mutable_ended());
        shown.set_mode(static_cast<v1::Mode>(finding.mode));
        shown.set_level(finding.level);
        shown.set_seat(finding.seat);
        shown.set_count(point.count.hits);
        shown.set_out_of(point.count.chances);
        shown.set_strength(rounded(point.strength));
        shown.set_voided(finding.voided);
    }
}

Response show_evidence(Store& store, const PlayerId& player, const anticheat::Thresholds& thresholds) {
    if (!store.find_player(player)) return no_such_player();
    EvidenceStore stored(store);
    const std::vector<ListedFinding> findings = stored.findings(player, anticheat::max_weighed_games);
    const std::vector<Flag> flags = stored.flags(player);
    anticheat::Evidence evidence(thresholds);
    for (const ListedFinding& finding : findings) evidence.add(anticheat::decode_finding(finding.counts));

    v1::PlayerEvidence answer;
    answer.set_player_id(to_hex(player));
    answer.set_flagged(!flags.empty());
    answer.set_games(static_cast<std::uint32_t>(findings.size()));
    for (const anticheat::Signal signal : anticheat::all_signals) {
        v1::SignalEvidence& shown = *answer.add_signals();
        shown.set_signal(static_cast<v1::Signal>(signal));
        shown.set_strength(rounded(evidence.strength(signal)));
        shown.set_threshold(thresholds.of(signal));
        write_explanation(evidence.explain(signal), findings, shown);
        for (const Flag& flag : flags) {
            if (flag.signal == static_cast<int>(signal)) write_flag(flag, *shown.mutable_flag());
        }
    }
    return json(answer);
}

void get_evidence(const Services& services, const Request&, const PlayerId& id, const Reply& reply) {
    answer_from_query(services, reply, [id, thresholds = services.thresholds](Store& store) {
        return show_evidence(store, id, thresholds);
    });
}

}  // namespace

void add_evidence_routes(GuardedRouter& router, const Services& services) {
    router.add("GET", "/admin/v1/flags", [&](const Request& request, std::string_view, const Reply& reply) {
        list_flagged(services, request, reply);
    });
    router.add("GET", "/admin/v1/players/*/evidence", by_id(services, get_evidence, no_such_player));
}

}  // namespace match3::server
