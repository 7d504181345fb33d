// The sheets that a player needs only once a game is under way, or rarely. Other code gets them through defer.ts.
export { loadCheck } from "./fairness.js";
export { Prompts } from "./prompts.js";
export { showResult } from "./result.js";
