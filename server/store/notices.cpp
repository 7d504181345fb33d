#include "server/store/notices.hpp"

namespace match3::server::notices {

void post(Database& db, const Notice& notice) {
    db.defer("INSERT INTO notices (kind, subject, token) VALUES ($1, $2, $3)",
             {notice.kind, notice.subject, notice.token});
}

std::vector<Notice> after(Database& db, std::int64_t number) {
    return db.all("SELECT kind, subject, token, number FROM notices WHERE number > $1 ORDER BY number", {number},
                  [](const Row& row) {
                      return Notice{row.as<NoticeKind>("kind"), row.as<Bytes<16>>("subject"), row.maybe<Hash>("token"),
                                    row.integer("number")};
                  });
}

std::int64_t last(Database& db) {
    return db.number("SELECT max(number) FROM notices");
}

void delete_up_to(Database& db, std::int64_t number) {
    db.run("DELETE FROM notices WHERE number <= $1", {number});
}

}  // namespace match3::server::notices
