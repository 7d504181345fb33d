/* Written by sdk/generate from the schema and the table of routes. */
/* clang-format off */
#include "generated/tables.hpp"

#include "match3/v1/messages.h"

namespace match3::sdk {

namespace enums {
const EnumValue values_of_leaderboard_kind[] = {
    {0, "LEADERBOARD_KIND_UNSPECIFIED"},
    {1, "LEADERBOARD_KIND_LEVEL"},
    {2, "LEADERBOARD_KIND_DAILY"},
    {3, "LEADERBOARD_KIND_TIMED"},
    {4, "LEADERBOARD_KIND_RATING"},
    {5, "LEADERBOARD_KIND_NAMED"},
};
const EnumType leaderboard_kind{"LeaderboardKind", values_of_leaderboard_kind};

const EnumValue values_of_tally[] = {
    {0, "TALLY_UNSPECIFIED"},
    {1, "TALLY_BEST_SCORE"},
    {2, "TALLY_TOTAL_SCORE"},
    {3, "TALLY_WINS"},
    {4, "TALLY_RATING"},
};
const EnumType tally{"Tally", values_of_tally};

const EnumValue values_of_competition_kind[] = {
    {0, "COMPETITION_KIND_UNSPECIFIED"},
    {1, "COMPETITION_KIND_TOURNAMENT"},
    {2, "COMPETITION_KIND_LEAGUE"},
    {3, "COMPETITION_KIND_SEASON"},
};
const EnumType competition_kind{"CompetitionKind", values_of_competition_kind};

const EnumValue values_of_prize_state[] = {
    {0, "PRIZE_STATE_UNSPECIFIED"},
    {1, "PRIZE_STATE_PAID"},
    {2, "PRIZE_STATE_HELD"},
    {3, "PRIZE_STATE_WITHHELD"},
};
const EnumType prize_state{"PrizeState", values_of_prize_state};

const EnumValue values_of_competition_tally[] = {
    {0, "COMPETITION_TALLY_UNSPECIFIED"},
    {1, "COMPETITION_TALLY_BEST_SCORE"},
    {2, "COMPETITION_TALLY_TOTAL_SCORE"},
    {3, "COMPETITION_TALLY_WINS"},
    {4, "COMPETITION_TALLY_STARS"},
    {5, "COMPETITION_TALLY_RATING"},
};
const EnumType competition_tally{"CompetitionTally", values_of_competition_tally};

const EnumValue values_of_tie_rule[] = {
    {0, "TIE_RULE_UNSPECIFIED"},
    {1, "TIE_RULE_EARLIER"},
    {2, "TIE_RULE_SAME"},
    {3, "TIE_RULE_SPLIT"},
};
const EnumType tie_rule{"TieRule", values_of_tie_rule};

const EnumValue values_of_skill_measure[] = {
    {0, "SKILL_MEASURE_UNSPECIFIED"},
    {1, "SKILL_MEASURE_STARS"},
    {2, "SKILL_MEASURE_RACE"},
    {3, "SKILL_MEASURE_DUEL"},
};
const EnumType skill_measure{"SkillMeasure", values_of_skill_measure};

const EnumValue values_of_competition_stage[] = {
    {0, "COMPETITION_STAGE_UNSPECIFIED"},
    {1, "COMPETITION_STAGE_OPEN"},
    {2, "COMPETITION_STAGE_CLOSING"},
    {3, "COMPETITION_STAGE_RESETTING"},
    {4, "COMPETITION_STAGE_EXAMINING"},
    {5, "COMPETITION_STAGE_PAYING"},
    {6, "COMPETITION_STAGE_REFUNDING"},
    {7, "COMPETITION_STAGE_PAID"},
    {8, "COMPETITION_STAGE_CANCELLED"},
    {9, "COMPETITION_STAGE_UPCOMING"},
};
const EnumType competition_stage{"CompetitionStage", values_of_competition_stage};

const EnumValue values_of_mode[] = {
    {0, "MODE_UNSPECIFIED"},
    {1, "MODE_CAMPAIGN"},
    {2, "MODE_SOLO"},
    {3, "MODE_TIMED"},
    {4, "MODE_DAILY"},
    {5, "MODE_RACE"},
    {6, "MODE_DUEL"},
};
const EnumType mode{"Mode", values_of_mode};

const EnumValue values_of_color[] = {
    {0, "COLOR_UNSPECIFIED"},
    {1, "COLOR_RED"},
    {2, "COLOR_GREEN"},
    {3, "COLOR_BLUE"},
    {4, "COLOR_YELLOW"},
    {5, "COLOR_PURPLE"},
    {6, "COLOR_ORANGE"},
    {7, "COLOR_CYAN"},
    {8, "COLOR_WHITE"},
};
const EnumType color{"Color", values_of_color};

const EnumValue values_of_behavior[] = {
    {0, "BEHAVIOR_UNSPECIFIED"},
    {1, "BEHAVIOR_LINE"},
    {2, "BEHAVIOR_BLAST"},
    {3, "BEHAVIOR_BOMB"},
    {4, "BEHAVIOR_FLYER"},
    {5, "BEHAVIOR_GROWTH"},
    {6, "BEHAVIOR_COUNTDOWN"},
    {7, "BEHAVIOR_INGREDIENT"},
};
const EnumType behavior{"Behavior", values_of_behavior};

const EnumValue values_of_hit_by[] = {
    {0, "HIT_BY_UNSPECIFIED"},
    {1, "HIT_BY_MATCHES"},
    {2, "HIT_BY_SPECIALS"},
};
const EnumType hit_by{"HitBy", values_of_hit_by};

const EnumValue values_of_direction[] = {
    {0, "DIRECTION_UNSPECIFIED"},
    {1, "DIRECTION_UP"},
    {2, "DIRECTION_LEFT"},
    {3, "DIRECTION_RIGHT"},
};
const EnumType direction{"Direction", values_of_direction};

const EnumValue values_of_spread[] = {
    {0, "SPREAD_UNSPECIFIED"},
    {1, "SPREAD_WITH_MATCHES"},
    {2, "SPREAD_AFTER_MOVES"},
};
const EnumType spread{"Spread", values_of_spread};

const EnumValue values_of_booster[] = {
    {0, "BOOSTER_UNSPECIFIED"},
    {1, "BOOSTER_HAMMER"},
    {2, "BOOSTER_FREE_SWAP"},
    {3, "BOOSTER_SHUFFLE"},
    {4, "BOOSTER_EXTRA_MOVES"},
    {5, "BOOSTER_STARTING_SPECIALS"},
    {6, "BOOSTER_ROW"},
    {7, "BOOSTER_COLUMN"},
};
const EnumType booster{"Booster", values_of_booster};

const EnumValue values_of_end_reason[] = {
    {0, "END_REASON_UNSPECIFIED"},
    {1, "END_REASON_GOAL_REACHED"},
    {2, "END_REASON_OUT_OF_MOVES"},
    {3, "END_REASON_OUT_OF_TIME"},
    {4, "END_REASON_STUCK"},
    {5, "END_REASON_RESIGNED"},
    {6, "END_REASON_ABANDONED"},
    {7, "END_REASON_COUNTED_DOWN"},
    {8, "END_REASON_MISSED_TURNS"},
    {9, "END_REASON_DRAW_AGREED"},
};
const EnumType end_reason{"EndReason", values_of_end_reason};

const EnumValue values_of_verdict[] = {
    {0, "VERDICT_UNSPECIFIED"},
    {1, "VERDICT_WON"},
    {2, "VERDICT_LOST"},
    {3, "VERDICT_DRAWN"},
};
const EnumType verdict{"Verdict", values_of_verdict};

const EnumValue values_of_error_code[] = {
    {0, "ERROR_CODE_UNSPECIFIED"},
    {1, "ERROR_CODE_MALFORMED"},
    {2, "ERROR_CODE_OUT_OF_ORDER"},
    {3, "ERROR_CODE_UNSUPPORTED"},
    {4, "ERROR_CODE_UNAUTHENTICATED"},
    {5, "ERROR_CODE_BANNED"},
    {6, "ERROR_CODE_NOT_FOUND"},
    {7, "ERROR_CODE_LEVEL_LOCKED"},
    {8, "ERROR_CODE_TOO_MANY_GAMES"},
    {9, "ERROR_CODE_RATE_LIMITED"},
    {10, "ERROR_CODE_TOO_LARGE"},
    {11, "ERROR_CODE_UNAVAILABLE"},
    {12, "ERROR_CODE_GAME_DAMAGED"},
    {13, "ERROR_CODE_GAME_UNFINISHED"},
    {14, "ERROR_CODE_METHOD_NOT_ALLOWED"},
    {15, "ERROR_CODE_SWITCHED_OFF"},
    {16, "ERROR_CODE_CONFLICT"},
    {17, "ERROR_CODE_NO_CONTINUE_OFFER"},
    {18, "ERROR_CODE_GAME_VOID"},
    {19, "ERROR_CODE_BAD_LEVEL"},
    {20, "ERROR_CODE_CURSOR_EXPIRED"},
    {21, "ERROR_CODE_BOARD_HIDDEN"},
    {22, "ERROR_CODE_FULL"},
    {23, "ERROR_CODE_BAD_CODE"},
    {24, "ERROR_CODE_BAD_NAME"},
    {25, "ERROR_CODE_BUSY"},
    {26, "ERROR_CODE_NOT_ALLOWED"},
    {27, "ERROR_CODE_STALE"},
    {28, "ERROR_CODE_CLIENT_TOO_OLD"},
    {40, "ERROR_CODE_NOT_ENOUGH_ITEMS"},
};
const EnumType error_code{"ErrorCode", values_of_error_code};

const EnumValue values_of_name_problem[] = {
    {0, "NAME_PROBLEM_UNSPECIFIED"},
    {1, "NAME_PROBLEM_TOO_LONG"},
    {2, "NAME_PROBLEM_BAD_CHARACTER"},
    {3, "NAME_PROBLEM_TOO_MANY_MARKS"},
    {4, "NAME_PROBLEM_INVISIBLE"},
    {5, "NAME_PROBLEM_OFFENSIVE"},
    {6, "NAME_PROBLEM_RESERVED"},
    {7, "NAME_PROBLEM_CLEARED"},
};
const EnumType name_problem{"NameProblem", values_of_name_problem};

const EnumValue values_of_ban_cause[] = {
    {0, "BAN_CAUSE_UNSPECIFIED"},
    {1, "BAN_CAUSE_CHEATING"},
    {2, "BAN_CAUSE_NAME"},
    {3, "BAN_CAUSE_CONDUCT"},
};
const EnumType ban_cause{"BanCause", values_of_ban_cause};

const EnumValue values_of_ledger_cause[] = {
    {0, "LEDGER_CAUSE_UNSPECIFIED"},
    {1, "LEDGER_CAUSE_START"},
    {2, "LEDGER_CAUSE_REFILL"},
    {3, "LEDGER_CAUSE_SPELL_RAN"},
    {4, "LEDGER_CAUSE_GAME_COST"},
    {5, "LEDGER_CAUSE_COST_RETURNED"},
    {6, "LEDGER_CAUSE_BOOSTER"},
    {7, "LEDGER_CAUSE_CONTINUE"},
    {8, "LEDGER_CAUSE_BOOSTER_RETURNED"},
    {9, "LEDGER_CAUSE_CONTINUE_RETURNED"},
    {10, "LEDGER_CAUSE_FIRST_WIN"},
    {11, "LEDGER_CAUSE_STARS"},
    {12, "LEDGER_CAUSE_CHAPTER"},
    {13, "LEDGER_CAUSE_GAME_VOIDED"},
    {14, "LEDGER_CAUSE_VOID_UNDONE"},
    {15, "LEDGER_CAUSE_STREAK"},
    {16, "LEDGER_CAUSE_PURCHASE"},
    {17, "LEDGER_CAUSE_GRANT"},
    {18, "LEDGER_CAUSE_REFUND"},
    {19, "LEDGER_CAUSE_ENTRY"},
    {20, "LEDGER_CAUSE_ENTRY_RETURNED"},
    {21, "LEDGER_CAUSE_TOURNAMENT_PRIZE"},
    {22, "LEDGER_CAUSE_LEAGUE_PRIZE"},
    {23, "LEDGER_CAUSE_SEASON_PRIZE"},
    {24, "LEDGER_CAUSE_PRIZE_CORRECTED"},
    {25, "LEDGER_CAUSE_GIFT"},
};
const EnumType ledger_cause{"LedgerCause", values_of_ledger_cause};

const EnumValue values_of_report_kind[] = {
    {0, "REPORT_KIND_UNSPECIFIED"},
    {1, "REPORT_KIND_NAME"},
    {2, "REPORT_KIND_PLAY"},
};
const EnumType report_kind{"ReportKind", values_of_report_kind};

const EnumValue values_of_capability[] = {
    {0, "CAPABILITY_UNSPECIFIED"},
    {1, "CAPABILITY_CLOCK"},
    {2, "CAPABILITY_SPECIALS"},
    {3, "CAPABILITY_BLOCKERS"},
    {4, "CAPABILITY_GOALS"},
    {5, "CAPABILITY_CONTINUE"},
    {6, "CAPABILITY_RIVALS"},
    {7, "CAPABILITY_PROBE"},
    {8, "CAPABILITY_INVITATIONS"},
    {9, "CAPABILITY_RULES_2"},
    {10, "CAPABILITY_TAPS"},
    {11, "CAPABILITY_FLOORS_AND_COVERS"},
    {12, "CAPABILITY_OBSTACLES"},
    {13, "CAPABILITY_PATHS"},
    {14, "CAPABILITY_FINALE"},
    {15, "CAPABILITY_WALLET"},
    {17, "CAPABILITY_INBOX"},
};
const EnumType capability{"Capability", values_of_capability};

const EnumValue values_of_refusal_reason[] = {
    {0, "REFUSAL_REASON_UNSPECIFIED"},
    {1, "REFUSAL_REASON_GAME_OVER"},
    {2, "REFUSAL_REASON_OUT_OF_BOUNDS"},
    {3, "REFUSAL_REASON_NOT_ADJACENT"},
    {4, "REFUSAL_REASON_NOT_SWAPPABLE"},
    {5, "REFUSAL_REASON_NO_MATCH"},
    {6, "REFUSAL_REASON_STALE"},
    {7, "REFUSAL_REASON_TOO_EARLY"},
    {8, "REFUSAL_REASON_NO_BOOSTER"},
    {9, "REFUSAL_REASON_NO_EFFECT"},
    {10, "REFUSAL_REASON_OUT_OF_MOVES"},
    {11, "REFUSAL_REASON_NOT_YOUR_TURN"},
    {12, "REFUSAL_REASON_WATCHING"},
};
const EnumType refusal_reason{"RefusalReason", values_of_refusal_reason};

const EnumValue values_of_keep[] = {
    {0, "KEEP_UNSPECIFIED"},
    {1, "KEEP_CURRENT"},
    {2, "KEEP_OTHER"},
};
const EnumType keep{"Keep", values_of_keep};

const EnumValue values_of_friend_state[] = {
    {0, "FRIEND_STATE_UNSPECIFIED"},
    {1, "FRIEND_STATE_ASKED"},
    {2, "FRIEND_STATE_ASKING"},
    {3, "FRIEND_STATE_FRIENDS"},
};
const EnumType friend_state{"FriendState", values_of_friend_state};

const EnumValue values_of_challenge_state[] = {
    {0, "CHALLENGE_STATE_UNSPECIFIED"},
    {1, "CHALLENGE_STATE_OPEN"},
    {2, "CHALLENGE_STATE_EXPIRED"},
    {3, "CHALLENGE_STATE_FULL"},
    {4, "CHALLENGE_STATE_WITHDRAWN"},
};
const EnumType challenge_state{"ChallengeState", values_of_challenge_state};

const EnumValue values_of_close_code[] = {
    {0, "CLOSE_CODE_UNSPECIFIED"},
    {4000, "CLOSE_CODE_PROTOCOL_ERROR"},
    {4001, "CLOSE_CODE_UNSUPPORTED"},
    {4002, "CLOSE_CODE_UNAUTHENTICATED"},
    {4003, "CLOSE_CODE_BANNED"},
    {4004, "CLOSE_CODE_REPLACED"},
    {4005, "CLOSE_CODE_TRY_AGAIN"},
    {4006, "CLOSE_CODE_RATE_LIMITED"},
    {4007, "CLOSE_CODE_IDLE"},
};
const EnumType close_code{"CloseCode", values_of_close_code};
}

const Field match3_v1_error_response_fields[] = {
    {1, "error", Kind::message, Shape::single, offsetof(match3_v1_error_response, error), 0, 200, &types::error, nullptr},
};
const MessageType types::error_response{"ErrorResponse", sizeof(match3_v1_error_response), match3_v1_error_response_fields};

const Field match3_v1_create_guest_request_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_create_guest_request, request_key), 0, 200, nullptr, nullptr},
};
const MessageType types::create_guest_request{"CreateGuestRequest", sizeof(match3_v1_create_guest_request), match3_v1_create_guest_request_fields};

const Field match3_v1_create_guest_response_fields[] = {
    {1, "playerId", Kind::text, Shape::single, offsetof(match3_v1_create_guest_response, player_id), 0, 200, nullptr, nullptr},
    {2, "token", Kind::text, Shape::single, offsetof(match3_v1_create_guest_response, token), 0, 200, nullptr, nullptr},
};
const MessageType types::create_guest_response{"CreateGuestResponse", sizeof(match3_v1_create_guest_response), match3_v1_create_guest_response_fields};

const Field match3_v1_recall_guest_response_fields[] = {
    {1, "token", Kind::text, Shape::single, offsetof(match3_v1_recall_guest_response, token), 0, 200, nullptr, nullptr},
};
const MessageType types::recall_guest_response{"RecallGuestResponse", sizeof(match3_v1_recall_guest_response), match3_v1_recall_guest_response_fields};

const Field match3_v1_game_description_fields[] = {
    {1, "name", Kind::text, Shape::single, offsetof(match3_v1_game_description, name), 0, 200, nullptr, nullptr},
    {2, "shortName", Kind::text, Shape::single, offsetof(match3_v1_game_description, short_name), 0, 200, nullptr, nullptr},
    {3, "description", Kind::text, Shape::single, offsetof(match3_v1_game_description, description), 0, 200, nullptr, nullptr},
    {4, "theme", Kind::text, Shape::single, offsetof(match3_v1_game_description, theme), 0, 200, nullptr, nullptr},
    {5, "themes", Kind::text, Shape::list, offsetof(match3_v1_game_description, themes), offsetof(match3_v1_game_description, themes_count), 200, nullptr, nullptr},
    {6, "logo", Kind::text, Shape::single, offsetof(match3_v1_game_description, logo), 0, 200, nullptr, nullptr},
    {60, "hasFriends", Kind::boolean, Shape::single, offsetof(match3_v1_game_description, has_friends), 0, 200, nullptr, nullptr},
    {61, "hasChallenges", Kind::boolean, Shape::single, offsetof(match3_v1_game_description, has_challenges), 0, 200, nullptr, nullptr},
    {7, "themeColor", Kind::text, Shape::single, offsetof(match3_v1_game_description, theme_color), 0, 200, nullptr, nullptr},
    {8, "backgroundColor", Kind::text, Shape::single, offsetof(match3_v1_game_description, background_color), 0, 200, nullptr, nullptr},
    {9, "links", Kind::message, Shape::single, offsetof(match3_v1_game_description, links), 0, 200, &types::game_links, nullptr},
    {10, "languages", Kind::text, Shape::list, offsetof(match3_v1_game_description, languages), offsetof(match3_v1_game_description, languages_count), 200, nullptr, nullptr},
    {50, "hasCompetitions", Kind::boolean, Shape::single, offsetof(match3_v1_game_description, has_competitions), 0, 200, nullptr, nullptr},
    {11, "client", Kind::message, Shape::single, offsetof(match3_v1_game_description, client), 0, 200, &types::client_versions, nullptr},
    {40, "hasItems", Kind::boolean, Shape::single, offsetof(match3_v1_game_description, has_items), 0, 200, nullptr, nullptr},
};
const MessageType types::game_description{"GameDescription", sizeof(match3_v1_game_description), match3_v1_game_description_fields};

const Field match3_v1_game_links_fields[] = {
    {1, "privacy", Kind::text, Shape::single, offsetof(match3_v1_game_links, privacy), 0, 200, nullptr, nullptr},
    {2, "terms", Kind::text, Shape::single, offsetof(match3_v1_game_links, terms), 0, 200, nullptr, nullptr},
    {3, "support", Kind::text, Shape::single, offsetof(match3_v1_game_links, support), 0, 200, nullptr, nullptr},
};
const MessageType types::game_links{"GameLinks", sizeof(match3_v1_game_links), match3_v1_game_links_fields};

const Field match3_v1_client_versions_fields[] = {
    {1, "version", Kind::text, Shape::single, offsetof(match3_v1_client_versions, version), 0, 200, nullptr, nullptr},
    {2, "oldest", Kind::text, Shape::single, offsetof(match3_v1_client_versions, oldest), 0, 200, nullptr, nullptr},
    {3, "appStore", Kind::text, Shape::single, offsetof(match3_v1_client_versions, app_store), 0, 200, nullptr, nullptr},
    {4, "playStore", Kind::text, Shape::single, offsetof(match3_v1_client_versions, play_store), 0, 200, nullptr, nullptr},
};
const MessageType types::client_versions{"ClientVersions", sizeof(match3_v1_client_versions), match3_v1_client_versions_fields};

const Field match3_v1_level_summary_fields[] = {
    {1, "id", Kind::text, Shape::single, offsetof(match3_v1_level_summary, id), 0, 200, nullptr, nullptr},
    {2, "title", Kind::text, Shape::single, offsetof(match3_v1_level_summary, title), 0, 200, nullptr, nullptr},
    {3, "goal", Kind::message, Shape::single, offsetof(match3_v1_level_summary, goal), 0, 200, &types::goal, nullptr},
    {4, "allowance", Kind::message, Shape::single, offsetof(match3_v1_level_summary, allowance), 0, 200, &types::allowance, nullptr},
    {5, "profiles", Kind::message, Shape::list, offsetof(match3_v1_level_summary, profiles), offsetof(match3_v1_level_summary, profiles_count), 200, &types::profile, nullptr},
    {6, "tip", Kind::text, Shape::single, offsetof(match3_v1_level_summary, tip), 0, 200, nullptr, nullptr},
    {7, "theme", Kind::text, Shape::single, offsetof(match3_v1_level_summary, theme), 0, 200, nullptr, nullptr},
    {8, "revision", Kind::text, Shape::single, offsetof(match3_v1_level_summary, revision), 0, 200, nullptr, nullptr},
    {9, "terrain", Kind::message, Shape::single, offsetof(match3_v1_level_summary, terrain), 0, 200, &types::terrain, nullptr},
    {10, "needs", Kind::enumeration, Shape::list, offsetof(match3_v1_level_summary, needs), offsetof(match3_v1_level_summary, needs_count), 200, nullptr, &enums::capability},
};
const MessageType types::level_summary{"LevelSummary", sizeof(match3_v1_level_summary), match3_v1_level_summary_fields};

