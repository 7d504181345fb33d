#include "tools/replays/story.hpp"

#include <ctime>

#include "match3/replay/deadline.hpp"
#include "tools/board_text.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace json = boost::json;

struct DepartureWords {
    const char* name;
    const char* sentence;
};

constexpr DepartureWords departures[] = {
    {"link_ended", "the connection ended"},      {"own_choice", "by the client's own choice"},
    {"absent", "it was not there at the start"}, {"silent", "the server heard nothing for too long"},
    {"replaced", "the account connected again"}, {"sent_away", "the server ended the connection"}};

std::string utc_text(std::int64_t utc_ms) {
    const std::time_t seconds = utc_ms / 1000;
    std::tm time{};
    gmtime_r(&seconds, &time);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", time.tm_year + 1900, time.tm_mon + 1, time.tm_mday,
                       time.tm_hour, time.tm_min, time.tm_sec, utc_ms % 1000);
}

json::array cell_json(Position at) {
    return {at.x, at.y};
}

json::object terms_json(const Record& record, const Game& game) {
    const Terms& terms = record.opening.terms;
    const LevelSpec& level = game.level().spec();
    json::object out{{"moves", level.moves},
                     {"seconds", terms.seconds != 0 ? terms.seconds : level.seconds},
                     {"continue_seconds", terms.continue_seconds},
                     {"grace_seconds", terms.grace_seconds},
                     {"lag_credit_ms", terms.lag_credit.count()}};
    if (terms.takes_grants) out["takes_grants"] = true;
    if (const auto& turn = game.turn()) {
        out["turns"] = json::object{{"moves", terms.turns.moves},
                                    {"rounds", terms.turns.rounds},
                                    {"seconds", terms.turns.seconds},
                                    {"misses", terms.turns.misses},
                                    {"first_seat", turn->seat}};
    }
    return out;
}

/// Nothing unless the input is one that time has passed, and the seat has a deadline.
std::optional<Deadline> deadline_of(const Input& input, const Game& game) {
    const bool is_one = input.what == Input::What(Action::time_passed) && input.seat < game.seats();
    return is_one && game.deadline(input.seat) ? std::optional(next_deadline(game, input.seat)) : std::nullopt;
}

void add_deadline(const Deadline& deadline, json::object& out) {
    using enum Deadline::Kind;
    out["deadline"] = deadline.kind == grace ? "grace" : deadline.kind == continue_offer ? "continue" : "clock";
    out["whose"] = json::array(deadline.seats.begin(), deadline.seats.end());
}

void add_kind(const Input& input, json::object& out) {
    std::optional<Swap> cells;
    if (const auto* swap = std::get_if<Swap>(&input.what)) {
        out["kind"] = swap->is_tap() ? "tap" : "swap";
        cells = *swap;
    } else if (const auto* boost = std::get_if<Boost>(&input.what)) {
        out["kind"] = "booster";
        out["booster"] = name(boost->booster());
        if (aims_at_a_cell(boost->booster())) out["from"] = cell_json(boost->cells().from);
        if (boost->booster() == Booster::free_swap) cells = boost->cells();
    } else if (const auto* granted = std::get_if<Continue>(&input.what)) {
        out["kind"] = "continue";
        out["moves_granted"] = granted->moves;
    } else if (const auto* grant = std::get_if<Grant>(&input.what)) {
        out["kind"] = "grant";
        out["booster"] = name(grant->booster);
        out["count"] = grant->count;
    } else {
        out["kind"] = name_of_action(std::get<Action>(input.what));
    }
    if (!cells) return;
    out["from"] = cell_json(cells->from);
    if (!cells->is_tap()) out["to"] = cell_json(cells->to);
}

std::int64_t number(const json::value& value) {
    return value.to_number<std::int64_t>();
}

std::string_view text(const json::value& value) {
    return value.as_string();
}

std::string seconds_text(const json::value& ms) {
    return fmt::format("{}.{:03} s", number(ms) / 1000, number(ms) % 1000);
}

std::string counted(const json::value& count, const char* noun) {
    return fmt::format("{} {}{}", number(count), noun, number(count) == 1 ? "" : "s");
}

std::string cells_text(const json::object& input) {
    std::string cells;
    for (const char* key : {"from", "to"}) {
        const json::value* cell = input.if_contains(key);
        if (cell != nullptr)
            cells += fmt::format("{}{},{}", cells.empty() ? " " : ":", number(cell->at(0)), number(cell->at(1)));
    }
    return cells;
}

