#include "server/store/campaign.hpp"

#include <sstream>

namespace match3::server::campaign {

std::optional<std::vector<Link>> links(Database& db) {
    std::optional<std::vector<Link>> found;
    db.hold("campaign");
    db.run("SELECT levels FROM campaign /*lock FOR UPDATE*/", {}, [&](const Row& row) {
        if (row.is_null("levels")) return;
        found.emplace();
        std::istringstream lines(row.text("levels"));
        for (Link link; lines >> link.level >> link.gate; link.previous = link.level) found->push_back(link);
    });
    return found;
}

void set_links(Database& db, const std::vector<Link>& links) {
    std::string lines;
    for (const Link& link : links) lines.append(link.level).append(" ").append(std::to_string(link.gate)).append("\n");
    db.run("UPDATE campaign SET levels = $1", {lines});
}

void add_former_link(Database& db, const Link& link, std::int64_t until_ms) {
    db.run(
        "INSERT INTO former_links (previous, level, gate, until_ms) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (previous, level, gate) DO UPDATE SET until_ms = $4 WHERE former_links.until_ms < $4",
        {link.previous, link.level, link.gate, until_ms});
}

}  // namespace match3::server::campaign
