// The field numbers are those of `Record` in replay.proto. Tests hold this against libprotobuf.

#include "fields.hpp"
#include "match3/replay/record.hpp"

namespace match3 {
namespace {

using protozero::pbf_writer;

enum Entry : std::uint32_t { level_entry = 1, opening_entry, nonce_entry, input_entry, ending_entry };

// Keeps sums of times far from overflowing; it is some 30,000 years.
constexpr std::uint64_t max_time_ms = 1'000'000'000'000'000;
constexpr std::uint64_t max_seat = 255;

template <class Write>
void write_entry(std::string& record, Entry entry, Write write) {
    pbf_writer out(record);
    write_message(out, entry, write);
}

std::uint32_t pack(Swap swap) {
    return swap.from.x | swap.from.y << 4 | swap.to.x << 8 | swap.to.y << 12;
}

Swap unpack_swap(int packed) {
    return {{packed & 15, packed >> 4 & 15}, {packed >> 8 & 15, packed >> 12}};
}

Boost read_boost(Fields& in) {
    const int packed = in.integer<int>(0xffffff);
    const Boost boost(static_cast<Booster>(packed & 0xff), unpack_swap(packed >> 8));
    const bool known = boost.booster() >= all_boosters.front() && boost.booster() <= all_boosters.back();
    if (!known || boost.cells() != unpack_swap(packed >> 8)) in.fail("is out of range");
    return boost;
}

Grant read_grant(std::string_view bytes) {
    Grant grant;
    Fields in(bytes, "a grant");
    while (in.next()) {
        switch (in.number()) {
            case 1: grant.booster = in.enumerator(all_boosters.back()); break;
            case 2: grant.count = in.uint32(); break;
            case 3: grant.key = in.integer<std::uint64_t>(UINT64_MAX); break;
            default: in.unknown();
        }
    }
    in.require({1});
    return grant;
}

Turns read_turns(std::string_view bytes) {
    Turns turns;
    for (Fields in(bytes, "the turns"); in.next();) {
        switch (in.number()) {
            case 1: turns.moves = in.uint32(); break;
            case 2: turns.rounds = in.uint32(); break;
            case 3: turns.seconds = in.uint32(); break;
            case 4: turns.misses = in.uint32(); break;
            default: in.unknown();
        }
    }
    return turns;
}

void write_terms(pbf_writer& out, const Terms& terms) {
    for (const Boosters& granted : terms.boosters) write_boosters(out, 9, granted);
    write_number(out, 10, terms.continue_seconds);
    write_number(out, 11, terms.seconds);
    if (terms.turns != Turns{}) {
        write_message(out, 12, [&](pbf_writer& turns) {
            write_number(turns, 1, terms.turns.moves);
            write_number(turns, 2, terms.turns.rounds);
            write_number(turns, 3, terms.turns.seconds);
            write_number(turns, 4, terms.turns.misses);
        });
    }
    write_number(out, 13, terms.grace_seconds);
    write_number(out, 14, terms.lag_credit.count());
    write_number(out, 15, terms.takes_grants);
}

Opening read_opening(std::string_view bytes) {
    Opening opening{.rules = 0, .mode = Mode{}};
    Fields in(bytes, "the opening", {6, 9});
    while (in.next()) {
        switch (in.number()) {
            case 1: opening.game = in.fixed_bytes<GameId>(); break;
            case 2: opening.rules = in.uint32(); break;
            case 3: opening.mode = in.enumerator(Mode::duel); break;
            case 4: opening.level_id = in.bytes(); break;
            case 5: opening.level_hash = in.fixed_bytes<Hash>(); break;
            case 6: opening.players.push_back(in.fixed_bytes<PlayerId>()); break;
            case 7: opening.commitment = in.fixed_bytes<Hash>(); break;
            case 8: opening.secret = in.fixed_bytes<Secret>(); break;
            case 9: opening.terms.boosters.push_back(read_boosters(in.bytes())); break;
            case 10: opening.terms.continue_seconds = in.uint32(); break;
            case 11: opening.terms.seconds = in.uint32(); break;
            case 12: opening.terms.turns = read_turns(in.bytes()); break;
            case 13: opening.terms.grace_seconds = in.uint32(); break;
            case 14: opening.terms.lag_credit = GameTime(in.uint32()); break;
            case 15: opening.terms.takes_grants = in.flag(); break;
            default: in.unknown();
        }
    }
    in.require({1, 5, 7, 8});
    return opening;
}

Nonce read_nonce(std::string_view bytes) {
    Nonce nonce;
    Fields in(bytes, "a nonce");
    while (in.next()) {
        switch (in.number()) {
            case 1: nonce.seat = in.integer<Seat>(max_seat); break;
            case 2: nonce.bytes = in.fixed_bytes<Bytes<16>>(); break;
            case 3: nonce.utc_ms = in.integer<std::int64_t>(max_time_ms); break;
            default: in.unknown();
        }
    }
    in.require({2});
    return nonce;
}

void read_input(std::string_view bytes, Record& record) {
    Input& input = record.inputs.emplace_back();
    Circumstances circumstances;
    int kinds = 0;
    for (Fields in(bytes, "an input"); in.next();) {
        kinds += int{(in.number() >= 3 && in.number() <= 6) || in.number() == 10};
        switch (in.number()) {
            case 1: input.seat = in.integer<Seat>(max_seat); break;
            case 2: input.time = GameTime(in.integer<std::int64_t>(max_time_ms)); break;
            case 3: input.what = unpack_swap(in.integer<int>(0xffff)); break;
            case 4: input.what = in.enumerator(Action::decline_draw); break;
            case 5: input.what = read_boost(in); break;
            case 6: input.what = Continue{in.uint32()}; break;
            case 7: input.lag = GameTime(in.uint32()); break;
            case 8: circumstances.utc_ms = in.integer<std::int64_t>(max_time_ms); break;
            case 9: circumstances.departure = in.enumerator(Departure::sent_away); break;
            case 10: input.what = read_grant(in.bytes()); break;
            default: in.unknown();
        }
    }
    if (kinds != 1) throw Malformed("an input must be one swap, action, booster, continue or grant");
    if (circumstances == Circumstances{}) return;
    if (!is_note(input) || (circumstances.departure != Departure::none && input.what != Input::What(Action::left))) {
        throw Malformed("an input has a UTC time or a departure that does not go with its kind");
    }
    record.circumstances.emplace(record.inputs.size() - 1, circumstances);
}

SeatResult read_seat_result(std::string_view bytes) {
    SeatResult result{.verdict = Verdict{}};
    for (Fields in(bytes, "a seat's result"); in.next();) {
        switch (in.number()) {
            case 1: result.verdict = in.enumerator(Verdict::drawn); break;
            case 2: result.score = in.uint32(); break;
            case 3: result.moves = in.uint32(); break;
            case 4: result.stars = in.uint32(); break;
            case 5: result.place = in.uint32(); break;
            default: in.unknown();
        }
    }
    return result;
}

Ending read_ending(std::string_view bytes) {
    Ending ending{.reason = EndReason{}};
    for (Fields in(bytes, "the ending", {2}); in.next();) {
        switch (in.number()) {
            case 1: ending.reason = in.enumerator(EndReason::draw_agreed); break;
            case 2: ending.seats.push_back(read_seat_result(in.bytes())); break;
            default: in.unknown();
        }
    }
    return ending;
}

Record read_record(std::string_view bytes) {
    Record record;
    bool opened = false;
    std::uint32_t last = 0;
    for (Fields in(bytes, "the record", {nonce_entry, input_entry}); in.next(); last = in.number()) {
        if (in.number() < last) in.fail("is out of order");
        switch (in.number()) {
            case level_entry: record.level = in.bytes(); break;
            case opening_entry:
                record.opening = read_opening(in.bytes());
                opened = true;
                break;
            case nonce_entry: record.nonces.push_back(read_nonce(in.bytes())); break;
            case input_entry: read_input(in.bytes(), record); break;
            case ending_entry: record.ending = read_ending(in.bytes()); break;
            default: in.unknown();
        }
    }
    if (!opened) throw Malformed("the record has no opening");
    return record;
}

}  // namespace

bool is_note(const Input& input) {
    const auto* action = std::get_if<Action>(&input.what);
    return action != nullptr && (*action == Action::left || *action == Action::returned || *action == Action::outage);
}

void append_level(std::string& record, std::string_view level_bytes) {
    pbf_writer out(record);
    write_bytes(out, level_entry, level_bytes);
}

void append(std::string& record, const Opening& opening) {
    write_entry(record, opening_entry, [&](pbf_writer& out) {
        write_bytes(out, 1, view(opening.game));
        write_number(out, 2, opening.rules);
        write_number(out, 3, opening.mode);
        write_bytes(out, 4, opening.level_id);
        write_bytes(out, 5, view(opening.level_hash));
        for (const PlayerId& player : opening.players) write_bytes(out, 6, view(player));
        write_bytes(out, 7, view(opening.commitment));
        write_bytes(out, 8, view(opening.secret));
        write_terms(out, opening.terms);
    });
}

void append(std::string& record, const Nonce& nonce) {
    write_entry(record, nonce_entry, [&](pbf_writer& out) {
        write_number(out, 1, nonce.seat);
        write_bytes(out, 2, view(nonce.bytes));
        write_number(out, 3, nonce.utc_ms);
    });
}

void append(std::string& record, const Input& input, Circumstances circumstances) {
    write_entry(record, input_entry, [&](pbf_writer& out) {
        write_number(out, 1, input.seat);
        write_number(out, 2, input.time.count());
        if (const auto* swap = std::get_if<Swap>(&input.what)) out.add_uint32(3, pack(*swap));
        if (const auto* action = std::get_if<Action>(&input.what)) write_number(out, 4, *action);
        if (const auto* boost = std::get_if<Boost>(&input.what)) {
            out.add_uint32(5, static_cast<std::uint32_t>(boost->booster()) | pack(boost->cells()) << 8);
        }
        if (const auto* granted = std::get_if<Continue>(&input.what)) out.add_uint32(6, granted->moves);
        write_number(out, 7, input.lag.count());
        write_number(out, 8, circumstances.utc_ms);
        write_number(out, 9, circumstances.departure);
        if (const auto* grant = std::get_if<Grant>(&input.what)) {
            write_message(out, 10, [&](pbf_writer& inner) {
                write_number(inner, 1, grant->booster);
                write_number(inner, 2, grant->count);
                write_number(inner, 3, grant->key);
            });
        }
    });
}

void append(std::string& record, const Ending& ending) {
    write_entry(record, ending_entry, [&](pbf_writer& out) {
        write_number(out, 1, ending.reason);
        for (const SeatResult& seat : ending.seats) {
            write_message(out, 2, [&](pbf_writer& result) {
                write_number(result, 1, seat.verdict);
                write_number(result, 2, seat.score);
                write_number(result, 3, seat.moves);
                write_number(result, 4, seat.stars);
                write_number(result, 5, seat.place);
            });
        }
    });
}

Result<Record, std::string> decode_record(std::string_view bytes) {
    return decoding([&] { return read_record(bytes); });
}

}  // namespace match3
