#include "server/store/participants.hpp"

#include "server/db/together.hpp"

namespace match3::server::participants {

#define IS_FOLLOWED_AT(time)                                                                   \
    "(joined_ms <= " time " AND until_ms > " time                                              \
    " AND NOT EXISTS (SELECT 1 FROM experiments e WHERE e.name = participants.experiment AND " \
    "e.ended_ms <= " time "))"
#define IS_NO_TEST_ACCOUNT "x.player NOT IN (SELECT id FROM players WHERE test = 1)"

void join(Database& db, const PlayerId& player, const Joining& joining) {
    db.run(
        "INSERT INTO participants (player, experiment, arm, joined_ms, until_ms, first_try) "
        "SELECT id, $2, $3, $4, $5, CASE WHEN $6 = 1 THEN 0 END FROM players WHERE id = $1 AND deleted = 0 "
        "ON CONFLICT DO NOTHING",
        {player, joining.experiment, joining.arm, joining.utc_ms, joining.until_ms, joining.tests_level});
}

void begin_first_try(Database& db, const PlayerId& player, std::string_view experiment, GameNumber game,
                     std::int64_t settles_ms) {
    db.run(
        "UPDATE participants SET first_try = $3, settles_ms = $4, tries = 1 "
        "WHERE player = $1 AND experiment = $2 AND first_try = 0",
        {player, experiment, game, settles_ms});
}

void forget_first_try(Database& db, GameNumber game) {
    db.run(
        "UPDATE participants SET first_try = 0, tries = 0 "
        "WHERE player IN (SELECT player FROM seats WHERE game = $1) AND first_try = $1",
        {game});
}

void note_return(Database& db, const PlayerId& player, std::int64_t joined_by_ms, std::int64_t utc_ms) {
    db.run(
        "UPDATE participants SET came_back = 1 WHERE player = $1 AND came_back = 0 AND joined_ms <= $2 "
        "AND " IS_FOLLOWED_AT("$3"),
        {player, joined_by_ms, utc_ms});
}

// A first try has counted as a try since its start. The last condition is for a game from between an experiment's end
// and its resuming, which was never counted.
void count_game(Database& db, const PlayerId& player, const FinishedGame& game, int sign) {
    const int tries = game.in_campaign ? sign : 0;
    const int wins = game.won ? tries : 0;
    db.run("UPDATE participants SET games = games + CASE WHEN " IS_FOLLOWED_AT("$3") " THEN $4 ELSE 0 END, "
           "tries = CASE WHEN first_try IS NULL THEN tries + $5 WHEN first_try = $2 THEN ($4 + 1) / 2 ELSE tries END, "
           "wins = CASE WHEN first_try IS NULL OR first_try = $2 THEN wins + $6 ELSE wins END, "
           "settles_ms = CASE WHEN first_try = $2 THEN 0 ELSE settles_ms END "
           "WHERE player = $1 AND (first_try = $2 OR (" IS_FOLLOWED_AT("$3") " AND games + $4 >= 0))",
           {player, game.number, game.created_ms, sign, tries, wins});
}

void add_spending(Database& db, const PlayerId& player, std::string_view item, std::int64_t amount,
                  std::int64_t utc_ms) {
    // What is given back may have been paid before they joined.
    db.run("INSERT INTO participants_spending (experiment, player, item, amount) "
           "SELECT experiment, player, $2, CASE WHEN $3 > 0 THEN $3 ELSE 0 END FROM participants "
           "WHERE player = $1 AND " IS_FOLLOWED_AT("$4") " ON CONFLICT (experiment, player, item) DO UPDATE SET amount = "
           "CASE WHEN participants_spending.amount + $3 > 0 THEN participants_spending.amount + $3 ELSE 0 END",
           {player, item, amount, utc_ms});
}

void erase(Database& db, const PlayerId& player) {
    db.run("DELETE FROM participants WHERE player = $1", {player});
    db.run("DELETE FROM participants_spending WHERE player = $1", {player});
}

std::vector<Participant> of(Database& db, const PlayerId& player) {
    std::vector<Participant> joined;
    std::map<std::string, std::map<std::string, std::uint32_t>> spent;
    const auto read = [&](const Row& row) {
        joined.push_back({row.text("experiment"), row.text("arm"), row.is_null("ended_ms"), row.integer("joined_ms"),
                          row.as<std::uint32_t>("games"), row.as<std::uint32_t>("tries"), row.as<std::uint32_t>("wins"),
                          row.flag("came_back")});
    };
    const auto read_spent = [&](const Row& row) {
        spent[row.text("experiment")][row.text("item")] =
            static_cast<std::uint32_t>(std::min<std::int64_t>(row.integer("amount"), UINT32_MAX));
    };
    together(db, {[&] {
                      db.run(
                          "SELECT x.experiment, x.arm, e.ended_ms, x.joined_ms, x.games, x.tries, x.wins, x.came_back "
                          "FROM participants x LEFT JOIN experiments e ON e.name = x.experiment WHERE x.player = $1 "
                          "ORDER BY x.joined_ms, x.experiment",
                          {player}, read);
                  },
                  [&] {
                      db.run(
                          "SELECT experiment, item, amount FROM participants_spending WHERE player = $1 AND amount > 0",
                          {player}, read_spent);
                  }});
    for (Participant& each : joined) each.spent = std::move(spent[each.experiment]);
    return joined;
}

std::vector<Group> groups(Database& db, std::string_view experiment, std::int64_t followed_until_ms,
                          std::int64_t utc_ms) {
    return db.all(
        "SELECT arm, CASE WHEN until_ms <= $2 THEN 1 ELSE 0 END AS followed, "
        "CASE WHEN settles_ms <= $3 THEN 1 ELSE 0 END AS settled, tries, wins, games, came_back, count(*) AS players "
        "FROM participants x WHERE experiment = $1 AND " IS_NO_TEST_ACCOUNT " GROUP BY 1, 2, 3, 4, 5, 6, 7",
        {experiment, followed_until_ms, utc_ms}, [](const Row& row) {
            return Group{row.text("arm"),      row.integer("players"), row.flag("followed"), row.flag("settled"),
                         row.integer("tries"), row.integer("wins"),    row.integer("games"), row.flag("came_back")};
        });
}

std::vector<SpendingGroup> spending(Database& db, std::string_view experiment, std::int64_t followed_until_ms) {
    return db.all(
        "SELECT x.arm, CASE WHEN x.until_ms <= $2 THEN 1 ELSE 0 END AS followed, s.item, s.amount, count(*) AS players "
        "FROM participants_spending s JOIN participants x ON x.experiment = s.experiment AND x.player = s.player "
        "WHERE s.experiment = $1 AND s.amount > 0 AND " IS_NO_TEST_ACCOUNT " GROUP BY 1, 2, 3, 4",
        {experiment, followed_until_ms}, [](const Row& row) {
            return SpendingGroup{row.text("arm"), row.integer("players"), row.flag("followed"), row.text("item"),
                                 row.integer("amount")};
        });
}

}  // namespace match3::server::participants
