// What the verdict on a replay does and does not prove.
import { bytesToHex } from "@noble/hashes/utils.js";

import { seeds } from "../../shared_web/src/net/seed_inputs.js";
import { sentences } from "../../shared_web/src/text/formats.js";
import { t } from "../../shared_web/src/text/messages.js";
import { make } from "../../shared_web/src/ui/page.js";
import { saveFile } from "../../shared_web/src/ui/save_file.js";
import { closeSheet, showSheet } from "../../shared_web/src/ui/sheet.js";
import type { Replay } from "./replay.js";
import type { Keys } from "./sources.js";

export interface Trust {
  look: "good" | "doubtful" | "bad";
  summary: string;
  findings: string[];
}

/** A thief can sign any date, so only the server's own copy vouches for such a replay. */
async function judgeRevoked({ gameId, file }: Replay, keys: Keys): Promise<Trust> {
  const held = await keys.holds(gameId, file).catch(() => undefined);
  const finding = (copy: string): string[] => [sentences(t("trust.revokedText"), copy)];
  if (held) return { look: "good", summary: t("trust.revokedHeld"), findings: finding(t("trust.revokedHeldText")) };
  const copy = held === undefined ? t("trust.revokedUnaskedText") : t("trust.revokedNotHeldText");
  return { look: "bad", summary: t("trust.revoked"), findings: finding(copy) };
}

async function judgeSigner(replay: Replay, keys: Keys | undefined): Promise<Trust> {
  const isSigner = (key: string): boolean => key.toLowerCase() === replay.signer;
  if (keys?.revoked.some(isSigner)) return judgeRevoked(replay, keys);
  if (!keys?.trusted.length) {
    const findings = [sentences(t("trust.noKeysText"), t("trust.anybody"))];
    return { look: "doubtful", summary: t("trust.noKeys"), findings };
  }
  if (!keys.trusted.some(isSigner)) {
    const findings = [sentences(t("trust.otherSignerText"), t("trust.anybody"))];
    return { look: "doubtful", summary: t("trust.otherSigner"), findings };
  }
  return {
    look: "good",
    summary: t("trust.verified"),
    findings: [t("trust.verifiedText")],
  };
}

/** `keys` are those of the site, if they are known. */
export async function judge(replay: Replay, keys: Keys | undefined): Promise<Trust> {
  const trust = await judgeSigner(replay, keys);
  trust.findings.unshift(t("trust.checked"));
  const { commitment, nonce } = seeds.recall(replay.gameId) ?? {};
  if (commitment === undefined) return trust;
  if (commitment !== bytesToHex(replay.opening.commitment)) {
    trust.findings.push(t("trust.otherCommitmentText"));
    return { ...trust, look: "bad", summary: t("trust.otherCommitment") };
  }
  if (!replay.nonces.some((given) => bytesToHex(given.nonce) === nonce)) {
    trust.findings.push(t("trust.noShareText"));
    return { ...trust, look: "bad", summary: t("trust.noShare") };
  }
  trust.findings.push(t("trust.fairSeed"));
  return trust;
}

export function showTrust(replay: Replay, { findings }: Trust): void {
  const { gameId, signer, opening, file } = replay;
  const facts: [string, string][] = [
    [t("trust.game"), gameId],
    [t("trust.signer"), signer],
    [t("trust.commitment"), bytesToHex(opening.commitment)],
    [t("trust.lagCredit"), t("trust.lagCreditValue", { ms: opening.lagCreditMs })],
  ];
  const points = [...findings, t("trust.signersWord")];
  const save = (): void => saveFile(`${gameId}.m3replay`, new Blob([file.slice()]));
  showSheet({
    look: "list",
    title: t("trust.title"),
    body: [
      make("ul", "findings", ...points.map((point) => make("li", "", point))),
      make("dl", "facts", ...facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)])),
    ],
    actions: [{ label: t("replay.download"), look: "plain", stays: true, run: save }],
    dismiss: closeSheet,
  });
}
