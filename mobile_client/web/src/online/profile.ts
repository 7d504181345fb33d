// The player's name and ratings, and all that can be done with an account.
import type { Me, SignIns } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ErrorCode, NameProblem } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { SignInProvider } from "../../../shared_web/generated/match3/v1/sign_in_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { failedWith, newRequestKey } from "../../../shared_web/src/net/api.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { idLine } from "../../../shared_web/src/ui/id_line.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { avatar, nameTag } from "../../../shared_web/src/ui/people.js";
import { saveFile } from "../../../shared_web/src/ui/save_file.js";
import { closeSheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { startOver, takeOver } from "../account.js";
import { hasWayBack, listProviders, listSignIns } from "../sign_in/api.js";
import { showWaysIn } from "../sign_in/sheets.js";
import type { Scene, Context } from "./context.js";
import { openDevices } from "./devices.js";
import { askFor, attempt, confirm } from "./form.js";
import { describeTrial } from "./newcomers.js";
import { load, showPanel } from "./panel.js";

const nameProblems: Partial<Record<NameProblem, MessageKey>> = {
  [NameProblem.TOO_LONG]: "name.tooLong",
  [NameProblem.TOO_MANY_MARKS]: "name.tooManyMarks",
  [NameProblem.INVISIBLE]: "name.invisible",
  [NameProblem.OFFENSIVE]: "name.offensive",
  [NameProblem.RESERVED]: "name.reserved",
  [NameProblem.CLEARED]: "name.cleared",
};

function explainName(failure: unknown): string {
  if (!failedWith(failure, ErrorCode.BAD_NAME)) return describeFailure(failure);
  return t(nameProblems[failure.detail?.nameProblem ?? NameProblem.UNSPECIFIED] ?? "name.badCharacter");
}

function rename({ api }: Context, me: Me, done: () => void): void {
  askFor({
    title: t("name.title"),
    label: t("name.label"),
    value: me.person?.name ?? "",
    text: t("name.text"),
    verb: t("name.save"),
    answer: async (name) => {
      await api.rename(name);
      closeSheet();
      done();
    },
    explain: explainName,
  });
}

function moveAway({ api }: Context): void {
  const showCode = async (): Promise<void> => {
    const { code, expiresInSeconds } = await api.transferCode();
    const figure = make("output", "figure code long", code);
    figure.setAttribute("aria-label", t("transfer.code"));
    const text = t("transfer.codeText", { count: Math.ceil(expiresInSeconds / 60) });
    showSheet({
      title: t("transfer.code"),
      body: [figure],
      text,
      actions: [{ label: t("action.done"), run: closeSheet }],
      dismiss: closeSheet,
    });
  };
  const text = t("transfer.text");
  showSheet({
    title: t("transfer.title"),
    text,
    actions: [attempt(t("transfer.getCode"), showCode)],
    dismiss: closeSheet,
  });
}

function moveHere({ api }: Context): void {
  // One key for all tries, so that an answer which was lost can be had again.
  const requestKey = newRequestKey();
  askFor({
    title: t("transfer.hereTitle"),
    label: t("transfer.code"),
    isCode: true,
    text: t("transfer.hereText"),
    verb: t("transfer.move"),
    answer: async (code) => takeOver(await api.redeem(code, requestKey)),
  });
}

function exportData({ api }: Context): void {
  const download = async (): Promise<void> => {
    saveFile("match3-account.json", await api.exportAll());
    closeSheet();
  };
  const text = t("profile.exportText");
  showSheet({
    title: t("profile.exportTitle"),
    text,
    actions: [attempt(t("action.download"), download)],
    dismiss: closeSheet,
  });
}

function signOut({ api, account }: Context, ways: SignIns): void {
  const lasting = hasWayBack(ways) ? t("profile.signOutSafe") : t("profile.signOutGuest");
  const text = ways.backendOnly ? t("profile.signOutText") : lasting;
  confirm(
    t("profile.signOutTitle"),
    text,
    attempt(t("profile.signOutYes"), () => api.signOut().then(() => startOver(account))),
  );
}

function deleteAccount({ api, account }: Context): void {
  const text = t("profile.deleteText");
  confirm(
    t("profile.deleteTitle"),
    text,
    attempt(t("profile.deleteYes"), () => api.deleteAccount().then(() => startOver(account))),
  );
}

function ratings({ go }: Context, me: Me): HTMLElement {
  const tiles = me.ratings.map(({ mode, rating, games }) => {
    const { name, look, leaderboard } = specOf(mode);
    const show = (): void => go({ screen: "panel", page: "ranks", id: leaderboard?.("") });
    const parts = [
      name,
      " ",
      make("b", "", String(rating?.rating)),
      " ",
      make("small", "", t("profile.games", { count: games })),
    ];
    return button(`tile ${look}`, show, ...parts);
  });
  return me.ranked ? make("div", "ratings", ...tiles) : make("p", "", t("mode.unrankedAccount"));
}

export function showProfile(context: Context): Scene {
  const body = make("div", "contents");
  showPanel(t("profile.title"), "halves top", body);
  const { token } = context.account;
  const draw = ([me, ways, providers]: [Me, SignIns, SignInProvider[]]): Node[] => {
    const naming = button(
      "plain",
      () => rename(context, me, refresh),
      me.person?.name ? t("name.change") : t("name.choose"),
    );
    const card = make(
      "div",
      "card stack",
      make("h2", "person", avatar(me.person), nameTag(me.person)),
      idLine(me.person?.playerId ?? ""),
      naming,
      ratings(context, me),
      make("small", "remark", me.ranked ? describeTrial(me.gamesUntilListed) : ""),
    );
    const transfers = [
      button("", () => moveAway(context), t("transfer.moveAway")),
      button("", () => moveHere(context), t("transfer.enter")),
    ];
    const signIn = button("", () => showWaysIn({ token, back: refresh }, ways, providers), t("signIn.open"));
    const options = [
      button("", () => context.go({ screen: "panel", page: "history" }), t("history.title")),
      ...(ways.backendOnly ? [] : [signIn]),
      button("", () => openDevices(token), t("devices.title")),
      button("", () => context.go({ screen: "panel", page: "blocks" }), t("block.title")),
      ...(me.guest ? transfers : []),
      button("", () => exportData(context), t("profile.export")),
      button("", () => signOut(context, ways), t("profile.signOut")),
      button("danger", () => deleteAccount(context), t("profile.delete")),
    ];
    return [card, make("div", "options", ...options)];
  };
  const refresh = (): void =>
    void load(body, () => Promise.all([context.api.me(), listSignIns(token), listProviders()]), draw);
  refresh();
  return {};
}
