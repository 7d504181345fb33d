#include "tools/admin/social_text.hpp"

#include "tools/admin/table.hpp"

namespace match3::tools {
namespace {

void print_social_section(const std::vector<Row>& rows, std::string_view when_empty) {
    rows.size() > 1 ? print_table(rows) : fmt::print("{}\n", when_empty);
}

std::string describe_challenge_try(const v1::ChallengeTry& played) {
    if (!played.has_ended()) return "in play";
    return std::to_string(played.score()) + (played.voided() ? ", void" : "");
}

}  // namespace

void show(const v1::SocialData& data) {
    std::vector<Row> friends{{"FRIEND", "NAME", "STATE", "SINCE"}};
    for (const v1::Friend& each : data.friends())
        friends.push_back({each.person().player_id(), each.person().name(), word(each.state()), moment(each.since())});
    print_social_section(friends, "No friends.");

    std::vector<Row> challenges{{"CHALLENGE", "BY", "SCORE", "STATE", "CREATED"}};
    for (const v1::Challenge& each : data.challenges()) {
        challenges.push_back({each.challenge_id(), each.recorded() ? "recorded" : each.sender().player_id(),
                              std::to_string(each.score()), word(each.state()), moment(each.created())});
        for (const v1::ChallengeTry& played : each.tries())
            challenges.push_back({"  a try", played.person().player_id(), describe_challenge_try(played)});
    }
    fmt::print("\n");
    print_social_section(challenges, "No challenges.");

    std::vector<Row> inbox{{"MESSAGE", "FROM", "READ", "TIME"}};
    for (const v1::InboxMessage& each : data.inbox()) {
        const auto* kind = v1::InboxMessage::descriptor()->FindFieldByNumber(each.kind_case());
        inbox.push_back({kind != nullptr ? kind->name() : "of a later release", each.from().player_id(),
                         each.read() ? "yes" : "no", moment(each.time())});
    }
    fmt::print("\n");
    print_social_section(inbox, "No messages.");
}

}  // namespace match3::tools
