// What the verdict on a replay does and does not prove.
import { bytesToHex } from "@noble/hashes/utils.js";

import { recallSeedInputs } from "../../shared_web/src/net/seed_inputs.js";
import { make } from "../../shared_web/src/ui/page.js";
import { saveFile } from "../../shared_web/src/ui/save_file.js";
import { closeSheet, showSheet } from "../../shared_web/src/ui/sheet.js";
import type { Replay } from "./replay.js";

export interface Trust {
  look: "good" | "doubtful" | "bad";
  summary: string;
  findings: string[];
}

const anybody = "Anybody can sign a made-up game with a key of their own.";

function judgeSigner({ signer }: Replay, keys: string[] | undefined): Trust {
  if (!keys?.length) {
    const findings = [`This site gave no keys, so the signer was not checked. ${anybody}`];
    return { look: "doubtful", summary: "Follows the rules. Signer not checked", findings };
  }
  if (!keys.some((key) => key.toLowerCase() === signer)) {
    const findings = [`The signer is not among this site's keys. ${anybody}`];
    return { look: "doubtful", summary: "Follows the rules. Not signed by this site", findings };
  }
  return {
    look: "good",
    summary: "Verified. Signed by this site",
    findings: ["The signer is among this site's keys."],
  };
}

/** `keys` are those of the site, if they are known. */
export function judge(replay: Replay, keys: string[] | undefined): Trust {
  const trust = judgeSigner(replay, keys);
  trust.findings.unshift("This device has checked the signature, the seed, every move, the clocks and the result.");
  const { commitment, nonce } = recallSeedInputs(replay.gameId) ?? {};
  if (commitment === undefined) return trust;
  if (commitment !== bytesToHex(replay.opening.commitment)) {
    trust.findings.push("The game was played on this device, which was shown another commitment than this one.");
    return { ...trust, look: "bad", summary: "Warning: not the commitment that you were shown" };
  }
  if (!replay.nonces.some((given) => bytesToHex(given.nonce) === nonce)) {
    trust.findings.push(
      "The seed lacks this device's random share. That is a fault, unless another device joined first.",
    );
    return { ...trust, look: "bad", summary: "Warning: your share is not in the seed" };
  }
  trust.findings.push("The seed is fair: it has this device's random share, and the commitment that came before that.");
  return trust;
}

export function showTrust(replay: Replay, { findings }: Trust): void {
  const { gameId, signer, opening, file } = replay;
  const facts: [string, string][] = [
    ["Game", gameId],
    ["Signer", signer],
    ["Commitment", bytesToHex(opening.commitment)],
    ["Most lag credit", `${opening.lagCreditMs} ms a move`],
  ];
  const sentences = [...findings, "Times, and who made each move, are the signer's word."];
  const save = (): void => saveFile(`${gameId}.m3replay`, new Blob([file.slice()]));
  showSheet({
    look: "list",
    title: "Proof",
    body: [
      make("ul", "findings", ...sentences.map((sentence) => make("li", "", sentence))),
      make("dl", "facts", ...facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)])),
    ],
    actions: [{ label: "Download replay", look: "plain", stays: true, run: save }],
    dismiss: closeSheet,
  });
}