const Field match3_v1_list_levels_response_fields[] = {
    {1, "levels", Kind::message, Shape::list, offsetof(match3_v1_list_levels_response, levels), offsetof(match3_v1_list_levels_response, levels_count), 200, &types::level_summary, nullptr},
    {2, "problem", Kind::text, Shape::single, offsetof(match3_v1_list_levels_response, problem), 0, 200, nullptr, nullptr},
};
const MessageType types::list_levels_response{"ListLevelsResponse", sizeof(match3_v1_list_levels_response), match3_v1_list_levels_response_fields};

const Field match3_v1_campaign_level_fields[] = {
    {1, "level", Kind::message, Shape::single, offsetof(match3_v1_campaign_level, level), 0, 200, &types::level_summary, nullptr},
    {2, "unlocked", Kind::boolean, Shape::single, offsetof(match3_v1_campaign_level, unlocked), 0, 200, nullptr, nullptr},
    {3, "won", Kind::boolean, Shape::single, offsetof(match3_v1_campaign_level, won), 0, 200, nullptr, nullptr},
    {4, "bestScore", Kind::uint32, Shape::single, offsetof(match3_v1_campaign_level, best_score), 0, 200, nullptr, nullptr},
    {5, "stars", Kind::uint32, Shape::single, offsetof(match3_v1_campaign_level, stars), 0, 200, nullptr, nullptr},
    {6, "number", Kind::uint32, Shape::single, offsetof(match3_v1_campaign_level, number), 0, 200, nullptr, nullptr},
};
const MessageType types::campaign_level{"CampaignLevel", sizeof(match3_v1_campaign_level), match3_v1_campaign_level_fields};

const Field match3_v1_chapter_fields[] = {
    {1, "number", Kind::uint32, Shape::single, offsetof(match3_v1_chapter, number), 0, 200, nullptr, nullptr},
    {2, "name", Kind::text, Shape::single, offsetof(match3_v1_chapter, name), 0, 200, nullptr, nullptr},
    {3, "first", Kind::uint32, Shape::single, offsetof(match3_v1_chapter, first), 0, 200, nullptr, nullptr},
    {4, "count", Kind::uint32, Shape::single, offsetof(match3_v1_chapter, count), 0, 200, nullptr, nullptr},
    {5, "gate", Kind::uint32, Shape::single, offsetof(match3_v1_chapter, gate), 0, 200, nullptr, nullptr},
    {6, "open", Kind::boolean, Shape::single, offsetof(match3_v1_chapter, open), 0, 200, nullptr, nullptr},
    {7, "stars", Kind::uint32, Shape::single, offsetof(match3_v1_chapter, stars), 0, 200, nullptr, nullptr},
    {8, "theme", Kind::text, Shape::single, offsetof(match3_v1_chapter, theme), 0, 200, nullptr, nullptr},
};
const MessageType types::chapter{"Chapter", sizeof(match3_v1_chapter), match3_v1_chapter_fields};

const Field match3_v1_get_map_response_fields[] = {
    {1, "total", Kind::uint32, Shape::single, offsetof(match3_v1_get_map_response, total), 0, 200, nullptr, nullptr},
    {2, "stars", Kind::uint32, Shape::single, offsetof(match3_v1_get_map_response, stars), 0, 200, nullptr, nullptr},
    {3, "current", Kind::uint32, Shape::single, offsetof(match3_v1_get_map_response, current), 0, 200, nullptr, nullptr},
    {4, "levels", Kind::message, Shape::list, offsetof(match3_v1_get_map_response, levels), offsetof(match3_v1_get_map_response, levels_count), 200, &types::campaign_level, nullptr},
    {5, "chapters", Kind::message, Shape::list, offsetof(match3_v1_get_map_response, chapters), offsetof(match3_v1_get_map_response, chapters_count), 200, &types::chapter, nullptr},
};
const MessageType types::get_map_response{"GetMapResponse", sizeof(match3_v1_get_map_response), match3_v1_get_map_response_fields};

const Field match3_v1_list_practice_response_fields[] = {
    {1, "total", Kind::uint32, Shape::single, offsetof(match3_v1_list_practice_response, total), 0, 200, nullptr, nullptr},
    {2, "levels", Kind::message, Shape::list, offsetof(match3_v1_list_practice_response, levels), offsetof(match3_v1_list_practice_response, levels_count), 200, &types::level_summary, nullptr},
};
const MessageType types::list_practice_response{"ListPracticeResponse", sizeof(match3_v1_list_practice_response), match3_v1_list_practice_response_fields};

const Field match3_v1_get_campaign_response_fields[] = {
    {1, "levels", Kind::message, Shape::list, offsetof(match3_v1_get_campaign_response, levels), offsetof(match3_v1_get_campaign_response, levels_count), 200, &types::campaign_level, nullptr},
};
const MessageType types::get_campaign_response{"GetCampaignResponse", sizeof(match3_v1_get_campaign_response), match3_v1_get_campaign_response_fields};

const Field match3_v1_seat_summary_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_seat_summary, person), 0, 200, &types::person, nullptr},
    {2, "result", Kind::message, Shape::single, offsetof(match3_v1_seat_summary, result), 0, 200, &types::seat_result, nullptr},
    {3, "rating", Kind::message, Shape::single, offsetof(match3_v1_seat_summary, rating), 0, 200, &types::rating, nullptr},
    {4, "ratingChange", Kind::sint32, Shape::single, offsetof(match3_v1_seat_summary, rating_change), 0, 200, nullptr, nullptr},
};
const MessageType types::seat_summary{"SeatSummary", sizeof(match3_v1_seat_summary), match3_v1_seat_summary_fields};

const Field match3_v1_game_summary_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_game_summary, game_id), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_game_summary, mode), 0, 200, nullptr, &enums::mode},
    {3, "level", Kind::text, Shape::single, offsetof(match3_v1_game_summary, level), 0, 200, nullptr, nullptr},
    {4, "created", Kind::time, Shape::single, offsetof(match3_v1_game_summary, created), 0, 200, nullptr, nullptr},
    {5, "reason", Kind::enumeration, Shape::single, offsetof(match3_v1_game_summary, reason), 0, 200, nullptr, &enums::end_reason},
    {6, "result", Kind::message, Shape::single, offsetof(match3_v1_game_summary, result), 0, 200, &types::seat_result, nullptr},
    {7, "seats", Kind::message, Shape::list, offsetof(match3_v1_game_summary, seats), offsetof(match3_v1_game_summary, seats_count), 200, &types::seat_summary, nullptr},
    {8, "rated", Kind::boolean, Shape::single, offsetof(match3_v1_game_summary, rated), 0, 200, nullptr, nullptr},
    {9, "leaderboards", Kind::text, Shape::list, offsetof(match3_v1_game_summary, leaderboards), offsetof(match3_v1_game_summary, leaderboards_count), 200, nullptr, nullptr},
    {10, "voided", Kind::boolean, Shape::single, offsetof(match3_v1_game_summary, voided), 0, 200, nullptr, nullptr},
    {11, "rankedTry", Kind::boolean, Shape::single, offsetof(match3_v1_game_summary, ranked_try), 0, 200, nullptr, nullptr},
    {60, "challenge", Kind::text, Shape::single, offsetof(match3_v1_game_summary, challenge), 0, 200, nullptr, nullptr},
    {12, "byBackend", Kind::boolean, Shape::single, offsetof(match3_v1_game_summary, by_backend), 0, 200, nullptr, nullptr},
    {50, "competition", Kind::text, Shape::single, offsetof(match3_v1_game_summary, competition), 0, 200, nullptr, nullptr},
};
const MessageType types::game_summary{"GameSummary", sizeof(match3_v1_game_summary), match3_v1_game_summary_fields};

const Field match3_v1_resign_request_fields[] = {
    {1, "continueNumber", Kind::uint32, Shape::single, offsetof(match3_v1_resign_request, continue_number), 0, 200, nullptr, nullptr},
};
const MessageType types::resign_request{"ResignRequest", sizeof(match3_v1_resign_request), match3_v1_resign_request_fields};

const Field match3_v1_request_continue_request_fields[] = {
    {1, "number", Kind::uint32, Shape::single, offsetof(match3_v1_request_continue_request, number), 0, 200, nullptr, nullptr},
};
const MessageType types::request_continue_request{"RequestContinueRequest", sizeof(match3_v1_request_continue_request), match3_v1_request_continue_request_fields};

const Field match3_v1_list_games_response_fields[] = {
    {1, "games", Kind::message, Shape::list, offsetof(match3_v1_list_games_response, games), offsetof(match3_v1_list_games_response, games_count), 200, &types::game_summary, nullptr},
};
const MessageType types::list_games_response{"ListGamesResponse", sizeof(match3_v1_list_games_response), match3_v1_list_games_response_fields};

const Field match3_v1_list_keys_response_fields[] = {
    {1, "publicKeys", Kind::text, Shape::list, offsetof(match3_v1_list_keys_response, public_keys), offsetof(match3_v1_list_keys_response, public_keys_count), 200, nullptr, nullptr},
    {2, "revokedKeys", Kind::text, Shape::list, offsetof(match3_v1_list_keys_response, revoked_keys), offsetof(match3_v1_list_keys_response, revoked_keys_count), 200, nullptr, nullptr},
    {3, "details", Kind::message, Shape::list, offsetof(match3_v1_list_keys_response, details), offsetof(match3_v1_list_keys_response, details_count), 200, &types::key_details, nullptr},
};
const MessageType types::list_keys_response{"ListKeysResponse", sizeof(match3_v1_list_keys_response), match3_v1_list_keys_response_fields};

const Field match3_v1_key_details_fields[] = {
    {1, "publicKey", Kind::text, Shape::single, offsetof(match3_v1_key_details, public_key), 0, 200, nullptr, nullptr},
    {2, "created", Kind::time, Shape::single, offsetof(match3_v1_key_details, created), 0, 200, nullptr, nullptr},
    {3, "revoked", Kind::time, Shape::single, offsetof(match3_v1_key_details, revoked), 0, 200, nullptr, nullptr},
    {4, "inBackups", Kind::boolean, Shape::single, offsetof(match3_v1_key_details, in_backups), 0, 200, nullptr, nullptr},
};
const MessageType types::key_details{"KeyDetails", sizeof(match3_v1_key_details), match3_v1_key_details_fields};

const Field match3_v1_held_replay_fields[] = {
    {1, "held", Kind::boolean, Shape::single, offsetof(match3_v1_held_replay, held), 0, 200, nullptr, nullptr},
};
const MessageType types::held_replay{"HeldReplay", sizeof(match3_v1_held_replay), match3_v1_held_replay_fields};

const Field match3_v1_mode_rating_fields[] = {
    {1, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_mode_rating, mode), 0, 200, nullptr, &enums::mode},
    {2, "rating", Kind::message, Shape::single, offsetof(match3_v1_mode_rating, rating), 0, 200, &types::rating, nullptr},
    {3, "games", Kind::uint32, Shape::single, offsetof(match3_v1_mode_rating, games), 0, 200, nullptr, nullptr},
};
const MessageType types::mode_rating{"ModeRating", sizeof(match3_v1_mode_rating), match3_v1_mode_rating_fields};

const Field match3_v1_me_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_me, person), 0, 200, &types::person, nullptr},
    {2, "created", Kind::time, Shape::single, offsetof(match3_v1_me, created), 0, 200, nullptr, nullptr},
    {3, "guest", Kind::boolean, Shape::single, offsetof(match3_v1_me, guest), 0, 200, nullptr, nullptr},
    {4, "ranked", Kind::boolean, Shape::single, offsetof(match3_v1_me, ranked), 0, 200, nullptr, nullptr},
    {5, "ratings", Kind::message, Shape::list, offsetof(match3_v1_me, ratings), offsetof(match3_v1_me, ratings_count), 200, &types::mode_rating, nullptr},
    {6, "gamesUntilListed", Kind::uint32, Shape::single, offsetof(match3_v1_me, games_until_listed), 0, 200, nullptr, nullptr},
};
const MessageType types::me{"Me", sizeof(match3_v1_me), match3_v1_me_fields};

const Field match3_v1_set_name_request_fields[] = {
    {1, "name", Kind::text, Shape::single, offsetof(match3_v1_set_name_request, name), 0, 200, nullptr, nullptr},
};
const MessageType types::set_name_request{"SetNameRequest", sizeof(match3_v1_set_name_request), match3_v1_set_name_request_fields};

const Field match3_v1_create_transfer_code_response_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_create_transfer_code_response, code), 0, 200, nullptr, nullptr},
    {2, "expiresInSeconds", Kind::uint32, Shape::single, offsetof(match3_v1_create_transfer_code_response, expires_in_seconds), 0, 200, nullptr, nullptr},
};
const MessageType types::create_transfer_code_response{"CreateTransferCodeResponse", sizeof(match3_v1_create_transfer_code_response), match3_v1_create_transfer_code_response_fields};

const Field match3_v1_redeem_transfer_code_request_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_redeem_transfer_code_request, code), 0, 200, nullptr, nullptr},
    {2, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_redeem_transfer_code_request, request_key), 0, 200, nullptr, nullptr},
};
const MessageType types::redeem_transfer_code_request{"RedeemTransferCodeRequest", sizeof(match3_v1_redeem_transfer_code_request), match3_v1_redeem_transfer_code_request_fields};

const Field match3_v1_identity_fields[] = {
    {1, "identityId", Kind::text, Shape::single, offsetof(match3_v1_identity, identity_id), 0, 200, nullptr, nullptr},
    {2, "provider", Kind::text, Shape::single, offsetof(match3_v1_identity, provider), 0, 200, nullptr, nullptr},
    {3, "issuer", Kind::text, Shape::single, offsetof(match3_v1_identity, issuer), 0, 200, nullptr, nullptr},
    {4, "subject", Kind::text, Shape::single, offsetof(match3_v1_identity, subject), 0, 200, nullptr, nullptr},
    {5, "linked", Kind::time, Shape::single, offsetof(match3_v1_identity, linked), 0, 200, nullptr, nullptr},
};
const MessageType types::identity{"Identity", sizeof(match3_v1_identity), match3_v1_identity_fields};

const Field match3_v1_device_fields[] = {
    {1, "deviceId", Kind::text, Shape::single, offsetof(match3_v1_device, device_id), 0, 200, nullptr, nullptr},
    {2, "kind", Kind::text, Shape::single, offsetof(match3_v1_device, kind), 0, 200, nullptr, nullptr},
    {3, "current", Kind::boolean, Shape::single, offsetof(match3_v1_device, current), 0, 200, nullptr, nullptr},
    {4, "signedIn", Kind::time, Shape::single, offsetof(match3_v1_device, signed_in), 0, 200, nullptr, nullptr},
    {5, "lastUsed", Kind::time, Shape::single, offsetof(match3_v1_device, last_used), 0, 200, nullptr, nullptr},
};
const MessageType types::device{"Device", sizeof(match3_v1_device), match3_v1_device_fields};

const Field match3_v1_sign_ins_fields[] = {
    {1, "identities", Kind::message, Shape::list, offsetof(match3_v1_sign_ins, identities), offsetof(match3_v1_sign_ins, identities_count), 200, &types::identity, nullptr},
    {2, "recoveryCodeMade", Kind::time, Shape::single, offsetof(match3_v1_sign_ins, recovery_code_made), 0, 200, nullptr, nullptr},
    {3, "devices", Kind::message, Shape::list, offsetof(match3_v1_sign_ins, devices), offsetof(match3_v1_sign_ins, devices_count), 200, &types::device, nullptr},
    {4, "backendOnly", Kind::boolean, Shape::single, offsetof(match3_v1_sign_ins, backend_only), 0, 200, nullptr, nullptr},
};
const MessageType types::sign_ins{"SignIns", sizeof(match3_v1_sign_ins), match3_v1_sign_ins_fields};

const Field match3_v1_level_won_fields[] = {
    {1, "level", Kind::text, Shape::single, offsetof(match3_v1_level_won, level), 0, 200, nullptr, nullptr},
    {2, "bestScore", Kind::uint32, Shape::single, offsetof(match3_v1_level_won, best_score), 0, 200, nullptr, nullptr},
    {3, "stars", Kind::uint32, Shape::single, offsetof(match3_v1_level_won, stars), 0, 200, nullptr, nullptr},
    {4, "firstWon", Kind::time, Shape::single, offsetof(match3_v1_level_won, first_won), 0, 200, nullptr, nullptr},
};
const MessageType types::level_won{"LevelWon", sizeof(match3_v1_level_won), match3_v1_level_won_fields};

const Field match3_v1_export_response_items_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_export_response_items_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_export_response_items_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::export_response_items_entry{"", sizeof(match3_v1_export_response_items_entry), match3_v1_export_response_items_entry_fields};

const Field match3_v1_export_response_fields[] = {
    {1, "me", Kind::message, Shape::single, offsetof(match3_v1_export_response, me), 0, 200, &types::me, nullptr},
    {2, "studioId", Kind::text, Shape::single, offsetof(match3_v1_export_response, studio_id), 0, 200, nullptr, nullptr},
    {3, "banned", Kind::boolean, Shape::single, offsetof(match3_v1_export_response, banned), 0, 200, nullptr, nullptr},
    {12, "ban", Kind::message, Shape::single, offsetof(match3_v1_export_response, ban), 0, 200, &types::ban, nullptr},
    {13, "blocks", Kind::message, Shape::list, offsetof(match3_v1_export_response, blocks), offsetof(match3_v1_export_response, blocks_count), 200, &types::blocked_player, nullptr},
    {14, "reports", Kind::message, Shape::list, offsetof(match3_v1_export_response, reports), offsetof(match3_v1_export_response, reports_count), 200, &types::report, nullptr},
    {60, "social", Kind::message, Shape::single, offsetof(match3_v1_export_response, social), 0, 200, &types::social_data, nullptr},
    {11, "clearedNames", Kind::text, Shape::list, offsetof(match3_v1_export_response, cleared_names), offsetof(match3_v1_export_response, cleared_names_count), 200, nullptr, nullptr},
    {4, "progress", Kind::message, Shape::list, offsetof(match3_v1_export_response, progress), offsetof(match3_v1_export_response, progress_count), 200, &types::level_won, nullptr},
    {80, "experiments", Kind::message, Shape::list, offsetof(match3_v1_export_response, experiments), offsetof(match3_v1_export_response, experiments_count), 200, &types::player_arm, nullptr},
    {70, "gamesByLevel", Kind::message, Shape::list, offsetof(match3_v1_export_response, games_by_level), offsetof(match3_v1_export_response, games_by_level_count), 200, &types::games_counted, nullptr},
    {71, "gamesByDay", Kind::message, Shape::list, offsetof(match3_v1_export_response, games_by_day), offsetof(match3_v1_export_response, games_by_day_count), 200, &types::games_counted, nullptr},
    {5, "leaderboards", Kind::message, Shape::list, offsetof(match3_v1_export_response, leaderboards), offsetof(match3_v1_export_response, leaderboards_count), 200, &types::leaderboard, nullptr},
    {50, "competitions", Kind::message, Shape::list, offsetof(match3_v1_export_response, competitions), offsetof(match3_v1_export_response, competitions_count), 200, &types::competition_result, nullptr},
    {6, "games", Kind::message, Shape::list, offsetof(match3_v1_export_response, games), offsetof(match3_v1_export_response, games_count), 200, &types::game_summary, nullptr},
    {7, "next", Kind::text, Shape::single, offsetof(match3_v1_export_response, next), 0, 200, nullptr, nullptr},
    {8, "noShows", Kind::uint32, Shape::single, offsetof(match3_v1_export_response, no_shows), 0, 200, nullptr, nullptr},
    {15, "signIns", Kind::message, Shape::single, offsetof(match3_v1_export_response, sign_ins), 0, 200, &types::sign_ins, nullptr},
    {40, "items", Kind::message, Shape::map, offsetof(match3_v1_export_response, items), offsetof(match3_v1_export_response, items_count), 200, &types::export_response_items_entry, nullptr},
    {41, "ledger", Kind::message, Shape::list, offsetof(match3_v1_export_response, ledger), offsetof(match3_v1_export_response, ledger_count), 200, &types::ledger_entry, nullptr},
};
const MessageType types::export_response{"ExportResponse", sizeof(match3_v1_export_response), match3_v1_export_response_fields};

