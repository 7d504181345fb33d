import { Seeds } from "../../../../sdk/typescript/src/net/seed_inputs.js";
import { recall, save } from "../saved.js";

/** What this browser remembers of its games' seeds. */
export const seeds = new Seeds({ recall, save });