std::string seats_text(const json::object& input) {
    const json::value* whose = input.if_contains("whose");
    if (whose != nullptr && whose->as_array().size() > 1) return "both seats";
    return fmt::format("seat {}", number(whose != nullptr ? whose->at(0) : input.at("seat")));
}

std::string deed_text(const json::object& input, Mode mode) {
    const std::string_view kind = text(input.at("kind"));
    if (kind == "swap") return fmt::format("move {}:{}", number(input.at("move")), cells_text(input));
    if (kind == "tap") return fmt::format("move {}: a tap on{}", number(input.at("move")), cells_text(input));
    if (kind == "grant") return fmt::format("a grant of {} {}", number(input.at("count")), text(input.at("booster")));
    if (kind == "booster") return fmt::format("booster {}{}", text(input.at("booster")), cells_text(input));
    if (kind == "continue") return "a continue of " + counted(input.at("moves_granted"), "move");
    if (kind == "outage") return "outage: the server was down, and the clock stood still";
    if (const json::value* deadline = input.if_contains("deadline")) {
        if (*deadline == "grace") return "the time to come back ran out";
        if (*deadline == "continue") return "the wait for a continue ran out";
        return mode == Mode::duel ? "the turn's time ran out" : "time ran out";
    }
    if (input.contains("declines_continue")) return "declined the continue";
    std::string deed(kind);
    std::replace(deed.begin(), deed.end(), '_', ' ');
    const json::value* departure = input.if_contains("departure");
    for (const auto& [name, sentence] : departures) {
        if (departure != nullptr && text(*departure) == name) deed += std::string(": ") + sentence;
    }
    return deed;
}

void print_terms(const json::object& terms) {
    std::string line;
    const auto add = [&](const json::value& count, const char* noun, const char* rest = "") {
        if (number(count) != 0) line += (line.empty() ? "" : ", ") + counted(count, noun) + rest;
    };
    add(terms.at("moves"), "move");
    add(terms.at("seconds"), "second");
    if (const json::value* turns = terms.if_contains("turns")) {
        add(turns->at("rounds"), "round");
        add(turns->at("moves"), "move", " a turn");
        add(turns->at("seconds"), "second", " a turn");
        add(turns->at("misses"), "missed turn", " to forfeit");
        line += fmt::format(", seat {} starts", number(turns->at("first_seat")));
    }
    add(terms.at("continue_seconds"), "second", " to take a continue");
    add(terms.at("grace_seconds"), "second", " to come back");
    add(terms.at("lag_credit_ms"), "millisecond", " of lag credit at most");
    fmt::print("{:<12}{}\n", "Terms", line.empty() ? "no limit on moves or time" : line);
}

}  // namespace

json::object opening_json(const Record& record, const Game& game) {
    const Opening& opening = record.opening;
    json::array seats(opening.players.size());
    for (const Nonce& nonce : record.nonces) {
        json::object boosters;
        for (const Booster booster : all_boosters) {
            if (const auto count = game.standing(nonce.seat).boosters[booster]) boosters[name(booster)] = count;
        }
        seats[nonce.seat] = json::object{{"player", to_hex(opening.players[nonce.seat])},
                                         {"nonce", to_hex(nonce.bytes)},
                                         {"ready", utc_text(nonce.utc_ms)},
                                         {"boosters", boosters}};
    }
    return {{"game", to_hex(opening.game)},
            {"mode", name_of_mode(opening.mode)},
            {"level", printable(opening.level_id)},
            {"level_hash", to_hex(opening.level_hash)},
            {"rules_version", opening.rules},
            {"started", utc_text(record.nonces.back().utc_ms)},
            {"commitment", to_hex(opening.commitment)},
            {"secret", to_hex(opening.secret)},
            {"seed", to_hex(seed_of(opening.secret, record.nonces))},
            {"seats", seats},
            {"terms", terms_json(record, game)},
            {"board", board_with_terrain_json(game.level(), game.board(0).grid())}};
}