const Field match3_v1_player_arm_spent_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_player_arm_spent_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::uint32, Shape::single, offsetof(match3_v1_player_arm_spent_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::player_arm_spent_entry{"", sizeof(match3_v1_player_arm_spent_entry), match3_v1_player_arm_spent_entry_fields};

const Field match3_v1_player_arm_fields[] = {
    {1, "experiment", Kind::text, Shape::single, offsetof(match3_v1_player_arm, experiment), 0, 200, nullptr, nullptr},
    {2, "arm", Kind::text, Shape::single, offsetof(match3_v1_player_arm, arm), 0, 200, nullptr, nullptr},
    {3, "running", Kind::boolean, Shape::single, offsetof(match3_v1_player_arm, running), 0, 200, nullptr, nullptr},
    {4, "joined", Kind::time, Shape::single, offsetof(match3_v1_player_arm, joined), 0, 200, nullptr, nullptr},
    {5, "games", Kind::uint32, Shape::single, offsetof(match3_v1_player_arm, games), 0, 200, nullptr, nullptr},
    {6, "tries", Kind::uint32, Shape::single, offsetof(match3_v1_player_arm, tries), 0, 200, nullptr, nullptr},
    {7, "wins", Kind::uint32, Shape::single, offsetof(match3_v1_player_arm, wins), 0, 200, nullptr, nullptr},
    {8, "cameBack", Kind::boolean, Shape::single, offsetof(match3_v1_player_arm, came_back), 0, 200, nullptr, nullptr},
    {9, "spent", Kind::message, Shape::map, offsetof(match3_v1_player_arm, spent), offsetof(match3_v1_player_arm, spent_count), 200, &types::player_arm_spent_entry, nullptr},
};
const MessageType types::player_arm{"PlayerArm", sizeof(match3_v1_player_arm), match3_v1_player_arm_fields};

const Field match3_v1_games_counted_fields[] = {
    {1, "on", Kind::text, Shape::single, offsetof(match3_v1_games_counted, on), 0, 200, nullptr, nullptr},
    {2, "games", Kind::uint32, Shape::single, offsetof(match3_v1_games_counted, games), 0, 200, nullptr, nullptr},
};
const MessageType types::games_counted{"GamesCounted", sizeof(match3_v1_games_counted), match3_v1_games_counted_fields};

const Field match3_v1_mode_summary_fields[] = {
    {1, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_mode_summary, mode), 0, 200, nullptr, &enums::mode},
    {2, "seconds", Kind::uint32, Shape::single, offsetof(match3_v1_mode_summary, seconds), 0, 200, nullptr, nullptr},
    {3, "moves", Kind::uint32, Shape::single, offsetof(match3_v1_mode_summary, moves), 0, 200, nullptr, nullptr},
    {4, "turns", Kind::message, Shape::single, offsetof(match3_v1_mode_summary, turns), 0, 200, &types::turns, nullptr},
    {5, "mostSeats", Kind::uint32, Shape::single, offsetof(match3_v1_mode_summary, most_seats), 0, 200, nullptr, nullptr},
    {6, "graceSeconds", Kind::uint32, Shape::single, offsetof(match3_v1_mode_summary, grace_seconds), 0, 200, nullptr, nullptr},
};
const MessageType types::mode_summary{"ModeSummary", sizeof(match3_v1_mode_summary), match3_v1_mode_summary_fields};

const Field match3_v1_daily_fields[] = {
    {1, "day", Kind::text, Shape::single, offsetof(match3_v1_daily, day), 0, 200, nullptr, nullptr},
    {2, "secondsLeft", Kind::uint32, Shape::single, offsetof(match3_v1_daily, seconds_left), 0, 200, nullptr, nullptr},
    {3, "leaderboard", Kind::text, Shape::single, offsetof(match3_v1_daily, leaderboard), 0, 200, nullptr, nullptr},
    {4, "rankedTry", Kind::message, Shape::single, offsetof(match3_v1_daily, ranked_try), 0, 200, &types::game_summary, nullptr},
};
const MessageType types::daily{"Daily", sizeof(match3_v1_daily), match3_v1_daily_fields};

const Field match3_v1_get_modes_response_fields[] = {
    {1, "modes", Kind::message, Shape::list, offsetof(match3_v1_get_modes_response, modes), offsetof(match3_v1_get_modes_response, modes_count), 200, &types::mode_summary, nullptr},
    {2, "daily", Kind::message, Shape::single, offsetof(match3_v1_get_modes_response, daily), 0, 200, &types::daily, nullptr},
    {3, "ranked", Kind::boolean, Shape::single, offsetof(match3_v1_get_modes_response, ranked), 0, 200, nullptr, nullptr},
    {4, "gamesUntilListed", Kind::uint32, Shape::single, offsetof(match3_v1_get_modes_response, games_until_listed), 0, 200, nullptr, nullptr},
};
const MessageType types::get_modes_response{"GetModesResponse", sizeof(match3_v1_get_modes_response), match3_v1_get_modes_response_fields};

const Field match3_v1_leaderboard_entry_fields[] = {
    {1, "rank", Kind::uint32, Shape::single, offsetof(match3_v1_leaderboard_entry, rank), 0, 200, nullptr, nullptr},
    {2, "person", Kind::message, Shape::single, offsetof(match3_v1_leaderboard_entry, person), 0, 200, &types::person, nullptr},
    {3, "score", Kind::uint32, Shape::single, offsetof(match3_v1_leaderboard_entry, score), 0, 200, nullptr, nullptr},
    {4, "achieved", Kind::time, Shape::single, offsetof(match3_v1_leaderboard_entry, achieved), 0, 200, nullptr, nullptr},
    {5, "provisional", Kind::boolean, Shape::single, offsetof(match3_v1_leaderboard_entry, provisional), 0, 200, nullptr, nullptr},
    {6, "gameId", Kind::text, Shape::single, offsetof(match3_v1_leaderboard_entry, game_id), 0, 200, nullptr, nullptr},
    {7, "studioId", Kind::text, Shape::single, offsetof(match3_v1_leaderboard_entry, studio_id), 0, 200, nullptr, nullptr},
    {8, "flagged", Kind::boolean, Shape::single, offsetof(match3_v1_leaderboard_entry, flagged), 0, 200, nullptr, nullptr},
    {9, "unlisted", Kind::boolean, Shape::single, offsetof(match3_v1_leaderboard_entry, unlisted), 0, 200, nullptr, nullptr},
};
const MessageType types::leaderboard_entry{"LeaderboardEntry", sizeof(match3_v1_leaderboard_entry), match3_v1_leaderboard_entry_fields};

const Field match3_v1_leaderboard_fields[] = {
    {1, "id", Kind::text, Shape::single, offsetof(match3_v1_leaderboard, id), 0, 200, nullptr, nullptr},
    {2, "kind", Kind::enumeration, Shape::single, offsetof(match3_v1_leaderboard, kind), 0, 200, nullptr, &enums::leaderboard_kind},
    {3, "title", Kind::text, Shape::single, offsetof(match3_v1_leaderboard, title), 0, 200, nullptr, nullptr},
    {4, "tally", Kind::enumeration, Shape::single, offsetof(match3_v1_leaderboard, tally), 0, 200, nullptr, &enums::tally},
    {5, "starts", Kind::time, Shape::single, offsetof(match3_v1_leaderboard, starts), 0, 200, nullptr, nullptr},
    {6, "ends", Kind::time, Shape::single, offsetof(match3_v1_leaderboard, ends), 0, 200, nullptr, nullptr},
    {7, "players", Kind::uint32, Shape::single, offsetof(match3_v1_leaderboard, players), 0, 200, nullptr, nullptr},
    {8, "mine", Kind::message, Shape::single, offsetof(match3_v1_leaderboard, mine), 0, 200, &types::leaderboard_entry, nullptr},
    {9, "closes", Kind::time, Shape::single, offsetof(match3_v1_leaderboard, closes), 0, 200, nullptr, nullptr},
    {10, "final", Kind::boolean, Shape::single, offsetof(match3_v1_leaderboard, final), 0, 200, nullptr, nullptr},
};
const MessageType types::leaderboard{"Leaderboard", sizeof(match3_v1_leaderboard), match3_v1_leaderboard_fields};

const Field match3_v1_list_leaderboards_response_fields[] = {
    {1, "leaderboards", Kind::message, Shape::list, offsetof(match3_v1_list_leaderboards_response, leaderboards), offsetof(match3_v1_list_leaderboards_response, leaderboards_count), 200, &types::leaderboard, nullptr},
};
const MessageType types::list_leaderboards_response{"ListLeaderboardsResponse", sizeof(match3_v1_list_leaderboards_response), match3_v1_list_leaderboards_response_fields};

const Field match3_v1_get_leaderboard_response_fields[] = {
    {1, "leaderboard", Kind::message, Shape::single, offsetof(match3_v1_get_leaderboard_response, leaderboard), 0, 200, &types::leaderboard, nullptr},
    {2, "entries", Kind::message, Shape::list, offsetof(match3_v1_get_leaderboard_response, entries), offsetof(match3_v1_get_leaderboard_response, entries_count), 200, &types::leaderboard_entry, nullptr},
    {3, "next", Kind::text, Shape::single, offsetof(match3_v1_get_leaderboard_response, next), 0, 200, nullptr, nullptr},
    {4, "previous", Kind::text, Shape::single, offsetof(match3_v1_get_leaderboard_response, previous), 0, 200, nullptr, nullptr},
};
const MessageType types::get_leaderboard_response{"GetLeaderboardResponse", sizeof(match3_v1_get_leaderboard_response), match3_v1_get_leaderboard_response_fields};

const Field match3_v1_watchable_game_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_watchable_game, game_id), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_watchable_game, mode), 0, 200, nullptr, &enums::mode},
    {3, "seats", Kind::message, Shape::list, offsetof(match3_v1_watchable_game, seats), offsetof(match3_v1_watchable_game, seats_count), 200, &types::watchable_seat, nullptr},
    {4, "watchers", Kind::uint32, Shape::single, offsetof(match3_v1_watchable_game, watchers), 0, 200, nullptr, nullptr},
};
const MessageType types::watchable_game{"WatchableGame", sizeof(match3_v1_watchable_game), match3_v1_watchable_game_fields};

const Field match3_v1_watchable_seat_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_watchable_seat, person), 0, 200, &types::person, nullptr},
    {2, "rating", Kind::message, Shape::single, offsetof(match3_v1_watchable_seat, rating), 0, 200, &types::rating, nullptr},
    {3, "score", Kind::uint32, Shape::single, offsetof(match3_v1_watchable_seat, score), 0, 200, nullptr, nullptr},
};
const MessageType types::watchable_seat{"WatchableSeat", sizeof(match3_v1_watchable_seat), match3_v1_watchable_seat_fields};

const Field match3_v1_list_watchable_games_response_fields[] = {
    {1, "games", Kind::message, Shape::list, offsetof(match3_v1_list_watchable_games_response, games), offsetof(match3_v1_list_watchable_games_response, games_count), 200, &types::watchable_game, nullptr},
};
const MessageType types::list_watchable_games_response{"ListWatchableGamesResponse", sizeof(match3_v1_list_watchable_games_response), match3_v1_list_watchable_games_response_fields};

const Field match3_v1_competition_result_prize_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_competition_result_prize_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_competition_result_prize_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::competition_result_prize_entry{"", sizeof(match3_v1_competition_result_prize_entry), match3_v1_competition_result_prize_entry_fields};

const Field match3_v1_competition_result_fields[] = {
    {1, "competition", Kind::text, Shape::single, offsetof(match3_v1_competition_result, competition), 0, 200, nullptr, nullptr},
    {2, "kind", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_result, kind), 0, 200, nullptr, &enums::competition_kind},
    {3, "name", Kind::text, Shape::single, offsetof(match3_v1_competition_result, name), 0, 200, nullptr, nullptr},
    {4, "number", Kind::uint32, Shape::single, offsetof(match3_v1_competition_result, number), 0, 200, nullptr, nullptr},
    {5, "ends", Kind::time, Shape::single, offsetof(match3_v1_competition_result, ends), 0, 200, nullptr, nullptr},
    {6, "score", Kind::uint32, Shape::single, offsetof(match3_v1_competition_result, score), 0, 200, nullptr, nullptr},
    {7, "games", Kind::uint32, Shape::single, offsetof(match3_v1_competition_result, games), 0, 200, nullptr, nullptr},
    {8, "place", Kind::uint32, Shape::single, offsetof(match3_v1_competition_result, place), 0, 200, nullptr, nullptr},
    {9, "prize", Kind::message, Shape::map, offsetof(match3_v1_competition_result, prize), offsetof(match3_v1_competition_result, prize_count), 200, &types::competition_result_prize_entry, nullptr},
    {10, "prizeState", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_result, prize_state), 0, 200, nullptr, &enums::prize_state},
    {11, "tier", Kind::uint32, Shape::single, offsetof(match3_v1_competition_result, tier), 0, 200, nullptr, nullptr},
    {12, "nextTier", Kind::uint32, Shape::single, offsetof(match3_v1_competition_result, next_tier), 0, 200, nullptr, nullptr},
    {13, "nextTierName", Kind::text, Shape::single, offsetof(match3_v1_competition_result, next_tier_name), 0, 200, nullptr, nullptr},
    {14, "cancelled", Kind::boolean, Shape::single, offsetof(match3_v1_competition_result, cancelled), 0, 200, nullptr, nullptr},
    {15, "corrected", Kind::boolean, Shape::single, offsetof(match3_v1_competition_result, corrected), 0, 200, nullptr, nullptr},
};
const MessageType types::competition_result{"CompetitionResult", sizeof(match3_v1_competition_result), match3_v1_competition_result_fields};

const Field match3_v1_prize_bracket_gives_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_prize_bracket_gives_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_prize_bracket_gives_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::prize_bracket_gives_entry{"", sizeof(match3_v1_prize_bracket_gives_entry), match3_v1_prize_bracket_gives_entry_fields};

const Field match3_v1_prize_bracket_fields[] = {
    {1, "top", Kind::uint32, Shape::single, offsetof(match3_v1_prize_bracket, top), 0, 200, nullptr, nullptr},
    {2, "rating", Kind::uint32, Shape::single, offsetof(match3_v1_prize_bracket, rating), 0, 200, nullptr, nullptr},
    {3, "gives", Kind::message, Shape::map, offsetof(match3_v1_prize_bracket, gives), offsetof(match3_v1_prize_bracket, gives_count), 200, &types::prize_bracket_gives_entry, nullptr},
};
const MessageType types::prize_bracket{"PrizeBracket", sizeof(match3_v1_prize_bracket), match3_v1_prize_bracket_fields};

const Field match3_v1_league_tier_fields[] = {
    {1, "name", Kind::text, Shape::single, offsetof(match3_v1_league_tier, name), 0, 200, nullptr, nullptr},
    {2, "prizes", Kind::message, Shape::list, offsetof(match3_v1_league_tier, prizes), offsetof(match3_v1_league_tier, prizes_count), 200, &types::prize_bracket, nullptr},
};
const MessageType types::league_tier{"LeagueTier", sizeof(match3_v1_league_tier), match3_v1_league_tier_fields};

const Field match3_v1_try_level_fields[] = {
    {1, "id", Kind::text, Shape::single, offsetof(match3_v1_try_level, id), 0, 200, nullptr, nullptr},
    {2, "hash", Kind::bytes, Shape::single, offsetof(match3_v1_try_level, hash), 0, 200, nullptr, nullptr},
};
const MessageType types::try_level{"TryLevel", sizeof(match3_v1_try_level), match3_v1_try_level_fields};

const Field match3_v1_competition_terms_cost_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_competition_terms_cost_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_competition_terms_cost_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::competition_terms_cost_entry{"", sizeof(match3_v1_competition_terms_cost_entry), match3_v1_competition_terms_cost_entry_fields};

const Field match3_v1_competition_terms_fields[] = {
    {1, "kind", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_terms, kind), 0, 200, nullptr, &enums::competition_kind},
    {2, "name", Kind::text, Shape::single, offsetof(match3_v1_competition_terms, name), 0, 200, nullptr, nullptr},
    {3, "description", Kind::text, Shape::single, offsetof(match3_v1_competition_terms, description), 0, 200, nullptr, nullptr},
    {4, "tally", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_terms, tally), 0, 200, nullptr, &enums::competition_tally},
    {5, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_terms, mode), 0, 200, nullptr, &enums::mode},
    {6, "levels", Kind::message, Shape::list, offsetof(match3_v1_competition_terms, levels), offsetof(match3_v1_competition_terms, levels_count), 200, &types::try_level, nullptr},
    {7, "counts", Kind::enumeration, Shape::list, offsetof(match3_v1_competition_terms, counts), offsetof(match3_v1_competition_terms, counts_count), 200, nullptr, &enums::mode},
    {8, "cost", Kind::message, Shape::map, offsetof(match3_v1_competition_terms, cost), offsetof(match3_v1_competition_terms, cost_count), 200, &types::competition_terms_cost_entry, nullptr},
    {9, "tries", Kind::uint32, Shape::single, offsetof(match3_v1_competition_terms, tries), 0, 200, nullptr, nullptr},
    {10, "boughtHelp", Kind::boolean, Shape::single, offsetof(match3_v1_competition_terms, bought_help), 0, 200, nullptr, nullptr},
    {11, "graceSeconds", Kind::uint32, Shape::single, offsetof(match3_v1_competition_terms, grace_seconds), 0, 200, nullptr, nullptr},
    {12, "groupSize", Kind::uint32, Shape::single, offsetof(match3_v1_competition_terms, group_size), 0, 200, nullptr, nullptr},
    {13, "skill", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_terms, skill), 0, 200, nullptr, &enums::skill_measure},
    {14, "skillBands", Kind::uint32, Shape::list, offsetof(match3_v1_competition_terms, skill_bands), offsetof(match3_v1_competition_terms, skill_bands_count), 200, nullptr, nullptr},
    {15, "ties", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_terms, ties), 0, 200, nullptr, &enums::tie_rule},
    {16, "prizes", Kind::message, Shape::list, offsetof(match3_v1_competition_terms, prizes), offsetof(match3_v1_competition_terms, prizes_count), 200, &types::prize_bracket, nullptr},
    {17, "tiers", Kind::message, Shape::list, offsetof(match3_v1_competition_terms, tiers), offsetof(match3_v1_competition_terms, tiers_count), 200, &types::league_tier, nullptr},
    {18, "promote", Kind::uint32, Shape::single, offsetof(match3_v1_competition_terms, promote), 0, 200, nullptr, nullptr},
    {19, "relegate", Kind::uint32, Shape::single, offsetof(match3_v1_competition_terms, relegate), 0, 200, nullptr, nullptr},
    {20, "keepPercent", Kind::uint32, Shape::single, offsetof(match3_v1_competition_terms, keep_percent), 0, 200, nullptr, nullptr},
    {21, "leastGames", Kind::uint32, Shape::single, offsetof(match3_v1_competition_terms, least_games), 0, 200, nullptr, nullptr},
};
const MessageType types::competition_terms{"CompetitionTerms", sizeof(match3_v1_competition_terms), match3_v1_competition_terms_fields};

const Field match3_v1_competition_fields[] = {
    {1, "id", Kind::text, Shape::single, offsetof(match3_v1_competition, id), 0, 200, nullptr, nullptr},
    {2, "number", Kind::uint32, Shape::single, offsetof(match3_v1_competition, number), 0, 200, nullptr, nullptr},
    {3, "stage", Kind::enumeration, Shape::single, offsetof(match3_v1_competition, stage), 0, 200, nullptr, &enums::competition_stage},
    {4, "terms", Kind::message, Shape::single, offsetof(match3_v1_competition, terms), 0, 200, &types::competition_terms, nullptr},
    {5, "starts", Kind::time, Shape::single, offsetof(match3_v1_competition, starts), 0, 200, nullptr, nullptr},
    {6, "ends", Kind::time, Shape::single, offsetof(match3_v1_competition, ends), 0, 200, nullptr, nullptr},
    {7, "secondsLeft", Kind::uint32, Shape::single, offsetof(match3_v1_competition, seconds_left), 0, 200, nullptr, nullptr},
    {8, "mine", Kind::message, Shape::single, offsetof(match3_v1_competition, mine), 0, 200, &types::competition_result, nullptr},
    {9, "triesLeft", Kind::uint32, Shape::single, offsetof(match3_v1_competition, tries_left), 0, 200, nullptr, nullptr},
    {10, "unfinishedGameId", Kind::text, Shape::single, offsetof(match3_v1_competition, unfinished_game_id), 0, 200, nullptr, nullptr},
    {11, "tier", Kind::uint32, Shape::single, offsetof(match3_v1_competition, tier), 0, 200, nullptr, nullptr},
    {12, "entries", Kind::uint32, Shape::single, offsetof(match3_v1_competition, entries), 0, 200, nullptr, nullptr},
    {13, "heldPrizes", Kind::uint32, Shape::single, offsetof(match3_v1_competition, held_prizes), 0, 200, nullptr, nullptr},
};
const MessageType types::competition{"Competition", sizeof(match3_v1_competition), match3_v1_competition_fields};

const Field match3_v1_list_competitions_response_fields[] = {
    {1, "competitions", Kind::message, Shape::list, offsetof(match3_v1_list_competitions_response, competitions), offsetof(match3_v1_list_competitions_response, competitions_count), 200, &types::competition, nullptr},
    {2, "results", Kind::message, Shape::list, offsetof(match3_v1_list_competitions_response, results), offsetof(match3_v1_list_competitions_response, results_count), 200, &types::competition_result, nullptr},
};
const MessageType types::list_competitions_response{"ListCompetitionsResponse", sizeof(match3_v1_list_competitions_response), match3_v1_list_competitions_response_fields};

const Field match3_v1_competition_standing_prize_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_competition_standing_prize_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_competition_standing_prize_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::competition_standing_prize_entry{"", sizeof(match3_v1_competition_standing_prize_entry), match3_v1_competition_standing_prize_entry_fields};

const Field match3_v1_competition_standing_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_competition_standing, person), 0, 200, &types::person, nullptr},
    {2, "place", Kind::uint32, Shape::single, offsetof(match3_v1_competition_standing, place), 0, 200, nullptr, nullptr},
    {3, "score", Kind::uint32, Shape::single, offsetof(match3_v1_competition_standing, score), 0, 200, nullptr, nullptr},
    {4, "games", Kind::uint32, Shape::single, offsetof(match3_v1_competition_standing, games), 0, 200, nullptr, nullptr},
    {5, "prize", Kind::message, Shape::map, offsetof(match3_v1_competition_standing, prize), offsetof(match3_v1_competition_standing, prize_count), 200, &types::competition_standing_prize_entry, nullptr},
    {6, "move", Kind::sint32, Shape::single, offsetof(match3_v1_competition_standing, move), 0, 200, nullptr, nullptr},
    {7, "studioId", Kind::text, Shape::single, offsetof(match3_v1_competition_standing, studio_id), 0, 200, nullptr, nullptr},
    {8, "flagged", Kind::boolean, Shape::single, offsetof(match3_v1_competition_standing, flagged), 0, 200, nullptr, nullptr},
    {9, "unlisted", Kind::boolean, Shape::single, offsetof(match3_v1_competition_standing, unlisted), 0, 200, nullptr, nullptr},
    {10, "prizeState", Kind::enumeration, Shape::single, offsetof(match3_v1_competition_standing, prize_state), 0, 200, nullptr, &enums::prize_state},
};
const MessageType types::competition_standing{"CompetitionStanding", sizeof(match3_v1_competition_standing), match3_v1_competition_standing_fields};

