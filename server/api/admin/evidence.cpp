#include <cmath>

#include "match3/v1/evidence.pb.h"
#include "server/anticheat/evidence.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/store/evidence.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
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

Response show_flagged(Database& db, std::int64_t before) {
    v1::ListFlaggedPlayersResponse list;
    std::vector<Suspect> suspects = evidence::flagged(db, before, flagged_per_page + 1);
    if (std::ssize(suspects) > flagged_per_page) {
        suspects.pop_back();
        list.set_next(std::to_string(suspects.back().position));
    }
    together_for(db, suspects, [&](const Suspect& suspect) {
        v1::FlaggedPlayer& shown = *list.add_players();
        const Account account = players::find(db, suspect.player).value_or(Account{});
        shown.set_player_id(to_hex(suspect.player));
        shown.set_studio_id(account.studio_id);
        shown.set_name(account.name);
        shown.set_banned(account.banned);
        shown.set_hidden(account.hidden);
        for (const Flag& flag : evidence::flags(db, suspect.player)) write_flag(flag, *shown.add_flags());
    });
    return json(list);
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

Response show_evidence(Database& db, const PlayerId& player, const anticheat::Thresholds& thresholds) {
    if (!players::find(db, player)) return failure(no_such("player"));
    const std::vector<ListedFinding> findings = evidence::findings(db, player, anticheat::max_weighed_games);
    const std::vector<Flag> flags = evidence::flags(db, player);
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

}  // namespace

Answer list_flagged(const Call& call) {
    const std::string after = parameter(call.parameters, "after");
    const auto before = after.empty() ? INT64_MAX : natural_number(after);
    if (!before) return malformed("after must be the next that a page gave");
    return Answer::query([before = *before](Database& db, const Caller&) { return show_flagged(db, before); });
}

Answer get_evidence(const Call& call) {
    return Answer::query([id = call.id, thresholds = call.services.thresholds](Database& db, const Caller&) {
        return show_evidence(db, id, thresholds);
    });
}

}  // namespace match3::server::admin_api
