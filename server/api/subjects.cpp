#include "server/api/subjects.hpp"

#include "match3/game_folder/game_folder.hpp"
#include "match3/replay/replay.hpp"
#include "server/api/display_name.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/services/names.hpp"
#include "server/store/games.hpp"

namespace match3::server {

Response replay_of(Database& db, const GameListing& game) {
    if (game.void_reason && !game.end_reason) return failure(v1::ERROR_CODE_GAME_VOID, "a void game has no replay");
    if (!game.end_reason) return failure(v1::ERROR_CODE_GAME_UNFINISHED, "a game has its replay once it has ended");
    const std::string name = to_hex(game.id) + std::string(replay_extension);
    return {200,
            "application/octet-stream",
            games::replay(db, game.number),
            {{"Cache-Control", "no-store"}, {"Content-Disposition", "attachment; filename=\"" + name + '"'}}};
}

v1::ListKeysResponse list_of_keys(const std::vector<ListedKey>& keys) {
    v1::ListKeysResponse list;
    // A verifier of release 0.1 trusts all of the first list, and knows of no other.
    for (const ListedKey& key : keys)
        *(key.revoked_ms ? list.add_revoked_keys() : list.add_public_keys()) = to_hex(key.key);
    return list;
}

void write_mode_rating(Mode mode, const PlayerSkill& skill, v1::ModeRating& out) {
    out.set_mode(static_cast<v1::Mode>(mode));
    write_rating(rating_of(skill.skill), *out.mutable_rating());
    out.set_games(static_cast<std::uint32_t>(skill.games));
}

Result<std::string, v1::Error> read_name(const Request& request) {
    const auto refuse = [](const NameProblem& problem) {
        static_assert(int{v1::NAME_PROBLEM_INVISIBLE} == static_cast<int>(NameProblem::Kind::invisible));
        v1::Error error = make_error(v1::ERROR_CODE_BAD_NAME, problem.message);
        error.set_name_problem(static_cast<v1::NameProblem>(problem.kind));
        return error;
    };
    if (valid_utf8(request.body) != request.body) {
        return refuse({NameProblem::Kind::bad_character, "the name is not well-formed UTF-8"});
    }
    v1::SetNameRequest asked;
    if (auto refusal = read_body(request, asked)) return *refusal;
    const auto name = read_display_name(asked.name());
    if (!name) return refuse(name.error());
    return *name;
}

std::optional<v1::Error> check_name(Database& db, const Catalog& catalog, const Account& player,
                                    std::string_view name) {
    static_assert(int{v1::NameProblem_MAX} == static_cast<int>(NameObjection::cleared));
    const auto objection = objection_to_name(db, catalog.game().names, player, name);
    if (!objection) return std::nullopt;
    // Naming the word would help to get round the lists.
    v1::Error error = make_error(v1::ERROR_CODE_BAD_NAME,
                                 objection == NameObjection::offensive  ? "the name holds a word that is not allowed"
                                 : objection == NameObjection::reserved ? "the name could be taken for staff or the bot"
                                                                        : "staff have barred this name");
    error.set_name_problem(static_cast<v1::NameProblem>(*objection));
    return error;
}

void write_report(const Report& report, v1::Report& out) {
    static_assert(int{v1::ReportKind_MAX} == static_cast<int>(ReportKind::play));
    out.set_player_id(to_hex(report.player));
    out.set_kind(static_cast<v1::ReportKind>(report.kind));
    write_time(report.utc_ms, *out.mutable_time());
    if (report.game) out.set_game_id(to_hex(*report.game));
    out.set_leaderboard(report.leaderboard);
    out.set_name(report.name);
}

}  // namespace match3::server