const Field match3_v1_get_competition_response_fields[] = {
    {1, "competition", Kind::message, Shape::single, offsetof(match3_v1_get_competition_response, competition), 0, 200, &types::competition, nullptr},
    {2, "standings", Kind::message, Shape::list, offsetof(match3_v1_get_competition_response, standings), offsetof(match3_v1_get_competition_response, standings_count), 200, &types::competition_standing, nullptr},
    {3, "band", Kind::uint32, Shape::single, offsetof(match3_v1_get_competition_response, band), 0, 200, nullptr, nullptr},
    {4, "group", Kind::uint32, Shape::single, offsetof(match3_v1_get_competition_response, group), 0, 200, nullptr, nullptr},
    {5, "next", Kind::text, Shape::single, offsetof(match3_v1_get_competition_response, next), 0, 200, nullptr, nullptr},
};
const MessageType types::get_competition_response{"GetCompetitionResponse", sizeof(match3_v1_get_competition_response), match3_v1_get_competition_response_fields};

const Field match3_v1_list_friends_response_gift_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_list_friends_response_gift_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_list_friends_response_gift_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::list_friends_response_gift_entry{"", sizeof(match3_v1_list_friends_response_gift_entry), match3_v1_list_friends_response_gift_entry_fields};

const Field match3_v1_list_friends_response_fields[] = {
    {1, "friends", Kind::message, Shape::list, offsetof(match3_v1_list_friends_response, friends), offsetof(match3_v1_list_friends_response, friends_count), 200, &types::friend_, nullptr},
    {2, "most", Kind::uint32, Shape::single, offsetof(match3_v1_list_friends_response, most), 0, 200, nullptr, nullptr},
    {3, "gift", Kind::message, Shape::map, offsetof(match3_v1_list_friends_response, gift), offsetof(match3_v1_list_friends_response, gift_count), 200, &types::list_friends_response_gift_entry, nullptr},
    {4, "giftsPerDay", Kind::uint32, Shape::single, offsetof(match3_v1_list_friends_response, gifts_per_day), 0, 200, nullptr, nullptr},
    {5, "giftsReceived", Kind::uint32, Shape::single, offsetof(match3_v1_list_friends_response, gifts_received), 0, 200, nullptr, nullptr},
};
const MessageType types::list_friends_response{"ListFriendsResponse", sizeof(match3_v1_list_friends_response), match3_v1_list_friends_response_fields};

const Field match3_v1_friend_code_request_fields[] = {
    {1, "replace", Kind::text, Shape::single, offsetof(match3_v1_friend_code_request, replace), 0, 200, nullptr, nullptr},
};
const MessageType types::friend_code_request{"FriendCodeRequest", sizeof(match3_v1_friend_code_request), match3_v1_friend_code_request_fields};

const Field match3_v1_friend_code_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_friend_code, code), 0, 200, nullptr, nullptr},
};
const MessageType types::friend_code{"FriendCode", sizeof(match3_v1_friend_code), match3_v1_friend_code_fields};

const Field match3_v1_ask_friend_request_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_ask_friend_request, code), 0, 200, nullptr, nullptr},
};
const MessageType types::ask_friend_request{"AskFriendRequest", sizeof(match3_v1_ask_friend_request), match3_v1_ask_friend_request_fields};

const Field match3_v1_invite_friend_request_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_invite_friend_request, code), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_invite_friend_request, mode), 0, 200, nullptr, &enums::mode},
};
const MessageType types::invite_friend_request{"InviteFriendRequest", sizeof(match3_v1_invite_friend_request), match3_v1_invite_friend_request_fields};

const Field match3_v1_create_challenge_request_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_create_challenge_request, game_id), 0, 200, nullptr, nullptr},
    {2, "friendId", Kind::text, Shape::single, offsetof(match3_v1_create_challenge_request, friend_id), 0, 200, nullptr, nullptr},
};
const MessageType types::create_challenge_request{"CreateChallengeRequest", sizeof(match3_v1_create_challenge_request), match3_v1_create_challenge_request_fields};

const Field match3_v1_find_recording_request_fields[] = {
    {1, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_find_recording_request, mode), 0, 200, nullptr, &enums::mode},
};
const MessageType types::find_recording_request{"FindRecordingRequest", sizeof(match3_v1_find_recording_request), match3_v1_find_recording_request_fields};

const Field match3_v1_list_challenges_response_fields[] = {
    {1, "challenges", Kind::message, Shape::list, offsetof(match3_v1_list_challenges_response, challenges), offsetof(match3_v1_list_challenges_response, challenges_count), 200, &types::challenge, nullptr},
};
const MessageType types::list_challenges_response{"ListChallengesResponse", sizeof(match3_v1_list_challenges_response), match3_v1_list_challenges_response_fields};

const Field match3_v1_area_fields[] = {
    {1, "left", Kind::sint32, Shape::single, offsetof(match3_v1_area, left), 0, 200, nullptr, nullptr},
    {2, "top", Kind::sint32, Shape::single, offsetof(match3_v1_area, top), 0, 200, nullptr, nullptr},
    {3, "right", Kind::sint32, Shape::single, offsetof(match3_v1_area, right), 0, 200, nullptr, nullptr},
    {4, "bottom", Kind::sint32, Shape::single, offsetof(match3_v1_area, bottom), 0, 200, nullptr, nullptr},
};
const MessageType types::area{"Area", sizeof(match3_v1_area), match3_v1_area_fields};

const Field match3_v1_profile_fields[] = {
    {1, "token", Kind::text, Shape::single, offsetof(match3_v1_profile, token), 0, 200, nullptr, nullptr},
    {2, "color", Kind::enumeration, Shape::single, offsetof(match3_v1_profile, color), 0, 200, nullptr, &enums::color},
    {3, "swaps", Kind::boolean, Shape::single, offsetof(match3_v1_profile, swaps), 0, 200, nullptr, nullptr},
    {4, "falls", Kind::boolean, Shape::single, offsetof(match3_v1_profile, falls), 0, 200, nullptr, nullptr},
    {5, "points", Kind::uint32, Shape::single, offsetof(match3_v1_profile, points), 0, 200, nullptr, nullptr},
    {6, "plain", Kind::boolean, Shape::single, offsetof(match3_v1_profile, plain), 0, 200, nullptr, nullptr},
    {7, "indestructible", Kind::boolean, Shape::single, offsetof(match3_v1_profile, indestructible), 0, 200, nullptr, nullptr},
    {8, "layers", Kind::uint32, Shape::single, offsetof(match3_v1_profile, layers), 0, 200, nullptr, nullptr},
    {9, "behavior", Kind::enumeration, Shape::single, offsetof(match3_v1_profile, behavior), 0, 200, nullptr, &enums::behavior},
    {10, "areas", Kind::message, Shape::list, offsetof(match3_v1_profile, areas), offsetof(match3_v1_profile, areas_count), 200, &types::area, nullptr},
    {11, "multiplier", Kind::uint32, Shape::single, offsetof(match3_v1_profile, multiplier), 0, 200, nullptr, nullptr},
    {12, "extraMoves", Kind::uint32, Shape::single, offsetof(match3_v1_profile, extra_moves), 0, 200, nullptr, nullptr},
    {13, "extraSeconds", Kind::uint32, Shape::single, offsetof(match3_v1_profile, extra_seconds), 0, 200, nullptr, nullptr},
    {14, "attack", Kind::uint32, Shape::single, offsetof(match3_v1_profile, attack), 0, 200, nullptr, nullptr},
    {15, "taps", Kind::boolean, Shape::single, offsetof(match3_v1_profile, taps), 0, 200, nullptr, nullptr},
    {16, "width", Kind::uint32, Shape::single, offsetof(match3_v1_profile, width), 0, 200, nullptr, nullptr},
    {17, "height", Kind::uint32, Shape::single, offsetof(match3_v1_profile, height), 0, 200, nullptr, nullptr},
    {18, "hitBy", Kind::enumeration, Shape::single, offsetof(match3_v1_profile, hit_by), 0, 200, nullptr, &enums::hit_by},
    {19, "onlyColor", Kind::enumeration, Shape::single, offsetof(match3_v1_profile, only_color), 0, 200, nullptr, &enums::color},
    {20, "emits", Kind::uint32, Shape::single, offsetof(match3_v1_profile, emits), 0, 200, nullptr, nullptr},
    {21, "emitCount", Kind::uint32, Shape::single, offsetof(match3_v1_profile, emit_count), 0, 200, nullptr, nullptr},
    {22, "delivers", Kind::boolean, Shape::single, offsetof(match3_v1_profile, delivers), 0, 200, nullptr, nullptr},
    {23, "endless", Kind::boolean, Shape::single, offsetof(match3_v1_profile, endless), 0, 200, nullptr, nullptr},
};
const MessageType types::profile{"Profile", sizeof(match3_v1_profile), match3_v1_profile_fields};

const Field match3_v1_floor_kind_fields[] = {
    {1, "token", Kind::text, Shape::single, offsetof(match3_v1_floor_kind, token), 0, 200, nullptr, nullptr},
    {2, "spread", Kind::enumeration, Shape::single, offsetof(match3_v1_floor_kind, spread), 0, 200, nullptr, &enums::spread},
};
const MessageType types::floor_kind{"FloorKind", sizeof(match3_v1_floor_kind), match3_v1_floor_kind_fields};

const Field match3_v1_cover_kind_fields[] = {
    {1, "token", Kind::text, Shape::single, offsetof(match3_v1_cover_kind, token), 0, 200, nullptr, nullptr},
    {2, "hides", Kind::boolean, Shape::single, offsetof(match3_v1_cover_kind, hides), 0, 200, nullptr, nullptr},
};
const MessageType types::cover_kind{"CoverKind", sizeof(match3_v1_cover_kind), match3_v1_cover_kind_fields};

const Field match3_v1_spawner_fields[] = {
    {1, "cell", Kind::uint32, Shape::single, offsetof(match3_v1_spawner, cell), 0, 200, nullptr, nullptr},
    {2, "spawns", Kind::uint32, Shape::list, offsetof(match3_v1_spawner, spawns), offsetof(match3_v1_spawner, spawns_count), 200, nullptr, nullptr},
};
const MessageType types::spawner{"Spawner", sizeof(match3_v1_spawner), match3_v1_spawner_fields};

const Field match3_v1_terrain_fields[] = {
    {1, "direction", Kind::enumeration, Shape::single, offsetof(match3_v1_terrain, direction), 0, 200, nullptr, &enums::direction},
    {2, "catchingExits", Kind::boolean, Shape::single, offsetof(match3_v1_terrain, catching_exits), 0, 200, nullptr, nullptr},
    {3, "walls", Kind::uint32, Shape::list, offsetof(match3_v1_terrain, walls), offsetof(match3_v1_terrain, walls_count), 200, nullptr, nullptr},
    {4, "portals", Kind::uint32, Shape::list, offsetof(match3_v1_terrain, portals), offsetof(match3_v1_terrain, portals_count), 200, nullptr, nullptr},
    {5, "spawners", Kind::message, Shape::list, offsetof(match3_v1_terrain, spawners), offsetof(match3_v1_terrain, spawners_count), 200, &types::spawner, nullptr},
    {6, "dryLanes", Kind::uint32, Shape::list, offsetof(match3_v1_terrain, dry_lanes), offsetof(match3_v1_terrain, dry_lanes_count), 200, nullptr, nullptr},
    {7, "treasures", Kind::uint32, Shape::list, offsetof(match3_v1_terrain, treasures), offsetof(match3_v1_terrain, treasures_count), 200, nullptr, nullptr},
    {8, "floors", Kind::message, Shape::list, offsetof(match3_v1_terrain, floors), offsetof(match3_v1_terrain, floors_count), 200, &types::floor_kind, nullptr},
    {9, "covers", Kind::message, Shape::list, offsetof(match3_v1_terrain, covers), offsetof(match3_v1_terrain, covers_count), 200, &types::cover_kind, nullptr},
};
const MessageType types::terrain{"Terrain", sizeof(match3_v1_terrain), match3_v1_terrain_fields};

const Field match3_v1_target_fields[] = {
    {1, "count", Kind::uint32, Shape::single, offsetof(match3_v1_target, count), 0, 200, nullptr, nullptr},
    {2, "color", Kind::enumeration, Shape::choice, offsetof(match3_v1_target, color), offsetof(match3_v1_target, kind), 200, nullptr, &enums::color},
    {3, "block", Kind::uint32, Shape::choice, offsetof(match3_v1_target, block), offsetof(match3_v1_target, kind), 200, nullptr, nullptr},
    {4, "behavior", Kind::enumeration, Shape::choice, offsetof(match3_v1_target, behavior), offsetof(match3_v1_target, kind), 200, nullptr, &enums::behavior},
    {5, "jelly", Kind::boolean, Shape::choice, offsetof(match3_v1_target, jelly), offsetof(match3_v1_target, kind), 200, nullptr, nullptr},
    {6, "floors", Kind::uint32, Shape::choice, offsetof(match3_v1_target, floors), offsetof(match3_v1_target, kind), 200, nullptr, nullptr},
    {7, "covers", Kind::uint32, Shape::choice, offsetof(match3_v1_target, covers), offsetof(match3_v1_target, kind), 200, nullptr, nullptr},
    {8, "treasures", Kind::boolean, Shape::choice, offsetof(match3_v1_target, treasures), offsetof(match3_v1_target, kind), 200, nullptr, nullptr},
    {9, "all", Kind::boolean, Shape::single, offsetof(match3_v1_target, all), 0, 200, nullptr, nullptr},
};
const MessageType types::target{"Target", sizeof(match3_v1_target), match3_v1_target_fields};

const Field match3_v1_goal_fields[] = {
    {1, "score", Kind::uint32, Shape::single, offsetof(match3_v1_goal, score), 0, 200, nullptr, nullptr},
    {2, "targets", Kind::message, Shape::list, offsetof(match3_v1_goal, targets), offsetof(match3_v1_goal, targets_count), 200, &types::target, nullptr},
    {3, "stars", Kind::uint32, Shape::list, offsetof(match3_v1_goal, stars), offsetof(match3_v1_goal, stars_count), 200, nullptr, nullptr},
    {4, "moveBonus", Kind::uint32, Shape::single, offsetof(match3_v1_goal, move_bonus), 0, 200, nullptr, nullptr},
};
const MessageType types::goal{"Goal", sizeof(match3_v1_goal), match3_v1_goal_fields};

const Field match3_v1_boosters_fields[] = {
    {1, "hammer", Kind::uint32, Shape::single, offsetof(match3_v1_boosters, hammer), 0, 200, nullptr, nullptr},
    {2, "freeSwap", Kind::uint32, Shape::single, offsetof(match3_v1_boosters, free_swap), 0, 200, nullptr, nullptr},
    {3, "shuffle", Kind::uint32, Shape::single, offsetof(match3_v1_boosters, shuffle), 0, 200, nullptr, nullptr},
    {4, "extraMoves", Kind::uint32, Shape::single, offsetof(match3_v1_boosters, extra_moves), 0, 200, nullptr, nullptr},
    {5, "startingSpecials", Kind::uint32, Shape::single, offsetof(match3_v1_boosters, starting_specials), 0, 200, nullptr, nullptr},
    {6, "row", Kind::uint32, Shape::single, offsetof(match3_v1_boosters, row), 0, 200, nullptr, nullptr},
    {7, "column", Kind::uint32, Shape::single, offsetof(match3_v1_boosters, column), 0, 200, nullptr, nullptr},
};
const MessageType types::boosters{"Boosters", sizeof(match3_v1_boosters), match3_v1_boosters_fields};

const Field match3_v1_allowance_fields[] = {
    {1, "moves", Kind::uint32, Shape::single, offsetof(match3_v1_allowance, moves), 0, 200, nullptr, nullptr},
    {2, "seconds", Kind::uint32, Shape::single, offsetof(match3_v1_allowance, seconds), 0, 200, nullptr, nullptr},
    {3, "boosters", Kind::message, Shape::single, offsetof(match3_v1_allowance, boosters), 0, 200, &types::boosters, nullptr},
};
const MessageType types::allowance{"Allowance", sizeof(match3_v1_allowance), match3_v1_allowance_fields};

const Field match3_v1_turns_fields[] = {
    {1, "moves", Kind::uint32, Shape::single, offsetof(match3_v1_turns, moves), 0, 200, nullptr, nullptr},
    {2, "rounds", Kind::uint32, Shape::single, offsetof(match3_v1_turns, rounds), 0, 200, nullptr, nullptr},
    {3, "seconds", Kind::uint32, Shape::single, offsetof(match3_v1_turns, seconds), 0, 200, nullptr, nullptr},
    {4, "misses", Kind::uint32, Shape::single, offsetof(match3_v1_turns, misses), 0, 200, nullptr, nullptr},
};
const MessageType types::turns{"Turns", sizeof(match3_v1_turns), match3_v1_turns_fields};

const Field match3_v1_person_fields[] = {
    {1, "playerId", Kind::text, Shape::single, offsetof(match3_v1_person, player_id), 0, 200, nullptr, nullptr},
    {2, "name", Kind::text, Shape::single, offsetof(match3_v1_person, name), 0, 200, nullptr, nullptr},
    {3, "bot", Kind::boolean, Shape::single, offsetof(match3_v1_person, bot), 0, 200, nullptr, nullptr},
};
const MessageType types::person{"Person", sizeof(match3_v1_person), match3_v1_person_fields};

const Field match3_v1_rating_fields[] = {
    {1, "rating", Kind::int32, Shape::single, offsetof(match3_v1_rating, rating), 0, 200, nullptr, nullptr},
    {2, "provisional", Kind::boolean, Shape::single, offsetof(match3_v1_rating, provisional), 0, 200, nullptr, nullptr},
};
const MessageType types::rating{"Rating", sizeof(match3_v1_rating), match3_v1_rating_fields};

const Field match3_v1_seat_result_fields[] = {
    {1, "verdict", Kind::enumeration, Shape::single, offsetof(match3_v1_seat_result, verdict), 0, 200, nullptr, &enums::verdict},
    {2, "score", Kind::uint32, Shape::single, offsetof(match3_v1_seat_result, score), 0, 200, nullptr, nullptr},
    {3, "moves", Kind::uint32, Shape::single, offsetof(match3_v1_seat_result, moves), 0, 200, nullptr, nullptr},
    {4, "stars", Kind::uint32, Shape::single, offsetof(match3_v1_seat_result, stars), 0, 200, nullptr, nullptr},
    {5, "place", Kind::uint32, Shape::single, offsetof(match3_v1_seat_result, place), 0, 200, nullptr, nullptr},
};
const MessageType types::seat_result{"SeatResult", sizeof(match3_v1_seat_result), match3_v1_seat_result_fields};

const Field match3_v1_ending_fields[] = {
    {1, "reason", Kind::enumeration, Shape::single, offsetof(match3_v1_ending, reason), 0, 200, nullptr, &enums::end_reason},
    {2, "seats", Kind::message, Shape::list, offsetof(match3_v1_ending, seats), offsetof(match3_v1_ending, seats_count), 200, &types::seat_result, nullptr},
};
const MessageType types::ending{"Ending", sizeof(match3_v1_ending), match3_v1_ending_fields};

const Field match3_v1_ban_fields[] = {
    {1, "cause", Kind::enumeration, Shape::single, offsetof(match3_v1_ban, cause), 0, 200, nullptr, &enums::ban_cause},
    {2, "message", Kind::text, Shape::single, offsetof(match3_v1_ban, message), 0, 200, nullptr, nullptr},
    {3, "ends", Kind::time, Shape::single, offsetof(match3_v1_ban, ends), 0, 200, nullptr, nullptr},
};
const MessageType types::ban{"Ban", sizeof(match3_v1_ban), match3_v1_ban_fields};

const Field match3_v1_error_fields[] = {
    {1, "code", Kind::enumeration, Shape::single, offsetof(match3_v1_error, code), 0, 200, nullptr, &enums::error_code},
    {2, "message", Kind::text, Shape::single, offsetof(match3_v1_error, message), 0, 200, nullptr, nullptr},
    {3, "retryAfterSeconds", Kind::uint32, Shape::optional, offsetof(match3_v1_error, retry_after_seconds), offsetof(match3_v1_error, has_retry_after_seconds), 200, nullptr, nullptr},
    {4, "gameId", Kind::text, Shape::optional, offsetof(match3_v1_error, game_id), offsetof(match3_v1_error, has_game_id), 200, nullptr, nullptr},
    {5, "playerId", Kind::text, Shape::optional, offsetof(match3_v1_error, player_id), offsetof(match3_v1_error, has_player_id), 200, nullptr, nullptr},
    {6, "accountMoved", Kind::boolean, Shape::optional, offsetof(match3_v1_error, account_moved), offsetof(match3_v1_error, has_account_moved), 200, nullptr, nullptr},
    {7, "nameProblem", Kind::enumeration, Shape::optional, offsetof(match3_v1_error, name_problem), offsetof(match3_v1_error, has_name_problem), 200, nullptr, &enums::name_problem},
    {8, "starsNeeded", Kind::uint32, Shape::optional, offsetof(match3_v1_error, stars_needed), offsetof(match3_v1_error, has_stars_needed), 200, nullptr, nullptr},
    {14, "ban", Kind::message, Shape::single, offsetof(match3_v1_error, ban), 0, 200, &types::ban, nullptr},
    {15, "keptApart", Kind::boolean, Shape::optional, offsetof(match3_v1_error, kept_apart), offsetof(match3_v1_error, has_kept_apart), 200, nullptr, nullptr},
    {40, "item", Kind::text, Shape::optional, offsetof(match3_v1_error, item), offsetof(match3_v1_error, has_item), 200, nullptr, nullptr},
};
const MessageType types::error{"Error", sizeof(match3_v1_error), match3_v1_error_fields};