std::optional<json::object> input_json(const Record& record, std::size_t place, Game& game) {
    const Input& input = record.inputs[place];
    const bool was_timed = input.seat < game.seats() && game.time_left(game.time(input.seat), input.seat) != GameTime{};
    // Before the input, since a duel's last move of a turn starts the next one's clock.
    const GameTime time_left = was_timed ? game.time_left(input.time, input.seat) : GameTime{};
    const auto deadline = deadline_of(input, game);
    const bool declines = input.what == Input::What(Action::resign) && game.offer();
    Diff diff;
    const auto outcome = game.play(input, &diff);
    if (!outcome) return std::nullopt;

    json::object out{{"seat", input.seat}, {"time_ms", input.time.count()}, {"lag_ms", input.lag.count()}};
    if (was_timed) out["time_left_ms"] = time_left.count();
    add_kind(input, out);
    if (deadline) add_deadline(*deadline, out);
    if (declines) out["declines_continue"] = true;
    if (const auto found = record.circumstances.find(place); found != record.circumstances.end()) {
        const auto [utc_ms, departure] = found->second;
        if (utc_ms != 0) out["utc"] = utc_text(utc_ms);
        if (departure != Departure::none) out["departure"] = departures[static_cast<int>(departure) - 1].name;
    }
    if (!input.is_play()) return out;
    if (std::holds_alternative<Swap>(input.what)) out["move"] = game.standing(input.seat).moves;
    out["waves"] = outcome->waves;
    out["points"] = outcome->points;
    out["shuffled"] = outcome->shuffled;
    if (!diff.finale.empty()) out["finale_waves"] = diff.finale.size() - 1;
    out["score"] = game.standing(input.seat).score;
    out["board"] = board_json(game.level(), game.board(input.seat).grid());
    return out;
}

json::object ending_json(const Game& game) {
    const Ending& ending = game.ending().value();
    json::array seats;
    for (const SeatResult& seat : ending.seats) {
        const bool forfeited = game.presence(static_cast<Seat>(seats.size())).forfeited;
        seats.push_back(json::object{{"verdict", name(seat.verdict)},
                                     {"forfeited", forfeited},
                                     {"score", seat.score},
                                     {"moves", seat.moves},
                                     {"stars", seat.stars},
                                     {"place", seat.place}});
    }
    return {{"reason", name(ending.reason)}, {"seats", seats}};
}

void print_opening(const json::object& opening) {
    for (const std::string_view key : {"game", "mode", "level", "started", "commitment", "secret", "seed"}) {
        fmt::print("{}{:<11}{}\n", static_cast<char>(key[0] - 'a' + 'A'), key.substr(1), text(opening.at(key)));
    }
    int number_of_seat = 0;
    for (const json::value& seat : opening.at("seats").as_array()) {
        fmt::print("Seat {:<7}player {}, nonce {}", number_of_seat++, text(seat.at("player")), text(seat.at("nonce")));
        for (const auto& booster : seat.at("boosters").as_object()) {
            fmt::print(", {} {}", number(booster.value()), std::string_view(booster.key()));
        }
        fmt::print("\n");
    }
    print_terms(opening.at("terms").as_object());
    fmt::print("\n");
    print_board(opening.at("board"));
}

void print_input(const json::object& input, Mode mode) {
    std::string line = seconds_text(input.at("time_ms")) + "  ";
    if (seats_in(mode) > 1 && input.at("kind") != "outage") line += seats_text(input) + ", ";
    line += deed_text(input, mode);
    if (input.contains("board")) {
        line +=
            fmt::format(", {} points in {}{}, score {}", number(input.at("points")), counted(input.at("waves"), "wave"),
                        input.at("shuffled").as_bool() ? ", shuffled" : "", number(input.at("score")));
    }
    if (const json::value* waves = input.if_contains("finale_waves"))
        line += ", with a finale of " + counted(*waves, "wave");
    if (const json::value* left = input.if_contains("time_left_ms")) line += ", " + seconds_text(*left) + " left";
    if (const std::int64_t lag = number(input.at("lag_ms")); lag != 0) line += fmt::format(", lag credit {} ms", lag);
    if (const json::value* utc = input.if_contains("utc")) {
        line += fmt::format(", {} {}", input.at("kind") == "outage" ? "back at" : "at", text(*utc));
    }
    fmt::print("\n{}\n", line);
    if (const json::value* board = input.if_contains("board")) print_board(*board);
}

void print_ending(const json::object& ending) {
    fmt::print("\nEnded: {}\n", text(ending.at("reason")));
    int number_of_seat = 0;
    for (const json::value& seat : ending.at("seats").as_array()) {
        fmt::print("Seat {}: {}, {} in {}", number_of_seat++, text(seat.at("verdict")),
                   counted(seat.at("score"), "point"), counted(seat.at("moves"), "move"));
        if (seat.at("forfeited").as_bool()) fmt::print(", forfeited");
        if (number(seat.at("stars")) != 0) fmt::print(", {}", counted(seat.at("stars"), "star"));
        if (number(seat.at("place")) != 0) fmt::print(", place {}", number(seat.at("place")));
        fmt::print("\n");
    }
}

}  // namespace match3::tools
