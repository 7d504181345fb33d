// The sheets and screens that a player needs only once a game is under way, or rarely. Other code gets them through defer.ts.
export { offerEarlierGuests } from "./earlier_guests.js";
export { Explainer } from "./explainer.js";
export { loadCheck } from "./fairness.js";
export { LevelMap } from "./map.js";
export { showGoals } from "./notes.js";
export { PracticeList } from "./practice.js";
export { Prompts } from "./prompts.js";
export { showResult } from "./result.js";
export { finishSignIn } from "./sign_in.js";
export { showLinkExpired, showNoGuests, showTooManyStarts, StoppedSheet } from "./stopped.js";