const Field match3_v1_inbox_message_fields[] = {
    {1, "id", Kind::text, Shape::single, offsetof(match3_v1_inbox_message, id), 0, 200, nullptr, nullptr},
    {2, "time", Kind::time, Shape::single, offsetof(match3_v1_inbox_message, time), 0, 200, nullptr, nullptr},
    {3, "expires", Kind::time, Shape::single, offsetof(match3_v1_inbox_message, expires), 0, 200, nullptr, nullptr},
    {4, "read", Kind::boolean, Shape::single, offsetof(match3_v1_inbox_message, read), 0, 200, nullptr, nullptr},
    {5, "from", Kind::message, Shape::single, offsetof(match3_v1_inbox_message, from), 0, 200, &types::person, nullptr},
    {40, "grant", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, grant), offsetof(match3_v1_inbox_message, kind), 200, &types::items_granted, nullptr},
    {50, "competitionResult", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, competition_result), offsetof(match3_v1_inbox_message, kind), 200, &types::competition_result, nullptr},
    {60, "friendRequest", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, friend_request), offsetof(match3_v1_inbox_message, kind), 200, &types::friend_request, nullptr},
    {61, "friendAccepted", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, friend_accepted), offsetof(match3_v1_inbox_message, kind), 200, &types::friend_accepted, nullptr},
    {62, "gift", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, gift), offsetof(match3_v1_inbox_message, kind), 200, &types::gift, nullptr},
    {63, "roomInvitation", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, room_invitation), offsetof(match3_v1_inbox_message, kind), 200, &types::room_invitation, nullptr},
    {64, "challengeReceived", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, challenge_received), offsetof(match3_v1_inbox_message, kind), 200, &types::challenge_received, nullptr},
    {65, "challengeResult", Kind::message, Shape::choice, offsetof(match3_v1_inbox_message, challenge_result), offsetof(match3_v1_inbox_message, kind), 200, &types::challenge_result, nullptr},
};
const MessageType types::inbox_message{"InboxMessage", sizeof(match3_v1_inbox_message), match3_v1_inbox_message_fields};

const Field match3_v1_items_granted_items_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_items_granted_items_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_items_granted_items_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::items_granted_items_entry{"", sizeof(match3_v1_items_granted_items_entry), match3_v1_items_granted_items_entry_fields};

const Field match3_v1_items_granted_fields[] = {
    {1, "items", Kind::message, Shape::map, offsetof(match3_v1_items_granted, items), offsetof(match3_v1_items_granted, items_count), 200, &types::items_granted_items_entry, nullptr},
    {2, "refund", Kind::boolean, Shape::single, offsetof(match3_v1_items_granted, refund), 0, 200, nullptr, nullptr},
};
const MessageType types::items_granted{"ItemsGranted", sizeof(match3_v1_items_granted), match3_v1_items_granted_fields};

const MessageType types::friend_request{"FriendRequest", sizeof(match3_v1_friend_request), {}};

const MessageType types::friend_accepted{"FriendAccepted", sizeof(match3_v1_friend_accepted), {}};

const Field match3_v1_gift_items_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_gift_items_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_gift_items_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::gift_items_entry{"", sizeof(match3_v1_gift_items_entry), match3_v1_gift_items_entry_fields};

const Field match3_v1_gift_fields[] = {
    {1, "items", Kind::message, Shape::map, offsetof(match3_v1_gift, items), offsetof(match3_v1_gift, items_count), 200, &types::gift_items_entry, nullptr},
};
const MessageType types::gift{"Gift", sizeof(match3_v1_gift), match3_v1_gift_fields};

const Field match3_v1_room_invitation_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_room_invitation, code), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_room_invitation, mode), 0, 200, nullptr, &enums::mode},
};
const MessageType types::room_invitation{"RoomInvitation", sizeof(match3_v1_room_invitation), match3_v1_room_invitation_fields};

const Field match3_v1_challenge_received_fields[] = {
    {1, "challengeId", Kind::text, Shape::single, offsetof(match3_v1_challenge_received, challenge_id), 0, 200, nullptr, nullptr},
    {2, "score", Kind::uint32, Shape::single, offsetof(match3_v1_challenge_received, score), 0, 200, nullptr, nullptr},
};
const MessageType types::challenge_received{"ChallengeReceived", sizeof(match3_v1_challenge_received), match3_v1_challenge_received_fields};

const Field match3_v1_challenge_result_fields[] = {
    {1, "challengeId", Kind::text, Shape::single, offsetof(match3_v1_challenge_result, challenge_id), 0, 200, nullptr, nullptr},
    {2, "ownScore", Kind::uint32, Shape::single, offsetof(match3_v1_challenge_result, own_score), 0, 200, nullptr, nullptr},
    {3, "theirScore", Kind::uint32, Shape::single, offsetof(match3_v1_challenge_result, their_score), 0, 200, nullptr, nullptr},
};
const MessageType types::challenge_result{"ChallengeResult", sizeof(match3_v1_challenge_result), match3_v1_challenge_result_fields};

const Field match3_v1_inbox_fields[] = {
    {1, "messages", Kind::message, Shape::list, offsetof(match3_v1_inbox, messages), offsetof(match3_v1_inbox, messages_count), 200, &types::inbox_message, nullptr},
    {2, "unread", Kind::uint32, Shape::single, offsetof(match3_v1_inbox, unread), 0, 200, nullptr, nullptr},
};
const MessageType types::inbox{"Inbox", sizeof(match3_v1_inbox), match3_v1_inbox_fields};

const Field match3_v1_mark_read_request_fields[] = {
    {1, "ids", Kind::text, Shape::list, offsetof(match3_v1_mark_read_request, ids), offsetof(match3_v1_mark_read_request, ids_count), 200, nullptr, nullptr},
};
const MessageType types::mark_read_request{"MarkReadRequest", sizeof(match3_v1_mark_read_request), match3_v1_mark_read_request_fields};

const Field match3_v1_amounts_items_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_amounts_items_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_amounts_items_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::amounts_items_entry{"", sizeof(match3_v1_amounts_items_entry), match3_v1_amounts_items_entry_fields};

const Field match3_v1_amounts_fields[] = {
    {1, "items", Kind::message, Shape::map, offsetof(match3_v1_amounts, items), offsetof(match3_v1_amounts, items_count), 200, &types::amounts_items_entry, nullptr},
};
const MessageType types::amounts{"Amounts", sizeof(match3_v1_amounts), match3_v1_amounts_fields};

const Field match3_v1_ledger_entry_items_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_ledger_entry_items_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_ledger_entry_items_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::ledger_entry_items_entry{"", sizeof(match3_v1_ledger_entry_items_entry), match3_v1_ledger_entry_items_entry_fields};

const Field match3_v1_ledger_entry_balances_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_ledger_entry_balances_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_ledger_entry_balances_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::ledger_entry_balances_entry{"", sizeof(match3_v1_ledger_entry_balances_entry), match3_v1_ledger_entry_balances_entry_fields};

const Field match3_v1_ledger_entry_fields[] = {
    {1, "number", Kind::uint32, Shape::single, offsetof(match3_v1_ledger_entry, number), 0, 200, nullptr, nullptr},
    {2, "time", Kind::time, Shape::single, offsetof(match3_v1_ledger_entry, time), 0, 200, nullptr, nullptr},
    {3, "cause", Kind::enumeration, Shape::single, offsetof(match3_v1_ledger_entry, cause), 0, 200, nullptr, &enums::ledger_cause},
    {4, "items", Kind::message, Shape::map, offsetof(match3_v1_ledger_entry, items), offsetof(match3_v1_ledger_entry, items_count), 200, &types::ledger_entry_items_entry, nullptr},
    {5, "balances", Kind::message, Shape::map, offsetof(match3_v1_ledger_entry, balances), offsetof(match3_v1_ledger_entry, balances_count), 200, &types::ledger_entry_balances_entry, nullptr},
    {6, "key", Kind::text, Shape::single, offsetof(match3_v1_ledger_entry, key), 0, 200, nullptr, nullptr},
    {7, "subject", Kind::text, Shape::single, offsetof(match3_v1_ledger_entry, subject), 0, 200, nullptr, nullptr},
    {8, "step", Kind::uint32, Shape::single, offsetof(match3_v1_ledger_entry, step), 0, 200, nullptr, nullptr},
    {9, "by", Kind::text, Shape::single, offsetof(match3_v1_ledger_entry, by), 0, 200, nullptr, nullptr},
    {10, "reason", Kind::text, Shape::single, offsetof(match3_v1_ledger_entry, reason), 0, 200, nullptr, nullptr},
};
const MessageType types::ledger_entry{"LedgerEntry", sizeof(match3_v1_ledger_entry), match3_v1_ledger_entry_fields};

const Field match3_v1_lobby_request_fields[] = {
    {1, "startGame", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, start_game), offsetof(match3_v1_lobby_request, kind), 200, &types::start_game, nullptr},
    {2, "enterQueue", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, enter_queue), offsetof(match3_v1_lobby_request, kind), 200, &types::enter_queue, nullptr},
    {3, "createRoom", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, create_room), offsetof(match3_v1_lobby_request, kind), 200, &types::create_room, nullptr},
    {4, "joinRoom", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, join_room), offsetof(match3_v1_lobby_request, kind), 200, &types::join_room, nullptr},
    {5, "startRoom", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, start_room), offsetof(match3_v1_lobby_request, kind), 200, &types::start_room, nullptr},
    {6, "stopWaiting", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, stop_waiting), offsetof(match3_v1_lobby_request, kind), 200, &types::stop_waiting, nullptr},
    {7, "follow", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, follow), offsetof(match3_v1_lobby_request, kind), 200, &types::follow, nullptr},
    {8, "draw", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, draw), offsetof(match3_v1_lobby_request, kind), 200, &types::draw, nullptr},
    {9, "rematch", Kind::message, Shape::choice, offsetof(match3_v1_lobby_request, rematch), offsetof(match3_v1_lobby_request, kind), 200, &types::rematch, nullptr},
};
const MessageType types::lobby_request{"LobbyRequest", sizeof(match3_v1_lobby_request), match3_v1_lobby_request_fields};

const Field match3_v1_lobby_event_fields[] = {
    {1, "gameAssigned", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, game_assigned), offsetof(match3_v1_lobby_event, kind), 200, &types::game_assigned, nullptr},
    {2, "startRefused", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, start_refused), offsetof(match3_v1_lobby_event, kind), 200, &types::start_refused, nullptr},
    {3, "unsupported", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, unsupported), offsetof(match3_v1_lobby_event, kind), 200, &types::error, nullptr},
    {4, "queued", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, queued), offsetof(match3_v1_lobby_event, kind), 200, &types::queued, nullptr},
    {5, "room", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, room), offsetof(match3_v1_lobby_event, kind), 200, &types::room, nullptr},
    {6, "waitEnded", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, wait_ended), offsetof(match3_v1_lobby_event, kind), 200, &types::wait_ended, nullptr},
    {7, "standings", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, standings), offsetof(match3_v1_lobby_event, kind), 200, &types::standings, nullptr},
    {8, "refused", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, refused), offsetof(match3_v1_lobby_event, kind), 200, &types::error, nullptr},
    {9, "invitation", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, invitation), offsetof(match3_v1_lobby_event, kind), 200, &types::invitation, nullptr},
    {60, "inboxChanged", Kind::message, Shape::choice, offsetof(match3_v1_lobby_event, inbox_changed), offsetof(match3_v1_lobby_event, kind), 200, &types::inbox_changed, nullptr},
};
const MessageType types::lobby_event{"LobbyEvent", sizeof(match3_v1_lobby_event), match3_v1_lobby_event_fields};

const Field match3_v1_start_game_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_start_game, request_key), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_start_game, mode), 0, 200, nullptr, &enums::mode},
    {3, "level", Kind::text, Shape::single, offsetof(match3_v1_start_game, level), 0, 200, nullptr, nullptr},
    {60, "challenge", Kind::text, Shape::single, offsetof(match3_v1_start_game, challenge), 0, 200, nullptr, nullptr},
    {4, "daily", Kind::message, Shape::single, offsetof(match3_v1_start_game, daily), 0, 200, &types::daily_try, nullptr},
    {50, "competition", Kind::text, Shape::single, offsetof(match3_v1_start_game, competition), 0, 200, nullptr, nullptr},
};
const MessageType types::start_game{"StartGame", sizeof(match3_v1_start_game), match3_v1_start_game_fields};

const Field match3_v1_daily_try_fields[] = {
    {1, "day", Kind::text, Shape::single, offsetof(match3_v1_daily_try, day), 0, 200, nullptr, nullptr},
    {2, "ranked", Kind::boolean, Shape::single, offsetof(match3_v1_daily_try, ranked), 0, 200, nullptr, nullptr},
};
const MessageType types::daily_try{"DailyTry", sizeof(match3_v1_daily_try), match3_v1_daily_try_fields};

const Field match3_v1_enter_queue_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_enter_queue, request_key), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_enter_queue, mode), 0, 200, nullptr, &enums::mode},
};
const MessageType types::enter_queue{"EnterQueue", sizeof(match3_v1_enter_queue), match3_v1_enter_queue_fields};

const Field match3_v1_queued_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_queued, request_key), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_queued, mode), 0, 200, nullptr, &enums::mode},
    {3, "window", Kind::uint32, Shape::single, offsetof(match3_v1_queued, window), 0, 200, nullptr, nullptr},
    {4, "botOffered", Kind::boolean, Shape::single, offsetof(match3_v1_queued, bot_offered), 0, 200, nullptr, nullptr},
};
const MessageType types::queued{"Queued", sizeof(match3_v1_queued), match3_v1_queued_fields};

const Field match3_v1_create_room_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_create_room, request_key), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_create_room, mode), 0, 200, nullptr, &enums::mode},
};
const MessageType types::create_room{"CreateRoom", sizeof(match3_v1_create_room), match3_v1_create_room_fields};

const Field match3_v1_join_room_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_join_room, request_key), 0, 200, nullptr, nullptr},
    {2, "code", Kind::text, Shape::single, offsetof(match3_v1_join_room, code), 0, 200, nullptr, nullptr},
};
const MessageType types::join_room{"JoinRoom", sizeof(match3_v1_join_room), match3_v1_join_room_fields};

const MessageType types::start_room{"StartRoom", sizeof(match3_v1_start_room), {}};

const Field match3_v1_room_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_room, request_key), 0, 200, nullptr, nullptr},
    {2, "code", Kind::text, Shape::single, offsetof(match3_v1_room, code), 0, 200, nullptr, nullptr},
    {3, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_room, mode), 0, 200, nullptr, &enums::mode},
    {4, "members", Kind::message, Shape::list, offsetof(match3_v1_room, members), offsetof(match3_v1_room, members_count), 200, &types::person, nullptr},
    {5, "mostMembers", Kind::uint32, Shape::single, offsetof(match3_v1_room, most_members), 0, 200, nullptr, nullptr},
    {6, "expiresInMs", Kind::uint32, Shape::single, offsetof(match3_v1_room, expires_in_ms), 0, 200, nullptr, nullptr},
    {7, "away", Kind::text, Shape::list, offsetof(match3_v1_room, away), offsetof(match3_v1_room, away_count), 200, nullptr, nullptr},
    {8, "hostPassesInMs", Kind::uint32, Shape::single, offsetof(match3_v1_room, host_passes_in_ms), 0, 200, nullptr, nullptr},
};
const MessageType types::room{"Room", sizeof(match3_v1_room), match3_v1_room_fields};

const MessageType types::stop_waiting{"StopWaiting", sizeof(match3_v1_stop_waiting), {}};

const Field match3_v1_wait_ended_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_wait_ended, request_key), 0, 200, nullptr, nullptr},
    {2, "expired", Kind::boolean, Shape::single, offsetof(match3_v1_wait_ended, expired), 0, 200, nullptr, nullptr},
};
const MessageType types::wait_ended{"WaitEnded", sizeof(match3_v1_wait_ended), match3_v1_wait_ended_fields};

const Field match3_v1_follow_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_follow, game_id), 0, 200, nullptr, nullptr},
};
const MessageType types::follow{"Follow", sizeof(match3_v1_follow), match3_v1_follow_fields};

const Field match3_v1_rival_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_rival, person), 0, 200, &types::person, nullptr},
    {2, "rating", Kind::message, Shape::single, offsetof(match3_v1_rival, rating), 0, 200, &types::rating, nullptr},
    {3, "ready", Kind::boolean, Shape::single, offsetof(match3_v1_rival, ready), 0, 200, nullptr, nullptr},
    {4, "connected", Kind::boolean, Shape::single, offsetof(match3_v1_rival, connected), 0, 200, nullptr, nullptr},
    {5, "graceLeftMs", Kind::uint32, Shape::single, offsetof(match3_v1_rival, grace_left_ms), 0, 200, nullptr, nullptr},
    {6, "score", Kind::uint32, Shape::single, offsetof(match3_v1_rival, score), 0, 200, nullptr, nullptr},
    {7, "moves", Kind::uint32, Shape::single, offsetof(match3_v1_rival, moves), 0, 200, nullptr, nullptr},
    {8, "finished", Kind::boolean, Shape::single, offsetof(match3_v1_rival, finished), 0, 200, nullptr, nullptr},
    {9, "forfeited", Kind::boolean, Shape::single, offsetof(match3_v1_rival, forfeited), 0, 200, nullptr, nullptr},
    {10, "offersDraw", Kind::boolean, Shape::single, offsetof(match3_v1_rival, offers_draw), 0, 200, nullptr, nullptr},
    {11, "ratingChange", Kind::sint32, Shape::single, offsetof(match3_v1_rival, rating_change), 0, 200, nullptr, nullptr},
    {12, "wantsRematch", Kind::boolean, Shape::single, offsetof(match3_v1_rival, wants_rematch), 0, 200, nullptr, nullptr},
    {13, "withdrew", Kind::boolean, Shape::single, offsetof(match3_v1_rival, withdrew), 0, 200, nullptr, nullptr},
};
const MessageType types::rival{"Rival", sizeof(match3_v1_rival), match3_v1_rival_fields};

const Field match3_v1_standings_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_standings, game_id), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_standings, mode), 0, 200, nullptr, &enums::mode},
    {3, "seats", Kind::message, Shape::list, offsetof(match3_v1_standings, seats), offsetof(match3_v1_standings, seats_count), 200, &types::rival, nullptr},
    {4, "rated", Kind::boolean, Shape::single, offsetof(match3_v1_standings, rated), 0, 200, nullptr, nullptr},
    {5, "readyLeftMs", Kind::uint32, Shape::single, offsetof(match3_v1_standings, ready_left_ms), 0, 200, nullptr, nullptr},
    {6, "void", Kind::boolean, Shape::single, offsetof(match3_v1_standings, void_), 0, 200, nullptr, nullptr},
    {7, "timeLeftMs", Kind::uint32, Shape::single, offsetof(match3_v1_standings, time_left_ms), 0, 200, nullptr, nullptr},
    {8, "ending", Kind::message, Shape::single, offsetof(match3_v1_standings, ending), 0, 200, &types::ending, nullptr},
    {9, "watchers", Kind::uint32, Shape::single, offsetof(match3_v1_standings, watchers), 0, 200, nullptr, nullptr},
};
const MessageType types::standings{"Standings", sizeof(match3_v1_standings), match3_v1_standings_fields};

const Field match3_v1_draw_fields[] = {
    {1, "wanted", Kind::boolean, Shape::single, offsetof(match3_v1_draw, wanted), 0, 200, nullptr, nullptr},
};
const MessageType types::draw{"Draw", sizeof(match3_v1_draw), match3_v1_draw_fields};

const Field match3_v1_rematch_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_rematch, request_key), 0, 200, nullptr, nullptr},
};
const MessageType types::rematch{"Rematch", sizeof(match3_v1_rematch), match3_v1_rematch_fields};

const Field match3_v1_game_assigned_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_game_assigned, request_key), 0, 200, nullptr, nullptr},
    {2, "gameId", Kind::text, Shape::single, offsetof(match3_v1_game_assigned, game_id), 0, 200, nullptr, nullptr},
    {3, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_game_assigned, mode), 0, 200, nullptr, &enums::mode},
    {4, "readyWithinMs", Kind::uint32, Shape::single, offsetof(match3_v1_game_assigned, ready_within_ms), 0, 200, nullptr, nullptr},
};
const MessageType types::game_assigned{"GameAssigned", sizeof(match3_v1_game_assigned), match3_v1_game_assigned_fields};

const Field match3_v1_invitation_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_invitation, game_id), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_invitation, mode), 0, 200, nullptr, &enums::mode},
    {3, "people", Kind::message, Shape::list, offsetof(match3_v1_invitation, people), offsetof(match3_v1_invitation, people_count), 200, &types::person, nullptr},
    {4, "rated", Kind::boolean, Shape::single, offsetof(match3_v1_invitation, rated), 0, 200, nullptr, nullptr},
    {5, "readyWithinMs", Kind::uint32, Shape::single, offsetof(match3_v1_invitation, ready_within_ms), 0, 200, nullptr, nullptr},
};
const MessageType types::invitation{"Invitation", sizeof(match3_v1_invitation), match3_v1_invitation_fields};

const MessageType types::inbox_changed{"InboxChanged", sizeof(match3_v1_inbox_changed), {}};

const Field match3_v1_start_refused_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_start_refused, request_key), 0, 200, nullptr, nullptr},
    {2, "error", Kind::message, Shape::single, offsetof(match3_v1_start_refused, error), 0, 200, &types::error, nullptr},
};
const MessageType types::start_refused{"StartRefused", sizeof(match3_v1_start_refused), match3_v1_start_refused_fields};

const Field match3_v1_report_request_fields[] = {
    {1, "playerId", Kind::text, Shape::single, offsetof(match3_v1_report_request, player_id), 0, 200, nullptr, nullptr},
    {2, "kind", Kind::enumeration, Shape::single, offsetof(match3_v1_report_request, kind), 0, 200, nullptr, &enums::report_kind},
    {3, "gameId", Kind::text, Shape::single, offsetof(match3_v1_report_request, game_id), 0, 200, nullptr, nullptr},
    {4, "leaderboard", Kind::text, Shape::single, offsetof(match3_v1_report_request, leaderboard), 0, 200, nullptr, nullptr},
};
const MessageType types::report_request{"ReportRequest", sizeof(match3_v1_report_request), match3_v1_report_request_fields};

const Field match3_v1_report_fields[] = {
    {1, "playerId", Kind::text, Shape::single, offsetof(match3_v1_report, player_id), 0, 200, nullptr, nullptr},
    {2, "kind", Kind::enumeration, Shape::single, offsetof(match3_v1_report, kind), 0, 200, nullptr, &enums::report_kind},
    {3, "time", Kind::time, Shape::single, offsetof(match3_v1_report, time), 0, 200, nullptr, nullptr},
    {4, "gameId", Kind::text, Shape::single, offsetof(match3_v1_report, game_id), 0, 200, nullptr, nullptr},
    {5, "leaderboard", Kind::text, Shape::single, offsetof(match3_v1_report, leaderboard), 0, 200, nullptr, nullptr},
    {6, "name", Kind::text, Shape::single, offsetof(match3_v1_report, name), 0, 200, nullptr, nullptr},
    {7, "reporter", Kind::message, Shape::single, offsetof(match3_v1_report, reporter), 0, 200, &types::person, nullptr},
    {8, "closedBy", Kind::text, Shape::single, offsetof(match3_v1_report, closed_by), 0, 200, nullptr, nullptr},
};
const MessageType types::report{"Report", sizeof(match3_v1_report), match3_v1_report_fields};

