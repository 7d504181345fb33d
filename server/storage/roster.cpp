#include "server/storage/roster.hpp"

namespace match3::server {

Epoch Roster::join(const Identity& identity, std::int64_t lease_length_ms, std::int64_t utc_ms) {
    store_.check_release();
    for (const Member& member : members()) {
        if (member.identity.node == identity.node) store_.close_epoch(member.epoch, utc_ms);
    }
    const Epoch epoch = store_.open_epoch();
    database_.run("UPDATE epochs SET node = $2, address = $3, release = $4, started_ms = $5 WHERE number = $1",
                  {epoch, blob(identity.node), identity.address, identity.release, identity.started_ms});
    renew(epoch, false, database_.shared_time_ms(utc_ms) + lease_length_ms);
    return epoch;
}

void Roster::renew(Epoch epoch, bool draining, std::int64_t lease_ms) {
    database_.run("UPDATE epochs SET draining = $2, lease_ms = $3 WHERE number = $1",
                  {epoch, std::int64_t{draining}, lease_ms});
}

std::vector<Member> Roster::members() {
    std::vector<Member> found;
    database_.run(
        "SELECT number, node, address, release, started_ms, draining, lease_ms FROM epochs "
        "WHERE node IS NOT NULL ORDER BY number",
        {}, [&](const Row& row) {
            found.push_back(
                {row.integer(0),
                 {column_as<NodeId>(row, 1), std::string(row.bytes(2)), std::string(row.bytes(3)), row.integer(4)},
                 row.integer(5) != 0,
                 row.integer(6)});
        });
    return found;
}

std::optional<Epoch> Roster::close_expired(std::int64_t utc_ms) {
    std::optional<Epoch> expired;
    database_.run("SELECT number FROM epochs WHERE lease_ms < $1 LIMIT 1 /*lock FOR UPDATE SKIP LOCKED*/",
                  {database_.shared_time_ms(utc_ms)}, [&](const Row& row) { expired = row.integer(0); });
    if (!expired) return std::nullopt;
    // Its log may be in a form that this release would take for damage.
    store_.check_release();
    store_.close_epoch(*expired, utc_ms);
    return expired;
}

void Roster::post(const Notice& notice) {
    database_.defer("INSERT INTO notices (kind, subject, token) VALUES ($1, $2, $3)",
                    {static_cast<std::int64_t>(notice.kind), blob(notice.subject),
                     notice.token ? SqlValue(blob(*notice.token)) : nullptr});
}

std::vector<Notice> Roster::notices_after(std::int64_t number) {
    std::vector<Notice> found;
    database_.run("SELECT kind, subject, token, number FROM notices WHERE number > $1 ORDER BY number", {number},
                  [&](const Row& row) {
                      found.push_back({static_cast<NoticeKind>(row.integer(0)), column_as<Bytes<16>>(row, 1),
                                       from_bytes<Hash>(row.bytes(2)), row.integer(3)});
                  });
    return found;
}

std::int64_t Roster::last_notice() {
    std::int64_t number = 0;
    database_.run("SELECT max(number) FROM notices", {}, [&](const Row& row) { number = row.integer(0); });
    return number;
}

void Roster::delete_notices(std::int64_t last) {
    database_.run("DELETE FROM notices WHERE number <= $1", {last});
}

}  // namespace match3::server
