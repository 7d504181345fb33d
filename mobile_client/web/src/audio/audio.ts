// All that makes a sound. It is no part of the first load, and sound.ts fetches it.
export { Effects } from "./effects.js";
export { Music } from "./music.js";