const Field match3_v1_blocked_player_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_blocked_player, person), 0, 200, &types::person, nullptr},
    {2, "since", Kind::time, Shape::single, offsetof(match3_v1_blocked_player, since), 0, 200, nullptr, nullptr},
    {3, "inQueues", Kind::boolean, Shape::optional, offsetof(match3_v1_blocked_player, in_queues), offsetof(match3_v1_blocked_player, has_in_queues), 200, nullptr, nullptr},
};
const MessageType types::blocked_player{"BlockedPlayer", sizeof(match3_v1_blocked_player), match3_v1_blocked_player_fields};

const Field match3_v1_list_blocks_response_fields[] = {
    {1, "players", Kind::message, Shape::list, offsetof(match3_v1_list_blocks_response, players), offsetof(match3_v1_list_blocks_response, players_count), 200, &types::blocked_player, nullptr},
    {2, "most", Kind::uint32, Shape::single, offsetof(match3_v1_list_blocks_response, most), 0, 200, nullptr, nullptr},
    {3, "mostInQueues", Kind::uint32, Shape::single, offsetof(match3_v1_list_blocks_response, most_in_queues), 0, 200, nullptr, nullptr},
};
const MessageType types::list_blocks_response{"ListBlocksResponse", sizeof(match3_v1_list_blocks_response), match3_v1_list_blocks_response_fields};

const Field match3_v1_client_message_fields[] = {
    {1, "hello", Kind::message, Shape::choice, offsetof(match3_v1_client_message, hello), offsetof(match3_v1_client_message, kind), 200, &types::hello, nullptr},
    {2, "ping", Kind::message, Shape::choice, offsetof(match3_v1_client_message, ping), offsetof(match3_v1_client_message, kind), 200, &types::ping, nullptr},
    {3, "join", Kind::message, Shape::choice, offsetof(match3_v1_client_message, join), offsetof(match3_v1_client_message, kind), 200, &types::join, nullptr},
    {4, "ready", Kind::message, Shape::choice, offsetof(match3_v1_client_message, ready), offsetof(match3_v1_client_message, kind), 200, &types::ready, nullptr},
    {5, "move", Kind::message, Shape::choice, offsetof(match3_v1_client_message, move), offsetof(match3_v1_client_message, kind), 200, &types::move, nullptr},
    {6, "resign", Kind::message, Shape::choice, offsetof(match3_v1_client_message, resign), offsetof(match3_v1_client_message, kind), 200, &types::resign, nullptr},
    {7, "probe", Kind::message, Shape::choice, offsetof(match3_v1_client_message, probe), offsetof(match3_v1_client_message, kind), 200, &types::probe, nullptr},
    {8, "leave", Kind::message, Shape::choice, offsetof(match3_v1_client_message, leave), offsetof(match3_v1_client_message, kind), 200, &types::leave, nullptr},
    {15, "lobby", Kind::message, Shape::choice, offsetof(match3_v1_client_message, lobby), offsetof(match3_v1_client_message, kind), 200, &types::lobby_request, nullptr},
};
const MessageType types::client_message{"ClientMessage", sizeof(match3_v1_client_message), match3_v1_client_message_fields};

const Field match3_v1_server_message_fields[] = {
    {1, "welcome", Kind::message, Shape::choice, offsetof(match3_v1_server_message, welcome), offsetof(match3_v1_server_message, kind), 200, &types::welcome, nullptr},
    {2, "pong", Kind::message, Shape::choice, offsetof(match3_v1_server_message, pong), offsetof(match3_v1_server_message, kind), 200, &types::pong, nullptr},
    {3, "offer", Kind::message, Shape::choice, offsetof(match3_v1_server_message, offer), offsetof(match3_v1_server_message, kind), 200, &types::offer, nullptr},
    {4, "snapshot", Kind::message, Shape::choice, offsetof(match3_v1_server_message, snapshot), offsetof(match3_v1_server_message, kind), 200, &types::snapshot, nullptr},
    {5, "update", Kind::message, Shape::choice, offsetof(match3_v1_server_message, update), offsetof(match3_v1_server_message, kind), 200, &types::update, nullptr},
    {6, "refusal", Kind::message, Shape::choice, offsetof(match3_v1_server_message, refusal), offsetof(match3_v1_server_message, kind), 200, &types::refusal, nullptr},
    {7, "joinRefused", Kind::message, Shape::choice, offsetof(match3_v1_server_message, join_refused), offsetof(match3_v1_server_message, kind), 200, &types::join_refused, nullptr},
    {8, "error", Kind::message, Shape::choice, offsetof(match3_v1_server_message, error), offsetof(match3_v1_server_message, kind), 200, &types::error, nullptr},
    {9, "probe", Kind::message, Shape::choice, offsetof(match3_v1_server_message, probe), offsetof(match3_v1_server_message, kind), 200, &types::probe, nullptr},
    {15, "lobby", Kind::message, Shape::choice, offsetof(match3_v1_server_message, lobby), offsetof(match3_v1_server_message, kind), 200, &types::lobby_event, nullptr},
};
const MessageType types::server_message{"ServerMessage", sizeof(match3_v1_server_message), match3_v1_server_message_fields};

const Field match3_v1_hello_fields[] = {
    {1, "protocolVersion", Kind::uint32, Shape::single, offsetof(match3_v1_hello, protocol_version), 0, 200, nullptr, nullptr},
    {2, "token", Kind::text, Shape::single, offsetof(match3_v1_hello, token), 0, 200, nullptr, nullptr},
    {3, "capabilities", Kind::enumeration, Shape::list, offsetof(match3_v1_hello, capabilities), offsetof(match3_v1_hello, capabilities_count), 200, nullptr, &enums::capability},
    {4, "clientVersion", Kind::text, Shape::single, offsetof(match3_v1_hello, client_version), 0, 200, nullptr, nullptr},
};
const MessageType types::hello{"Hello", sizeof(match3_v1_hello), match3_v1_hello_fields};

const Field match3_v1_welcome_fields[] = {
    {1, "playerId", Kind::text, Shape::single, offsetof(match3_v1_welcome, player_id), 0, 200, nullptr, nullptr},
    {2, "unfinished", Kind::message, Shape::list, offsetof(match3_v1_welcome, unfinished), offsetof(match3_v1_welcome, unfinished_count), 200, &types::unfinished_game, nullptr},
    {3, "messagesPerSecond", Kind::uint32, Shape::single, offsetof(match3_v1_welcome, messages_per_second), 0, 200, nullptr, nullptr},
    {4, "startsSwitchedOff", Kind::boolean, Shape::single, offsetof(match3_v1_welcome, starts_switched_off), 0, 200, nullptr, nullptr},
    {5, "startableModes", Kind::enumeration, Shape::list, offsetof(match3_v1_welcome, startable_modes), offsetof(match3_v1_welcome, startable_modes_count), 200, nullptr, &enums::mode},
};
const MessageType types::welcome{"Welcome", sizeof(match3_v1_welcome), match3_v1_welcome_fields};

const Field match3_v1_unfinished_game_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_unfinished_game, game_id), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_unfinished_game, mode), 0, 200, nullptr, &enums::mode},
    {3, "level", Kind::text, Shape::single, offsetof(match3_v1_unfinished_game, level), 0, 200, nullptr, nullptr},
    {60, "challenge", Kind::text, Shape::single, offsetof(match3_v1_unfinished_game, challenge), 0, 200, nullptr, nullptr},
    {50, "competition", Kind::text, Shape::single, offsetof(match3_v1_unfinished_game, competition), 0, 200, nullptr, nullptr},
};
const MessageType types::unfinished_game{"UnfinishedGame", sizeof(match3_v1_unfinished_game), match3_v1_unfinished_game_fields};

const MessageType types::ping{"Ping", sizeof(match3_v1_ping), {}};

const MessageType types::pong{"Pong", sizeof(match3_v1_pong), {}};

const Field match3_v1_probe_fields[] = {
    {1, "id", Kind::fixed32, Shape::single, offsetof(match3_v1_probe, id), 0, 200, nullptr, nullptr},
};
const MessageType types::probe{"Probe", sizeof(match3_v1_probe), match3_v1_probe_fields};

const MessageType types::leave{"Leave", sizeof(match3_v1_leave), {}};

const Field match3_v1_join_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_join, game_id), 0, 200, nullptr, nullptr},
    {2, "watch", Kind::boolean, Shape::single, offsetof(match3_v1_join, watch), 0, 200, nullptr, nullptr},
    {3, "seat", Kind::uint32, Shape::single, offsetof(match3_v1_join, seat), 0, 200, nullptr, nullptr},
};
const MessageType types::join{"Join", sizeof(match3_v1_join), match3_v1_join_fields};

const Field match3_v1_join_refused_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_join_refused, game_id), 0, 200, nullptr, nullptr},
    {2, "error", Kind::message, Shape::single, offsetof(match3_v1_join_refused, error), 0, 200, &types::error, nullptr},
};
const MessageType types::join_refused{"JoinRefused", sizeof(match3_v1_join_refused), match3_v1_join_refused_fields};

const Field match3_v1_offer_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_offer, game_id), 0, 200, nullptr, nullptr},
    {2, "commitment", Kind::bytes, Shape::single, offsetof(match3_v1_offer, commitment), 0, 200, nullptr, nullptr},
};
const MessageType types::offer{"Offer", sizeof(match3_v1_offer), match3_v1_offer_fields};

const Field match3_v1_ready_fields[] = {
    {1, "nonce", Kind::bytes, Shape::single, offsetof(match3_v1_ready, nonce), 0, 200, nullptr, nullptr},
};
const MessageType types::ready{"Ready", sizeof(match3_v1_ready), match3_v1_ready_fields};

const Field match3_v1_cell_pair_fields[] = {
    {1, "fromX", Kind::int32, Shape::single, offsetof(match3_v1_cell_pair, from_x), 0, 200, nullptr, nullptr},
    {2, "fromY", Kind::int32, Shape::single, offsetof(match3_v1_cell_pair, from_y), 0, 200, nullptr, nullptr},
    {3, "toX", Kind::int32, Shape::single, offsetof(match3_v1_cell_pair, to_x), 0, 200, nullptr, nullptr},
    {4, "toY", Kind::int32, Shape::single, offsetof(match3_v1_cell_pair, to_y), 0, 200, nullptr, nullptr},
};
const MessageType types::cell_pair{"CellPair", sizeof(match3_v1_cell_pair), match3_v1_cell_pair_fields};

const Field match3_v1_boost_fields[] = {
    {1, "booster", Kind::enumeration, Shape::single, offsetof(match3_v1_boost, booster), 0, 200, nullptr, &enums::booster},
    {2, "cells", Kind::message, Shape::single, offsetof(match3_v1_boost, cells), 0, 200, &types::cell_pair, nullptr},
};
const MessageType types::boost{"Boost", sizeof(match3_v1_boost), match3_v1_boost_fields};

const Field match3_v1_move_fields[] = {
    {1, "onNumber", Kind::uint32, Shape::single, offsetof(match3_v1_move, on_number), 0, 200, nullptr, nullptr},
    {2, "swap", Kind::message, Shape::choice, offsetof(match3_v1_move, swap), offsetof(match3_v1_move, kind), 200, &types::cell_pair, nullptr},
    {3, "boost", Kind::message, Shape::choice, offsetof(match3_v1_move, boost), offsetof(match3_v1_move, kind), 200, &types::boost, nullptr},
};
const MessageType types::move{"Move", sizeof(match3_v1_move), match3_v1_move_fields};

const Field match3_v1_resign_fields[] = {
    {1, "continueNumber", Kind::uint32, Shape::single, offsetof(match3_v1_resign, continue_number), 0, 200, nullptr, nullptr},
};
const MessageType types::resign{"Resign", sizeof(match3_v1_resign), match3_v1_resign_fields};

const Field match3_v1_refusal_fields[] = {
    {1, "reason", Kind::enumeration, Shape::single, offsetof(match3_v1_refusal, reason), 0, 200, nullptr, &enums::refusal_reason},
    {2, "number", Kind::uint32, Shape::single, offsetof(match3_v1_refusal, number), 0, 200, nullptr, nullptr},
};
const MessageType types::refusal{"Refusal", sizeof(match3_v1_refusal), match3_v1_refusal_fields};

const Field match3_v1_shot_fields[] = {
    {1, "at", Kind::uint32, Shape::single, offsetof(match3_v1_shot, at), 0, 200, nullptr, nullptr},
    {2, "area", Kind::message, Shape::choice, offsetof(match3_v1_shot, area), offsetof(match3_v1_shot, kind), 200, &types::area, nullptr},
    {3, "color", Kind::enumeration, Shape::choice, offsetof(match3_v1_shot, color), offsetof(match3_v1_shot, kind), 200, nullptr, &enums::color},
    {4, "landsOn", Kind::uint32, Shape::choice, offsetof(match3_v1_shot, lands_on), offsetof(match3_v1_shot, kind), 200, nullptr, nullptr},
};
const MessageType types::shot{"Shot", sizeof(match3_v1_shot), match3_v1_shot_fields};

const Field match3_v1_wave_fields[] = {
    {1, "cleared", Kind::uint32, Shape::list, offsetof(match3_v1_wave, cleared), offsetof(match3_v1_wave, cleared_count), 200, nullptr, nullptr},
    {2, "changed", Kind::uint32, Shape::list, offsetof(match3_v1_wave, changed), offsetof(match3_v1_wave, changed_count), 200, nullptr, nullptr},
    {3, "made", Kind::uint32, Shape::list, offsetof(match3_v1_wave, made), offsetof(match3_v1_wave, made_count), 200, nullptr, nullptr},
    {4, "moved", Kind::uint32, Shape::list, offsetof(match3_v1_wave, moved), offsetof(match3_v1_wave, moved_count), 200, nullptr, nullptr},
    {5, "entered", Kind::uint32, Shape::list, offsetof(match3_v1_wave, entered), offsetof(match3_v1_wave, entered_count), 200, nullptr, nullptr},
    {6, "points", Kind::uint32, Shape::single, offsetof(match3_v1_wave, points), 0, 200, nullptr, nullptr},
    {7, "shots", Kind::message, Shape::list, offsetof(match3_v1_wave, shots), offsetof(match3_v1_wave, shots_count), 200, &types::shot, nullptr},
    {8, "slides", Kind::uint32, Shape::list, offsetof(match3_v1_wave, slides), offsetof(match3_v1_wave, slides_count), 200, nullptr, nullptr},
    {9, "collected", Kind::uint32, Shape::list, offsetof(match3_v1_wave, collected), offsetof(match3_v1_wave, collected_count), 200, nullptr, nullptr},
    {10, "sources", Kind::uint32, Shape::list, offsetof(match3_v1_wave, sources), offsetof(match3_v1_wave, sources_count), 200, nullptr, nullptr},
    {11, "emitted", Kind::uint32, Shape::list, offsetof(match3_v1_wave, emitted), offsetof(match3_v1_wave, emitted_count), 200, nullptr, nullptr},
    {12, "found", Kind::uint32, Shape::list, offsetof(match3_v1_wave, found), offsetof(match3_v1_wave, found_count), 200, nullptr, nullptr},
};
const MessageType types::wave{"Wave", sizeof(match3_v1_wave), match3_v1_wave_fields};

const Field match3_v1_continue_offer_fields[] = {
    {1, "number", Kind::uint32, Shape::single, offsetof(match3_v1_continue_offer, number), 0, 200, nullptr, nullptr},
    {2, "timeLeftMs", Kind::uint32, Shape::single, offsetof(match3_v1_continue_offer, time_left_ms), 0, 200, nullptr, nullptr},
    {3, "boosterOnly", Kind::boolean, Shape::single, offsetof(match3_v1_continue_offer, booster_only), 0, 200, nullptr, nullptr},
};
const MessageType types::continue_offer{"ContinueOffer", sizeof(match3_v1_continue_offer), match3_v1_continue_offer_fields};

const Field match3_v1_turn_fields[] = {
    {1, "seat", Kind::uint32, Shape::single, offsetof(match3_v1_turn, seat), 0, 200, nullptr, nullptr},
    {2, "round", Kind::uint32, Shape::single, offsetof(match3_v1_turn, round), 0, 200, nullptr, nullptr},
    {3, "movesLeft", Kind::uint32, Shape::single, offsetof(match3_v1_turn, moves_left), 0, 200, nullptr, nullptr},
    {4, "extraMoveEarned", Kind::boolean, Shape::single, offsetof(match3_v1_turn, extra_move_earned), 0, 200, nullptr, nullptr},
    {5, "scores", Kind::uint32, Shape::list, offsetof(match3_v1_turn, scores), offsetof(match3_v1_turn, scores_count), 200, nullptr, nullptr},
};
const MessageType types::turn{"Turn", sizeof(match3_v1_turn), match3_v1_turn_fields};

const Field match3_v1_state_fields[] = {
    {1, "number", Kind::uint32, Shape::single, offsetof(match3_v1_state, number), 0, 200, nullptr, nullptr},
    {2, "checksum", Kind::fixed32, Shape::single, offsetof(match3_v1_state, checksum), 0, 200, nullptr, nullptr},
    {3, "score", Kind::uint32, Shape::single, offsetof(match3_v1_state, score), 0, 200, nullptr, nullptr},
    {4, "moves", Kind::uint32, Shape::single, offsetof(match3_v1_state, moves), 0, 200, nullptr, nullptr},
    {5, "timeLeftMs", Kind::uint32, Shape::single, offsetof(match3_v1_state, time_left_ms), 0, 200, nullptr, nullptr},
    {6, "hint", Kind::message, Shape::single, offsetof(match3_v1_state, hint), 0, 200, &types::cell_pair, nullptr},
    {7, "ending", Kind::message, Shape::single, offsetof(match3_v1_state, ending), 0, 200, &types::ending, nullptr},
    {8, "secret", Kind::bytes, Shape::single, offsetof(match3_v1_state, secret), 0, 200, nullptr, nullptr},
    {9, "movesLeft", Kind::uint32, Shape::single, offsetof(match3_v1_state, moves_left), 0, 200, nullptr, nullptr},
    {10, "targetsLeft", Kind::uint32, Shape::list, offsetof(match3_v1_state, targets_left), offsetof(match3_v1_state, targets_left_count), 200, nullptr, nullptr},
    {11, "boosters", Kind::message, Shape::single, offsetof(match3_v1_state, boosters), 0, 200, &types::boosters, nullptr},
    {12, "continueOffer", Kind::message, Shape::single, offsetof(match3_v1_state, continue_offer), 0, 200, &types::continue_offer, nullptr},
    {13, "turn", Kind::message, Shape::single, offsetof(match3_v1_state, turn), 0, 200, &types::turn, nullptr},
    {14, "finished", Kind::boolean, Shape::single, offsetof(match3_v1_state, finished), 0, 200, nullptr, nullptr},
};
const MessageType types::state{"State", sizeof(match3_v1_state), match3_v1_state_fields};

const Field match3_v1_update_fields[] = {
    {1, "swap", Kind::message, Shape::single, offsetof(match3_v1_update, swap), 0, 200, &types::cell_pair, nullptr},
    {2, "waves", Kind::message, Shape::list, offsetof(match3_v1_update, waves), offsetof(match3_v1_update, waves_count), 200, &types::wave, nullptr},
    {3, "shuffle", Kind::message, Shape::single, offsetof(match3_v1_update, shuffle), 0, 200, &types::wave, nullptr},
    {4, "state", Kind::message, Shape::single, offsetof(match3_v1_update, state), 0, 200, &types::state, nullptr},
    {5, "aftermath", Kind::message, Shape::single, offsetof(match3_v1_update, aftermath), 0, 200, &types::wave, nullptr},
    {6, "boost", Kind::message, Shape::single, offsetof(match3_v1_update, boost), 0, 200, &types::boost, nullptr},
    {7, "bonus", Kind::uint32, Shape::single, offsetof(match3_v1_update, bonus), 0, 200, nullptr, nullptr},
    {8, "seat", Kind::uint32, Shape::single, offsetof(match3_v1_update, seat), 0, 200, nullptr, nullptr},
    {9, "finale", Kind::message, Shape::list, offsetof(match3_v1_update, finale), offsetof(match3_v1_update, finale_count), 200, &types::wave, nullptr},
};
const MessageType types::update{"Update", sizeof(match3_v1_update), match3_v1_update_fields};

const Field match3_v1_touch_fields[] = {
    {1, "swipeDistance", Kind::float32, Shape::single, offsetof(match3_v1_touch, swipe_distance), 0, 200, nullptr, nullptr},
    {2, "swipeDiagonal", Kind::float32, Shape::single, offsetof(match3_v1_touch, swipe_diagonal), 0, 200, nullptr, nullptr},
    {3, "swipeStraight", Kind::float32, Shape::single, offsetof(match3_v1_touch, swipe_straight), 0, 200, nullptr, nullptr},
    {4, "tapReach", Kind::float32, Shape::single, offsetof(match3_v1_touch, tap_reach), 0, 200, nullptr, nullptr},
};
const MessageType types::touch{"Touch", sizeof(match3_v1_touch), match3_v1_touch_fields};

const Field match3_v1_look_fields[] = {
    {1, "title", Kind::text, Shape::single, offsetof(match3_v1_look, title), 0, 200, nullptr, nullptr},
    {2, "theme", Kind::text, Shape::single, offsetof(match3_v1_look, theme), 0, 200, nullptr, nullptr},
    {3, "tile", Kind::text, Shape::single, offsetof(match3_v1_look, tile), 0, 200, nullptr, nullptr},
    {4, "touch", Kind::message, Shape::single, offsetof(match3_v1_look, touch), 0, 200, &types::touch, nullptr},
    {5, "tip", Kind::text, Shape::single, offsetof(match3_v1_look, tip), 0, 200, nullptr, nullptr},
};
const MessageType types::look{"Look", sizeof(match3_v1_look), match3_v1_look_fields};

