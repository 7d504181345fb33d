#include "tools/admin/game_rows.hpp"

#include "match3/v1/stats.pb.h"
#include "server/stats/csv.hpp"
#include "tools/admin/table.hpp"

namespace match3::tools {
namespace {

/// Always with milliseconds, since pandas takes the form of all times in a column from the first.
std::string export_time(const google::protobuf::Timestamp& time) {
    std::string text = moment(time);
    return text.empty() ? text : text.insert(text.size() - 1, fmt::format(".{:03}", time.nanos() / 1'000'000));
}

struct ExportedMove {
    std::string_view kind;
    std::optional<Position> from;
    std::optional<Position> to;
};

/// Nothing for an input that is no play and no continue.
std::optional<ExportedMove> exported_move(const Input& input) {
    if (std::holds_alternative<Continue>(input.what)) return ExportedMove{"continue"};
    if (const auto* swap = std::get_if<Swap>(&input.what)) {
        return swap->from == swap->to ? ExportedMove{"tap", swap->from} : ExportedMove{"swap", swap->from, swap->to};
    }
    const auto* boost = std::get_if<Boost>(&input.what);
    if (boost == nullptr) return std::nullopt;
    ExportedMove move{name(boost->booster())};
    if (boost->booster() == Booster::free_swap) move.to = boost->cells().to;
    if (move.to || aims_at_a_cell(boost->booster())) move.from = boost->cells().from;
    return move;
}

std::string seat_line(const v1::ExportedReplay& replay, const Record& record, const std::string& version, Seat seat,
                      const server::stats::Details& details) {
    using std::to_string;
    const Opening& opening = record.opening;
    const Ending& ending = record.ending.value();
    const SeatResult& result = ending.seats.at(seat);
    const v1::AccountKind account =
        seat < replay.accounts_size() ? replay.accounts(seat) : v1::ACCOUNT_KIND_UNSPECIFIED;
    std::uint32_t boosters = 0;
    for (const Booster booster : all_boosters) boosters += details.boosters[booster];
    const auto outcome =
        static_cast<v1::GameOutcome>(server::stats::outcome_for(result.verdict == Verdict::won, ending.reason));
    // Alone, a version could pass for a number.
    return server::stats::csv_line({to_hex(opening.game),
                                    to_string(seat),
                                    account == v1::ACCOUNT_KIND_DELETED ? "" : to_hex(opening.players[seat]),
                                    word(account),
                                    std::string(name_of_mode(opening.mode)),
                                    opening.level_id,
                                    opening.level_id + ":" + version,
                                    export_time(replay.created()),
                                    export_time(replay.ended()),
                                    replay.voided() ? "true" : "false",
                                    account == v1::ACCOUNT_KIND_PLAYER && !replay.voided() ? "true" : "false",
                                    opening.players.size() == 1 ? word(outcome) : std::string(name(result.verdict)),
                                    std::string(name(ending.reason)),
                                    to_string(result.score),
                                    to_string(result.stars),
                                    to_string(result.moves),
                                    details.moves_left ? to_string(*details.moves_left) : "",
                                    to_string(details.goal_left),
                                    to_string(boosters),
                                    to_string(details.continues)});
}

}  // namespace

GameRows game_row_headings() {
    return {
        "game_id,seat,player_id,account,mode,level,level_version,started,ended,voided,counts,outcome,end_reason,"
        "score,stars,moves,moves_left,goal_left,boosters,continues\n",
        "game_id,seat,number,time_ms,kind,from_x,from_y,to_x,to_y,points,waves,score,moves_left,goal_left\n"};
}

Result<GameRows, std::string> game_rows(const v1::ExportedReplay& replay, server::stats::LevelCache& levels) {
    using std::to_string;
    const auto record = server::stats::record_of_replay(replay.file());
    if (!record) return record.error();
    const auto played = levels.get(sha256({record->level}), [&] { return std::string(record->level); });
    GameRows rows;
    const std::string id = to_hex(record->opening.game);
    std::map<Seat, int> numbers;
    const auto add_move = [&](const Input& input, const Outcome& outcome, const Game& game, const auto& goal) {
        const auto move = exported_move(input);
        if (!move) return;
        const Standing& standing = game.standing(input.seat);
        std::vector<std::string> fields{id, to_string(input.seat), to_string(++numbers[input.seat]),
                                        to_string(input.time.count()), std::string(move->kind)};
        for (const std::optional<Position>& at : {move->from, move->to}) {
            fields.insert(fields.end(), {at ? to_string(at->x) : "", at ? to_string(at->y) : ""});
        }
        fields.insert(fields.end(), {to_string(outcome.points), to_string(outcome.waves), to_string(standing.score),
                                     game.level().spec().moves != 0 ? to_string(standing.moves_left) : "",
                                     to_string(server::stats::percent_left(goal))});
        rows.moves += server::stats::csv_line(fields);
    };
    const auto seats = server::stats::details_of(*record, played.level, add_move);
    if (!seats) return seats.error();
    for (Seat seat = 0; seat < std::ssize(*seats); ++seat)
        rows.games += seat_line(replay, *record, played.version, seat, (*seats)[seat]);
    return rows;
}

}  // namespace match3::tools