const Field match3_v1_snapshot_fields[] = {
    {1, "gameId", Kind::text, Shape::single, offsetof(match3_v1_snapshot, game_id), 0, 200, nullptr, nullptr},
    {2, "mode", Kind::enumeration, Shape::single, offsetof(match3_v1_snapshot, mode), 0, 200, nullptr, &enums::mode},
    {3, "seat", Kind::uint32, Shape::single, offsetof(match3_v1_snapshot, seat), 0, 200, nullptr, nullptr},
    {4, "level", Kind::text, Shape::single, offsetof(match3_v1_snapshot, level), 0, 200, nullptr, nullptr},
    {5, "levelHash", Kind::bytes, Shape::single, offsetof(match3_v1_snapshot, level_hash), 0, 200, nullptr, nullptr},
    {6, "rulesVersion", Kind::uint32, Shape::single, offsetof(match3_v1_snapshot, rules_version), 0, 200, nullptr, nullptr},
    {7, "commitment", Kind::bytes, Shape::single, offsetof(match3_v1_snapshot, commitment), 0, 200, nullptr, nullptr},
    {8, "look", Kind::message, Shape::single, offsetof(match3_v1_snapshot, look), 0, 200, &types::look, nullptr},
    {9, "goal", Kind::message, Shape::single, offsetof(match3_v1_snapshot, goal), 0, 200, &types::goal, nullptr},
    {10, "allowance", Kind::message, Shape::single, offsetof(match3_v1_snapshot, allowance), 0, 200, &types::allowance, nullptr},
    {11, "profiles", Kind::message, Shape::list, offsetof(match3_v1_snapshot, profiles), offsetof(match3_v1_snapshot, profiles_count), 200, &types::profile, nullptr},
    {12, "width", Kind::uint32, Shape::single, offsetof(match3_v1_snapshot, width), 0, 200, nullptr, nullptr},
    {13, "height", Kind::uint32, Shape::single, offsetof(match3_v1_snapshot, height), 0, 200, nullptr, nullptr},
    {14, "cells", Kind::uint32, Shape::list, offsetof(match3_v1_snapshot, cells), offsetof(match3_v1_snapshot, cells_count), 200, nullptr, nullptr},
    {15, "state", Kind::message, Shape::single, offsetof(match3_v1_snapshot, state), 0, 200, &types::state, nullptr},
    {16, "watching", Kind::boolean, Shape::single, offsetof(match3_v1_snapshot, watching), 0, 200, nullptr, nullptr},
    {17, "turns", Kind::message, Shape::single, offsetof(match3_v1_snapshot, turns), 0, 200, &types::turns, nullptr},
    {18, "terrain", Kind::message, Shape::single, offsetof(match3_v1_snapshot, terrain), 0, 200, &types::terrain, nullptr},
    {19, "finale", Kind::boolean, Shape::single, offsetof(match3_v1_snapshot, finale), 0, 200, nullptr, nullptr},
};
const MessageType types::snapshot{"Snapshot", sizeof(match3_v1_snapshot), match3_v1_snapshot_fields};

const Field match3_v1_share_game_response_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_share_game_response, code), 0, 200, nullptr, nullptr},
};
const MessageType types::share_game_response{"ShareGameResponse", sizeof(match3_v1_share_game_response), match3_v1_share_game_response_fields};

const Field match3_v1_shared_game_fields[] = {
    {1, "replay", Kind::bytes, Shape::single, offsetof(match3_v1_shared_game, replay), 0, 200, nullptr, nullptr},
    {2, "people", Kind::message, Shape::list, offsetof(match3_v1_shared_game, people), offsetof(match3_v1_shared_game, people_count), 200, &types::person, nullptr},
    {3, "look", Kind::message, Shape::single, offsetof(match3_v1_shared_game, look), 0, 200, &types::look, nullptr},
};
const MessageType types::shared_game{"SharedGame", sizeof(match3_v1_shared_game), match3_v1_shared_game_fields};

const Field match3_v1_sign_in_request_fields[] = {
    {1, "idToken", Kind::text, Shape::single, offsetof(match3_v1_sign_in_request, id_token), 0, 200, nullptr, nullptr},
    {2, "keep", Kind::enumeration, Shape::single, offsetof(match3_v1_sign_in_request, keep), 0, 200, nullptr, &enums::keep},
    {3, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_sign_in_request, request_key), 0, 200, nullptr, nullptr},
};
const MessageType types::sign_in_request{"SignInRequest", sizeof(match3_v1_sign_in_request), match3_v1_sign_in_request_fields};

const Field match3_v1_sign_in_response_fields[] = {
    {1, "playerId", Kind::text, Shape::single, offsetof(match3_v1_sign_in_response, player_id), 0, 200, nullptr, nullptr},
    {2, "token", Kind::text, Shape::single, offsetof(match3_v1_sign_in_response, token), 0, 200, nullptr, nullptr},
    {3, "otherToken", Kind::text, Shape::single, offsetof(match3_v1_sign_in_response, other_token), 0, 200, nullptr, nullptr},
};
const MessageType types::sign_in_response{"SignInResponse", sizeof(match3_v1_sign_in_response), match3_v1_sign_in_response_fields};

const Field match3_v1_account_summary_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_account_summary, person), 0, 200, &types::person, nullptr},
    {2, "created", Kind::time, Shape::single, offsetof(match3_v1_account_summary, created), 0, 200, nullptr, nullptr},
    {3, "levelsWon", Kind::uint32, Shape::single, offsetof(match3_v1_account_summary, levels_won), 0, 200, nullptr, nullptr},
    {4, "stars", Kind::uint32, Shape::single, offsetof(match3_v1_account_summary, stars), 0, 200, nullptr, nullptr},
    {5, "lastPlayed", Kind::time, Shape::single, offsetof(match3_v1_account_summary, last_played), 0, 200, nullptr, nullptr},
    {6, "blank", Kind::boolean, Shape::single, offsetof(match3_v1_account_summary, blank), 0, 200, nullptr, nullptr},
};
const MessageType types::account_summary{"AccountSummary", sizeof(match3_v1_account_summary), match3_v1_account_summary_fields};

const Field match3_v1_account_choice_fields[] = {
    {1, "error", Kind::message, Shape::single, offsetof(match3_v1_account_choice, error), 0, 200, &types::error, nullptr},
    {2, "current", Kind::message, Shape::single, offsetof(match3_v1_account_choice, current), 0, 200, &types::account_summary, nullptr},
    {3, "other", Kind::message, Shape::single, offsetof(match3_v1_account_choice, other), 0, 200, &types::account_summary, nullptr},
};
const MessageType types::account_choice{"AccountChoice", sizeof(match3_v1_account_choice), match3_v1_account_choice_fields};

const Field match3_v1_sign_in_provider_fields[] = {
    {1, "name", Kind::text, Shape::single, offsetof(match3_v1_sign_in_provider, name), 0, 200, nullptr, nullptr},
    {2, "label", Kind::text, Shape::single, offsetof(match3_v1_sign_in_provider, label), 0, 200, nullptr, nullptr},
};
const MessageType types::sign_in_provider{"SignInProvider", sizeof(match3_v1_sign_in_provider), match3_v1_sign_in_provider_fields};

const Field match3_v1_list_sign_in_providers_response_fields[] = {
    {1, "providers", Kind::message, Shape::list, offsetof(match3_v1_list_sign_in_providers_response, providers), offsetof(match3_v1_list_sign_in_providers_response, providers_count), 200, &types::sign_in_provider, nullptr},
};
const MessageType types::list_sign_in_providers_response{"ListSignInProvidersResponse", sizeof(match3_v1_list_sign_in_providers_response), match3_v1_list_sign_in_providers_response_fields};

const Field match3_v1_begin_sign_in_request_fields[] = {
    {1, "provider", Kind::text, Shape::single, offsetof(match3_v1_begin_sign_in_request, provider), 0, 200, nullptr, nullptr},
    {2, "browserKey", Kind::text, Shape::single, offsetof(match3_v1_begin_sign_in_request, browser_key), 0, 200, nullptr, nullptr},
    {3, "server", Kind::text, Shape::single, offsetof(match3_v1_begin_sign_in_request, server), 0, 200, nullptr, nullptr},
    {4, "page", Kind::text, Shape::single, offsetof(match3_v1_begin_sign_in_request, page), 0, 200, nullptr, nullptr},
    {5, "popup", Kind::boolean, Shape::single, offsetof(match3_v1_begin_sign_in_request, popup), 0, 200, nullptr, nullptr},
};
const MessageType types::begin_sign_in_request{"BeginSignInRequest", sizeof(match3_v1_begin_sign_in_request), match3_v1_begin_sign_in_request_fields};

const Field match3_v1_begin_sign_in_response_fields[] = {
    {1, "url", Kind::text, Shape::single, offsetof(match3_v1_begin_sign_in_response, url), 0, 200, nullptr, nullptr},
};
const MessageType types::begin_sign_in_response{"BeginSignInResponse", sizeof(match3_v1_begin_sign_in_response), match3_v1_begin_sign_in_response_fields};

const Field match3_v1_finish_sign_in_request_fields[] = {
    {1, "state", Kind::text, Shape::single, offsetof(match3_v1_finish_sign_in_request, state), 0, 200, nullptr, nullptr},
    {2, "code", Kind::text, Shape::single, offsetof(match3_v1_finish_sign_in_request, code), 0, 200, nullptr, nullptr},
    {3, "browserKey", Kind::text, Shape::single, offsetof(match3_v1_finish_sign_in_request, browser_key), 0, 200, nullptr, nullptr},
};
const MessageType types::finish_sign_in_request{"FinishSignInRequest", sizeof(match3_v1_finish_sign_in_request), match3_v1_finish_sign_in_request_fields};

const Field match3_v1_finish_sign_in_response_fields[] = {
    {1, "idToken", Kind::text, Shape::single, offsetof(match3_v1_finish_sign_in_response, id_token), 0, 200, nullptr, nullptr},
};
const MessageType types::finish_sign_in_response{"FinishSignInResponse", sizeof(match3_v1_finish_sign_in_response), match3_v1_finish_sign_in_response_fields};

const Field match3_v1_create_recovery_code_response_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_create_recovery_code_response, code), 0, 200, nullptr, nullptr},
};
const MessageType types::create_recovery_code_response{"CreateRecoveryCodeResponse", sizeof(match3_v1_create_recovery_code_response), match3_v1_create_recovery_code_response_fields};

const Field match3_v1_recover_request_fields[] = {
    {1, "code", Kind::text, Shape::single, offsetof(match3_v1_recover_request, code), 0, 200, nullptr, nullptr},
    {2, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_recover_request, request_key), 0, 200, nullptr, nullptr},
};
const MessageType types::recover_request{"RecoverRequest", sizeof(match3_v1_recover_request), match3_v1_recover_request_fields};

const Field match3_v1_friend_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_friend, person), 0, 200, &types::person, nullptr},
    {2, "state", Kind::enumeration, Shape::single, offsetof(match3_v1_friend, state), 0, 200, nullptr, &enums::friend_state},
    {3, "since", Kind::time, Shape::single, offsetof(match3_v1_friend, since), 0, 200, nullptr, nullptr},
    {4, "online", Kind::boolean, Shape::single, offsetof(match3_v1_friend, online), 0, 200, nullptr, nullptr},
    {5, "levelNumber", Kind::uint32, Shape::single, offsetof(match3_v1_friend, level_number), 0, 200, nullptr, nullptr},
    {6, "stars", Kind::uint32, Shape::single, offsetof(match3_v1_friend, stars), 0, 200, nullptr, nullptr},
    {7, "giftSent", Kind::boolean, Shape::single, offsetof(match3_v1_friend, gift_sent), 0, 200, nullptr, nullptr},
};
const MessageType types::friend_{"Friend", sizeof(match3_v1_friend), match3_v1_friend_fields};

const Field match3_v1_climb_step_fields[] = {
    {1, "timeLeftMs", Kind::uint32, Shape::single, offsetof(match3_v1_climb_step, time_left_ms), 0, 200, nullptr, nullptr},
    {2, "score", Kind::uint32, Shape::single, offsetof(match3_v1_climb_step, score), 0, 200, nullptr, nullptr},
};
const MessageType types::climb_step{"ClimbStep", sizeof(match3_v1_climb_step), match3_v1_climb_step_fields};

const Field match3_v1_challenge_try_fields[] = {
    {1, "person", Kind::message, Shape::single, offsetof(match3_v1_challenge_try, person), 0, 200, &types::person, nullptr},
    {2, "gameId", Kind::text, Shape::single, offsetof(match3_v1_challenge_try, game_id), 0, 200, nullptr, nullptr},
    {3, "ended", Kind::time, Shape::single, offsetof(match3_v1_challenge_try, ended), 0, 200, nullptr, nullptr},
    {4, "score", Kind::uint32, Shape::single, offsetof(match3_v1_challenge_try, score), 0, 200, nullptr, nullptr},
    {5, "voided", Kind::boolean, Shape::single, offsetof(match3_v1_challenge_try, voided), 0, 200, nullptr, nullptr},
};
const MessageType types::challenge_try{"ChallengeTry", sizeof(match3_v1_challenge_try), match3_v1_challenge_try_fields};

const Field match3_v1_challenge_fields[] = {
    {1, "challengeId", Kind::text, Shape::single, offsetof(match3_v1_challenge, challenge_id), 0, 200, nullptr, nullptr},
    {2, "state", Kind::enumeration, Shape::single, offsetof(match3_v1_challenge, state), 0, 200, nullptr, &enums::challenge_state},
    {3, "sender", Kind::message, Shape::single, offsetof(match3_v1_challenge, sender), 0, 200, &types::person, nullptr},
    {4, "recorded", Kind::boolean, Shape::single, offsetof(match3_v1_challenge, recorded), 0, 200, nullptr, nullptr},
    {5, "rating", Kind::int32, Shape::single, offsetof(match3_v1_challenge, rating), 0, 200, nullptr, nullptr},
    {6, "level", Kind::text, Shape::single, offsetof(match3_v1_challenge, level), 0, 200, nullptr, nullptr},
    {7, "seconds", Kind::uint32, Shape::single, offsetof(match3_v1_challenge, seconds), 0, 200, nullptr, nullptr},
    {8, "score", Kind::uint32, Shape::single, offsetof(match3_v1_challenge, score), 0, 200, nullptr, nullptr},
    {9, "climb", Kind::message, Shape::list, offsetof(match3_v1_challenge, climb), offsetof(match3_v1_challenge, climb_count), 200, &types::climb_step, nullptr},
    {10, "created", Kind::time, Shape::single, offsetof(match3_v1_challenge, created), 0, 200, nullptr, nullptr},
    {11, "expires", Kind::time, Shape::single, offsetof(match3_v1_challenge, expires), 0, 200, nullptr, nullptr},
    {12, "tries", Kind::message, Shape::list, offsetof(match3_v1_challenge, tries), offsetof(match3_v1_challenge, tries_count), 200, &types::challenge_try, nullptr},
    {13, "voided", Kind::boolean, Shape::single, offsetof(match3_v1_challenge, voided), 0, 200, nullptr, nullptr},
};
const MessageType types::challenge{"Challenge", sizeof(match3_v1_challenge), match3_v1_challenge_fields};

const Field match3_v1_social_data_fields[] = {
    {1, "friendCode", Kind::text, Shape::single, offsetof(match3_v1_social_data, friend_code), 0, 200, nullptr, nullptr},
    {2, "friends", Kind::message, Shape::list, offsetof(match3_v1_social_data, friends), offsetof(match3_v1_social_data, friends_count), 200, &types::friend_, nullptr},
    {3, "challenges", Kind::message, Shape::list, offsetof(match3_v1_social_data, challenges), offsetof(match3_v1_social_data, challenges_count), 200, &types::challenge, nullptr},
    {4, "inbox", Kind::message, Shape::list, offsetof(match3_v1_social_data, inbox), offsetof(match3_v1_social_data, inbox_count), 200, &types::inbox_message, nullptr},
};
const MessageType types::social_data{"SocialData", sizeof(match3_v1_social_data), match3_v1_social_data_fields};

const Field match3_v1_item_refill_fields[] = {
    {1, "item", Kind::text, Shape::single, offsetof(match3_v1_item_refill, item), 0, 200, nullptr, nullptr},
    {2, "next", Kind::time, Shape::single, offsetof(match3_v1_item_refill, next), 0, 200, nullptr, nullptr},
    {3, "full", Kind::time, Shape::single, offsetof(match3_v1_item_refill, full), 0, 200, nullptr, nullptr},
};
const MessageType types::item_refill{"ItemRefill", sizeof(match3_v1_item_refill), match3_v1_item_refill_fields};

const Field match3_v1_spell_fields[] = {
    {1, "item", Kind::text, Shape::single, offsetof(match3_v1_spell, item), 0, 200, nullptr, nullptr},
    {2, "unlimited", Kind::text, Shape::single, offsetof(match3_v1_spell, unlimited), 0, 200, nullptr, nullptr},
    {3, "ends", Kind::time, Shape::single, offsetof(match3_v1_spell, ends), 0, 200, nullptr, nullptr},
};
const MessageType types::spell{"Spell", sizeof(match3_v1_spell), match3_v1_spell_fields};

const Field match3_v1_daily_streak_fields[] = {
    {1, "days", Kind::uint32, Shape::single, offsetof(match3_v1_daily_streak, days), 0, 200, nullptr, nullptr},
    {2, "collectedToday", Kind::boolean, Shape::single, offsetof(match3_v1_daily_streak, collected_today), 0, 200, nullptr, nullptr},
    {3, "nextDay", Kind::time, Shape::single, offsetof(match3_v1_daily_streak, next_day), 0, 200, nullptr, nullptr},
};
const MessageType types::daily_streak{"DailyStreak", sizeof(match3_v1_daily_streak), match3_v1_daily_streak_fields};

const Field match3_v1_wallet_items_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_wallet_items_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_wallet_items_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::wallet_items_entry{"", sizeof(match3_v1_wallet_items_entry), match3_v1_wallet_items_entry_fields};

const Field match3_v1_wallet_fields[] = {
    {1, "items", Kind::message, Shape::map, offsetof(match3_v1_wallet, items), offsetof(match3_v1_wallet, items_count), 200, &types::wallet_items_entry, nullptr},
    {2, "now", Kind::time, Shape::single, offsetof(match3_v1_wallet, now), 0, 200, nullptr, nullptr},
    {3, "refills", Kind::message, Shape::list, offsetof(match3_v1_wallet, refills), offsetof(match3_v1_wallet, refills_count), 200, &types::item_refill, nullptr},
    {4, "spells", Kind::message, Shape::list, offsetof(match3_v1_wallet, spells), offsetof(match3_v1_wallet, spells_count), 200, &types::spell, nullptr},
    {5, "streak", Kind::message, Shape::single, offsetof(match3_v1_wallet, streak), 0, 200, &types::daily_streak, nullptr},
    {6, "lastEntry", Kind::uint32, Shape::single, offsetof(match3_v1_wallet, last_entry), 0, 200, nullptr, nullptr},
    {7, "entry", Kind::message, Shape::single, offsetof(match3_v1_wallet, entry), 0, 200, &types::ledger_entry, nullptr},
};
const MessageType types::wallet{"Wallet", sizeof(match3_v1_wallet), match3_v1_wallet_fields};

const Field match3_v1_shop_item_fields[] = {
    {1, "item", Kind::text, Shape::single, offsetof(match3_v1_shop_item, item), 0, 200, nullptr, nullptr},
    {2, "name", Kind::text, Shape::single, offsetof(match3_v1_shop_item, name), 0, 200, nullptr, nullptr},
    {3, "picture", Kind::text, Shape::single, offsetof(match3_v1_shop_item, picture), 0, 200, nullptr, nullptr},
    {4, "most", Kind::uint32, Shape::single, offsetof(match3_v1_shop_item, most), 0, 200, nullptr, nullptr},
    {5, "refillSeconds", Kind::uint32, Shape::single, offsetof(match3_v1_shop_item, refill_seconds), 0, 200, nullptr, nullptr},
    {6, "unlimited", Kind::text, Shape::single, offsetof(match3_v1_shop_item, unlimited), 0, 200, nullptr, nullptr},
};
const MessageType types::shop_item{"ShopItem", sizeof(match3_v1_shop_item), match3_v1_shop_item_fields};

const Field match3_v1_shop_offer_price_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_shop_offer_price_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_shop_offer_price_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::shop_offer_price_entry{"", sizeof(match3_v1_shop_offer_price_entry), match3_v1_shop_offer_price_entry_fields};

const Field match3_v1_shop_offer_gives_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_shop_offer_gives_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_shop_offer_gives_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::shop_offer_gives_entry{"", sizeof(match3_v1_shop_offer_gives_entry), match3_v1_shop_offer_gives_entry_fields};

const Field match3_v1_shop_offer_fields[] = {
    {1, "offer", Kind::text, Shape::single, offsetof(match3_v1_shop_offer, offer), 0, 200, nullptr, nullptr},
    {2, "name", Kind::text, Shape::single, offsetof(match3_v1_shop_offer, name), 0, 200, nullptr, nullptr},
    {3, "price", Kind::message, Shape::map, offsetof(match3_v1_shop_offer, price), offsetof(match3_v1_shop_offer, price_count), 200, &types::shop_offer_price_entry, nullptr},
    {4, "gives", Kind::message, Shape::map, offsetof(match3_v1_shop_offer, gives), offsetof(match3_v1_shop_offer, gives_count), 200, &types::shop_offer_gives_entry, nullptr},
};
const MessageType types::shop_offer{"ShopOffer", sizeof(match3_v1_shop_offer), match3_v1_shop_offer_fields};

const Field match3_v1_shop_campaign_cost_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_shop_campaign_cost_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_shop_campaign_cost_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::shop_campaign_cost_entry{"", sizeof(match3_v1_shop_campaign_cost_entry), match3_v1_shop_campaign_cost_entry_fields};

const Field match3_v1_shop_fields[] = {
    {1, "items", Kind::message, Shape::list, offsetof(match3_v1_shop, items), offsetof(match3_v1_shop, items_count), 200, &types::shop_item, nullptr},
    {2, "offers", Kind::message, Shape::list, offsetof(match3_v1_shop, offers), offsetof(match3_v1_shop, offers_count), 200, &types::shop_offer, nullptr},
    {3, "campaignCost", Kind::message, Shape::map, offsetof(match3_v1_shop, campaign_cost), offsetof(match3_v1_shop, campaign_cost_count), 200, &types::shop_campaign_cost_entry, nullptr},
    {4, "streak", Kind::message, Shape::list, offsetof(match3_v1_shop, streak), offsetof(match3_v1_shop, streak_count), 200, &types::amounts, nullptr},
};
const MessageType types::shop{"Shop", sizeof(match3_v1_shop), match3_v1_shop_fields};

const Field match3_v1_purchase_request_price_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_purchase_request_price_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_purchase_request_price_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::purchase_request_price_entry{"", sizeof(match3_v1_purchase_request_price_entry), match3_v1_purchase_request_price_entry_fields};

const Field match3_v1_purchase_request_fields[] = {
    {1, "requestKey", Kind::text, Shape::single, offsetof(match3_v1_purchase_request, request_key), 0, 200, nullptr, nullptr},
    {2, "offer", Kind::text, Shape::single, offsetof(match3_v1_purchase_request, offer), 0, 200, nullptr, nullptr},
    {3, "price", Kind::message, Shape::map, offsetof(match3_v1_purchase_request, price), offsetof(match3_v1_purchase_request, price_count), 200, &types::purchase_request_price_entry, nullptr},
};
const MessageType types::purchase_request{"PurchaseRequest", sizeof(match3_v1_purchase_request), match3_v1_purchase_request_fields};

const Field match3_v1_stakes_cost_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_stakes_cost_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_stakes_cost_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::stakes_cost_entry{"", sizeof(match3_v1_stakes_cost_entry), match3_v1_stakes_cost_entry_fields};

const Field match3_v1_stakes_first_win_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_stakes_first_win_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_stakes_first_win_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::stakes_first_win_entry{"", sizeof(match3_v1_stakes_first_win_entry), match3_v1_stakes_first_win_entry_fields};

const Field match3_v1_stakes_star_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_stakes_star_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_stakes_star_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::stakes_star_entry{"", sizeof(match3_v1_stakes_star_entry), match3_v1_stakes_star_entry_fields};

const Field match3_v1_stakes_chapter_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_stakes_chapter_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_stakes_chapter_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::stakes_chapter_entry{"", sizeof(match3_v1_stakes_chapter_entry), match3_v1_stakes_chapter_entry_fields};

const Field match3_v1_stakes_fields[] = {
    {1, "cost", Kind::message, Shape::map, offsetof(match3_v1_stakes, cost), offsetof(match3_v1_stakes, cost_count), 200, &types::stakes_cost_entry, nullptr},
    {2, "firstWin", Kind::message, Shape::map, offsetof(match3_v1_stakes, first_win), offsetof(match3_v1_stakes, first_win_count), 200, &types::stakes_first_win_entry, nullptr},
    {3, "star", Kind::message, Shape::map, offsetof(match3_v1_stakes, star), offsetof(match3_v1_stakes, star_count), 200, &types::stakes_star_entry, nullptr},
    {4, "chapter", Kind::message, Shape::map, offsetof(match3_v1_stakes, chapter), offsetof(match3_v1_stakes, chapter_count), 200, &types::stakes_chapter_entry, nullptr},
    {5, "boostersFromStock", Kind::boolean, Shape::single, offsetof(match3_v1_stakes, boosters_from_stock), 0, 200, nullptr, nullptr},
    {6, "continuePrices", Kind::message, Shape::list, offsetof(match3_v1_stakes, continue_prices), offsetof(match3_v1_stakes, continue_prices_count), 200, &types::amounts, nullptr},
    {7, "continueMoves", Kind::uint32, Shape::single, offsetof(match3_v1_stakes, continue_moves), 0, 200, nullptr, nullptr},
};
const MessageType types::stakes{"Stakes", sizeof(match3_v1_stakes), match3_v1_stakes_fields};

const Field match3_v1_game_stakes_continue_price_entry_fields[] = {
    {1, "key", Kind::text, Shape::single, offsetof(match3_v1_game_stakes_continue_price_entry, key), 0, 200, nullptr, nullptr},
    {2, "value", Kind::int32, Shape::single, offsetof(match3_v1_game_stakes_continue_price_entry, value), 0, 200, nullptr, nullptr},
};
const MessageType types::game_stakes_continue_price_entry{"", sizeof(match3_v1_game_stakes_continue_price_entry), match3_v1_game_stakes_continue_price_entry_fields};

const Field match3_v1_game_stakes_fields[] = {
    {1, "stakes", Kind::message, Shape::single, offsetof(match3_v1_game_stakes, stakes), 0, 200, &types::stakes, nullptr},
    {2, "entries", Kind::message, Shape::list, offsetof(match3_v1_game_stakes, entries), offsetof(match3_v1_game_stakes, entries_count), 200, &types::ledger_entry, nullptr},
    {3, "continuePrice", Kind::message, Shape::map, offsetof(match3_v1_game_stakes, continue_price), offsetof(match3_v1_game_stakes, continue_price_count), 200, &types::game_stakes_continue_price_entry, nullptr},
    {4, "wallet", Kind::message, Shape::single, offsetof(match3_v1_game_stakes, wallet), 0, 200, &types::wallet, nullptr},
};
const MessageType types::game_stakes{"GameStakes", sizeof(match3_v1_game_stakes), match3_v1_game_stakes_fields};

const Field match3_v1_list_ledger_response_fields[] = {
    {1, "entries", Kind::message, Shape::list, offsetof(match3_v1_list_ledger_response, entries), offsetof(match3_v1_list_ledger_response, entries_count), 200, &types::ledger_entry, nullptr},
    {2, "next", Kind::text, Shape::single, offsetof(match3_v1_list_ledger_response, next), 0, 200, nullptr, nullptr},
};
const MessageType types::list_ledger_response{"ListLedgerResponse", sizeof(match3_v1_list_ledger_response), match3_v1_list_ledger_response_fields};

const Field match3_query_fields[] = {
    {1, "after", Kind::text, Shape::single, offsetof(match3_query, after), 0, 200, nullptr, nullptr},
    {2, "around", Kind::text, Shape::single, offsetof(match3_query, around), 0, 200, nullptr, nullptr},
    {3, "before", Kind::text, Shape::single, offsetof(match3_query, before), 0, 200, nullptr, nullptr},
    {4, "first", Kind::uint32, Shape::single, offsetof(match3_query, first), 0, 200, nullptr, nullptr},
    {5, "ids", Kind::text, Shape::single, offsetof(match3_query, ids), 0, 200, nullptr, nullptr},
    {6, "language", Kind::text, Shape::single, offsetof(match3_query, language), 0, 200, nullptr, nullptr},
    {7, "limit", Kind::uint32, Shape::single, offsetof(match3_query, limit), 0, 200, nullptr, nullptr},
    {8, "sha256", Kind::text, Shape::single, offsetof(match3_query, sha256), 0, 200, nullptr, nullptr},
};
const MessageType types::query{"", sizeof(match3_query), match3_query_fields};

const Route routes::get_levels{"GET", "/api/v1/levels", false, nullptr, &types::list_levels_response, true};
const Route routes::get_level{"GET", "/api/v1/levels/{}", false, nullptr, &types::level_summary, true};
const Route routes::get_practice{"GET", "/api/v1/practice", false, nullptr, &types::list_practice_response, true};
const Route routes::get_game{"GET", "/api/v1/game", false, nullptr, &types::game_description, true};
const Route routes::get_keys{"GET", "/api/v1/keys", false, nullptr, &types::list_keys_response, true};
const Route routes::get_held_replay_by_id{"GET", "/api/v1/held-replays/{}", false, nullptr, &types::held_replay, true};
const Route routes::post_guests{"POST", "/api/v1/guests", false, &types::create_guest_request, &types::create_guest_response, true};
const Route routes::put_guest_cookie{"PUT", "/api/v1/guest-cookie", true, nullptr, nullptr, true};
const Route routes::post_guest_cookie_token{"POST", "/api/v1/guest-cookie/token", false, nullptr, &types::recall_guest_response, true};
const Route routes::get_me{"GET", "/api/v1/me", true, nullptr, &types::me, true};
const Route routes::delete_me{"DELETE", "/api/v1/me", true, nullptr, nullptr, true};
const Route routes::put_me_name{"PUT", "/api/v1/me/name", true, &types::set_name_request, &types::me, true};
const Route routes::post_me_transfer_code{"POST", "/api/v1/me/transfer-code", true, nullptr, &types::create_transfer_code_response, true};
const Route routes::post_transfers{"POST", "/api/v1/transfers", false, &types::redeem_transfer_code_request, &types::create_guest_response, true};
const Route routes::post_sign_in{"POST", "/api/v1/sign-in", false, &types::sign_in_request, &types::sign_in_response, true};
const Route routes::get_sign_in_providers{"GET", "/api/v1/sign-in/providers", false, nullptr, &types::list_sign_in_providers_response, true};
const Route routes::post_sign_in_begin{"POST", "/api/v1/sign-in/begin", false, &types::begin_sign_in_request, &types::begin_sign_in_response, true};
const Route routes::post_sign_in_finish{"POST", "/api/v1/sign-in/finish", false, &types::finish_sign_in_request, &types::finish_sign_in_response, true};
const Route routes::get_me_sign_ins{"GET", "/api/v1/me/sign-ins", true, nullptr, &types::sign_ins, true};
const Route routes::delete_me_identity_by_id{"DELETE", "/api/v1/me/identities/{}", true, nullptr, nullptr, true};
const Route routes::delete_me_device_by_id{"DELETE", "/api/v1/me/devices/{}", true, nullptr, nullptr, true};
const Route routes::post_me_recovery_code{"POST", "/api/v1/me/recovery-code", true, nullptr, &types::create_recovery_code_response, true};
const Route routes::post_recoveries{"POST", "/api/v1/recoveries", false, &types::recover_request, &types::sign_in_response, true};
const Route routes::get_me_export{"GET", "/api/v1/me/export", true, nullptr, &types::export_response, true};
const Route routes::post_me_sign_out{"POST", "/api/v1/me/sign-out", true, nullptr, nullptr, true};
const Route routes::get_map{"GET", "/api/v1/map", true, nullptr, &types::get_map_response, true};
const Route routes::get_campaign{"GET", "/api/v1/campaign", true, nullptr, &types::get_campaign_response, true};
const Route routes::get_modes{"GET", "/api/v1/modes", true, nullptr, &types::get_modes_response, true};
const Route routes::get_leaderboards{"GET", "/api/v1/leaderboards", true, nullptr, &types::list_leaderboards_response, true};
const Route routes::get_leaderboard{"GET", "/api/v1/leaderboards/{}", true, nullptr, &types::get_leaderboard_response, true};
const Route routes::get_competitions{"GET", "/api/v1/competitions", true, nullptr, &types::list_competitions_response, true};
const Route routes::get_competition{"GET", "/api/v1/competitions/{}", true, nullptr, &types::get_competition_response, true};
const Route routes::post_competition_join{"POST", "/api/v1/competitions/{}/join", true, nullptr, &types::get_competition_response, true};
const Route routes::get_wallet{"GET", "/api/v1/wallet", true, nullptr, &types::wallet, true};
const Route routes::get_wallet_ledger{"GET", "/api/v1/wallet/ledger", true, nullptr, &types::list_ledger_response, true};
const Route routes::get_shop{"GET", "/api/v1/shop", true, nullptr, &types::shop, true};
const Route routes::post_purchases{"POST", "/api/v1/purchases", true, &types::purchase_request, &types::wallet, true};
const Route routes::post_streak_rewards{"POST", "/api/v1/streak-rewards", true, nullptr, &types::wallet, true};
const Route routes::get_game_stakes{"GET", "/api/v1/games/{}/stakes", true, nullptr, &types::game_stakes, true};
const Route routes::post_reports{"POST", "/api/v1/reports", true, &types::report_request, nullptr, true};
const Route routes::get_blocks{"GET", "/api/v1/blocks", true, nullptr, &types::list_blocks_response, true};
const Route routes::put_block_by_id{"PUT", "/api/v1/blocks/{}", true, nullptr, &types::list_blocks_response, true};
const Route routes::delete_block_by_id{"DELETE", "/api/v1/blocks/{}", true, nullptr, &types::list_blocks_response, true};
const Route routes::get_inbox{"GET", "/api/v1/inbox", true, nullptr, &types::inbox, true};
const Route routes::post_inbox_reads{"POST", "/api/v1/inbox-reads", true, &types::mark_read_request, &types::inbox, true};
const Route routes::delete_inbox_by_message{"DELETE", "/api/v1/inbox/{}", true, nullptr, &types::inbox, true};
const Route routes::get_friends{"GET", "/api/v1/friends", true, nullptr, &types::list_friends_response, true};
const Route routes::post_me_friend_code{"POST", "/api/v1/me/friend-code", true, &types::friend_code_request, &types::friend_code, true};
const Route routes::post_friend_requests{"POST", "/api/v1/friend-requests", true, &types::ask_friend_request, &types::friend_, true};
const Route routes::put_friend_by_id{"PUT", "/api/v1/friends/{}", true, nullptr, &types::friend_, true};
const Route routes::delete_friend_by_id{"DELETE", "/api/v1/friends/{}", true, nullptr, nullptr, true};
const Route routes::post_friend_gifts{"POST", "/api/v1/friends/{}/gifts", true, nullptr, nullptr, true};
const Route routes::post_friend_invitations{"POST", "/api/v1/friends/{}/invitations", true, &types::invite_friend_request, nullptr, true};
const Route routes::get_leaderboard_friends{"GET", "/api/v1/leaderboards/{}/friends", true, nullptr, &types::get_leaderboard_response, true};
const Route routes::get_challenges{"GET", "/api/v1/challenges", true, nullptr, &types::list_challenges_response, true};
const Route routes::post_challenges{"POST", "/api/v1/challenges", true, &types::create_challenge_request, &types::challenge, true};
const Route routes::get_challenge_by_id{"GET", "/api/v1/challenges/{}", true, nullptr, &types::challenge, true};
const Route routes::post_recorded_challenges{"POST", "/api/v1/recorded-challenges", true, &types::find_recording_request, &types::challenge, true};
const Route routes::get_games{"GET", "/api/v1/games", true, nullptr, &types::list_games_response, true};
const Route routes::get_game_by_id{"GET", "/api/v1/games/{}", true, nullptr, &types::game_summary, true};
const Route routes::get_game_replay{"GET", "/api/v1/games/{}/replay", true, nullptr, nullptr, false};
const Route routes::post_game_resign{"POST", "/api/v1/games/{}/resign", true, &types::resign_request, nullptr, true};
const Route routes::post_game_withdraw{"POST", "/api/v1/games/{}/withdraw", true, nullptr, nullptr, true};
const Route routes::post_game_continue_requests{"POST", "/api/v1/games/{}/continue-requests", true, &types::request_continue_request, nullptr, true};
const Route routes::get_live_games{"GET", "/api/v1/live-games", true, nullptr, &types::list_watchable_games_response, true};
const Route routes::post_game_share{"POST", "/api/v1/games/{}/share", true, nullptr, &types::share_game_response, true};
const Route routes::get_shared_game_by_code{"GET", "/api/v1/shared-games/{}", false, nullptr, &types::shared_game, true};

const MessageType* const message_types_list[] = {
    &types::error_response,
    &types::create_guest_request,
    &types::create_guest_response,
    &types::recall_guest_response,
    &types::game_description,
    &types::game_links,
    &types::client_versions,
    &types::level_summary,
    &types::list_levels_response,
    &types::campaign_level,
    &types::chapter,
    &types::get_map_response,
    &types::list_practice_response,
    &types::get_campaign_response,
    &types::seat_summary,
    &types::game_summary,
    &types::resign_request,
    &types::request_continue_request,
    &types::list_games_response,
    &types::list_keys_response,
    &types::key_details,
    &types::held_replay,
    &types::mode_rating,
    &types::me,
    &types::set_name_request,
    &types::create_transfer_code_response,
    &types::redeem_transfer_code_request,
    &types::identity,
    &types::device,
    &types::sign_ins,
    &types::level_won,
    &types::export_response,
    &types::player_arm,
    &types::games_counted,
    &types::mode_summary,
    &types::daily,
    &types::get_modes_response,
    &types::leaderboard_entry,
    &types::leaderboard,
    &types::list_leaderboards_response,
    &types::get_leaderboard_response,
    &types::watchable_game,
    &types::watchable_seat,
    &types::list_watchable_games_response,
    &types::competition_result,
    &types::prize_bracket,
    &types::league_tier,
    &types::try_level,
    &types::competition_terms,
    &types::competition,
    &types::list_competitions_response,
    &types::competition_standing,
    &types::get_competition_response,
    &types::list_friends_response,
    &types::friend_code_request,
    &types::friend_code,
    &types::ask_friend_request,
    &types::invite_friend_request,
    &types::create_challenge_request,
    &types::find_recording_request,
    &types::list_challenges_response,
    &types::area,
    &types::profile,
    &types::floor_kind,
    &types::cover_kind,
    &types::spawner,
    &types::terrain,
    &types::target,
    &types::goal,
    &types::boosters,
    &types::allowance,
    &types::turns,
    &types::person,
    &types::rating,
    &types::seat_result,
    &types::ending,
    &types::ban,
    &types::error,
    &types::inbox_message,
    &types::items_granted,
    &types::friend_request,
    &types::friend_accepted,
    &types::gift,
    &types::room_invitation,
    &types::challenge_received,
    &types::challenge_result,
    &types::inbox,
    &types::mark_read_request,
    &types::amounts,
    &types::ledger_entry,
    &types::lobby_request,
    &types::lobby_event,
    &types::start_game,
    &types::daily_try,
    &types::enter_queue,
    &types::queued,
    &types::create_room,
    &types::join_room,
    &types::start_room,
    &types::room,
    &types::stop_waiting,
    &types::wait_ended,
    &types::follow,
    &types::rival,
    &types::standings,
    &types::draw,
    &types::rematch,
    &types::game_assigned,
    &types::invitation,
    &types::inbox_changed,
    &types::start_refused,
    &types::report_request,
    &types::report,
    &types::blocked_player,
    &types::list_blocks_response,
    &types::client_message,
    &types::server_message,
    &types::hello,
    &types::welcome,
    &types::unfinished_game,
    &types::ping,
    &types::pong,
    &types::probe,
    &types::leave,
    &types::join,
    &types::join_refused,
    &types::offer,
    &types::ready,
    &types::cell_pair,
    &types::boost,
    &types::move,
    &types::resign,
    &types::refusal,
    &types::shot,
    &types::wave,
    &types::continue_offer,
    &types::turn,
    &types::state,
    &types::update,
    &types::touch,
    &types::look,
    &types::snapshot,
    &types::share_game_response,
    &types::shared_game,
    &types::sign_in_request,
    &types::sign_in_response,
    &types::account_summary,
    &types::account_choice,
    &types::sign_in_provider,
    &types::list_sign_in_providers_response,
    &types::begin_sign_in_request,
    &types::begin_sign_in_response,
    &types::finish_sign_in_request,
    &types::finish_sign_in_response,
    &types::create_recovery_code_response,
    &types::recover_request,
    &types::friend_,
    &types::climb_step,
    &types::challenge_try,
    &types::challenge,
    &types::social_data,
    &types::item_refill,
    &types::spell,
    &types::daily_streak,
    &types::wallet,
    &types::shop_item,
    &types::shop_offer,
    &types::shop,
    &types::purchase_request,
    &types::stakes,
    &types::game_stakes,
    &types::list_ledger_response,
};
const std::span<const MessageType* const> message_types = message_types_list;

const EnumType* const enum_types_list[] = {
    &enums::leaderboard_kind,
    &enums::tally,
    &enums::competition_kind,
    &enums::prize_state,
    &enums::competition_tally,
    &enums::tie_rule,
    &enums::skill_measure,
    &enums::competition_stage,
    &enums::mode,
    &enums::color,
    &enums::behavior,
    &enums::hit_by,
    &enums::direction,
    &enums::spread,
    &enums::booster,
    &enums::end_reason,
    &enums::verdict,
    &enums::error_code,
    &enums::name_problem,
    &enums::ban_cause,
    &enums::ledger_cause,
    &enums::report_kind,
    &enums::capability,
    &enums::refusal_reason,
    &enums::keep,
    &enums::friend_state,
    &enums::challenge_state,
    &enums::close_code,
};
const std::span<const EnumType* const> enum_types = enum_types_list;

const Route* const all_routes_list[] = {
    &routes::get_levels,
    &routes::get_level,
    &routes::get_practice,
    &routes::get_game,
    &routes::get_keys,
    &routes::get_held_replay_by_id,
    &routes::post_guests,
    &routes::put_guest_cookie,
    &routes::post_guest_cookie_token,
    &routes::get_me,
    &routes::delete_me,
    &routes::put_me_name,
    &routes::post_me_transfer_code,
    &routes::post_transfers,
    &routes::post_sign_in,
    &routes::get_sign_in_providers,
    &routes::post_sign_in_begin,
    &routes::post_sign_in_finish,
    &routes::get_me_sign_ins,
    &routes::delete_me_identity_by_id,
    &routes::delete_me_device_by_id,
    &routes::post_me_recovery_code,
    &routes::post_recoveries,
    &routes::get_me_export,
    &routes::post_me_sign_out,
    &routes::get_map,
    &routes::get_campaign,
    &routes::get_modes,
    &routes::get_leaderboards,
    &routes::get_leaderboard,
    &routes::get_competitions,
    &routes::get_competition,
    &routes::post_competition_join,
    &routes::get_wallet,
    &routes::get_wallet_ledger,
    &routes::get_shop,
    &routes::post_purchases,
    &routes::post_streak_rewards,
    &routes::get_game_stakes,
    &routes::post_reports,
    &routes::get_blocks,
    &routes::put_block_by_id,
    &routes::delete_block_by_id,
    &routes::get_inbox,
    &routes::post_inbox_reads,
    &routes::delete_inbox_by_message,
    &routes::get_friends,
    &routes::post_me_friend_code,
    &routes::post_friend_requests,
    &routes::put_friend_by_id,
    &routes::delete_friend_by_id,
    &routes::post_friend_gifts,
    &routes::post_friend_invitations,
    &routes::get_leaderboard_friends,
    &routes::get_challenges,
    &routes::post_challenges,
    &routes::get_challenge_by_id,
    &routes::post_recorded_challenges,
    &routes::get_games,
    &routes::get_game_by_id,
    &routes::get_game_replay,
    &routes::post_game_resign,
    &routes::post_game_withdraw,
    &routes::post_game_continue_requests,
    &routes::get_live_games,
    &routes::post_game_share,
    &routes::get_shared_game_by_code,
};
const std::span<const Route* const> all_routes = all_routes_list;

}
