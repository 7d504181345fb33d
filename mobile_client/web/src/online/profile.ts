// The player's name and ratings, and all that can be done with an account.
import type { Me } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { failedWith, newRequestKey } from "../../../shared_web/src/net/api.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { avatar, nameTag } from "../../../shared_web/src/ui/people.js";
import { saveFile } from "../../../shared_web/src/ui/save_file.js";
import { closeSheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { idLine } from "../../../shared_web/src/ui/short_id.js";
import { amount, describeFailure } from "../../../shared_web/src/ui/wording.js";
import { startOver, takeOver } from "../account.js";
import type { Scene, Context } from "./context.js";
import { askFor, attempt, confirm } from "./form.js";
import { unrankedAccount } from "./mode_sheet.js";
import { describeTrial } from "./newcomers.js";
import { load, showPanel } from "./panel.js";

function explainName(failure: unknown): string {
  return failedWith(failure, ErrorCode.BAD_NAME) ? `Try another name: ${failure.message}` : describeFailure(failure);
}

function rename({ api }: Context, me: Me, done: () => void): void {
  askFor({
    title: "Your name",
    label: "Name",
    value: me.person?.name ?? "",
    text: "Other players see it in games and on leaderboards.",
    verb: "Save",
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
    figure.setAttribute("aria-label", "Transfer code");
    const life = amount(Math.ceil(expiresInSeconds / 60), "minute");
    const text = `On the new phone, open Profile and tap “Enter a transfer code” within ${life}. Whoever has this code can take your account.`;
    showSheet({
      title: "Transfer code",
      body: [figure],
      text,
      actions: [{ label: "Done", run: closeSheet }],
      dismiss: closeSheet,
    });
  };
  const text = "A code moves your name, progress and ratings to another phone. This one is then signed out.";
  showSheet({ title: "New phone", text, actions: [attempt("Get a code", showCode)], dismiss: closeSheet });
}

function moveHere({ api }: Context): void {
  // One key for all tries, so that an answer which was lost can be had again.
  const requestKey = newRequestKey();
  askFor({
    title: "Move here",
    label: "Transfer code",
    isCode: true,
    text: "Get the code in Profile on your old phone. That account replaces the one on this phone, and its progress.",
    verb: "Move my account",
    answer: async (code) => takeOver(await api.redeem(code, requestKey)),
  });
}

function exportData({ api }: Context): void {
  const download = async (): Promise<void> => {
    saveFile("match3-account.json", await api.exportAll());
    closeSheet();
  };
  const text = "A file with your account, progress, ratings, leaderboard entries and games.";
  showSheet({ title: "Your data", text, actions: [attempt("Download", download)], dismiss: closeSheet });
}

function signOut({ api, account }: Context, { guest }: Me): void {
  const text = guest
    ? "A guest has no password, so you can never get back into this account. To keep it, move it to another phone."
    : "To get back in, open the game from the app or site that sent you here.";
  confirm(
    "Sign out?",
    text,
    attempt("Yes, sign out", () => api.signOut().then(() => startOver(account))),
  );
}

function deleteAccount({ api, account }: Context): void {
  const text =
    "Your name, progress, ratings and leaderboard entries go for good. Your rivals keep their games, without your name.";
  confirm(
    "Delete account?",
    text,
    attempt("Yes, delete for good", () => api.deleteAccount().then(() => startOver(account))),
  );
}

function ratings({ go }: Context, me: Me): HTMLElement {
  const tiles = me.ratings.map(({ mode, rating, games }) => {
    const { name, look, leaderboard } = specOf(mode);
    const show = (): void => go({ screen: "panel", page: "ranks", id: leaderboard?.("") });
    const parts = [name, " ", make("b", "", String(rating?.rating)), " ", make("small", "", amount(games, "game"))];
    return button(`tile ${look}`, show, ...parts);
  });
  return me.ranked ? make("div", "ratings", ...tiles) : make("p", "", unrankedAccount);
}

export function showProfile(context: Context): Scene {
  const body = make("div", "contents");
  showPanel("Profile", "halves top", body);
  const draw = (me: Me): Node[] => {
    const naming = button(
      "plain",
      () => rename(context, me, refresh),
      me.person?.name ? "Change name" : "Choose a name",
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
      button("", () => moveAway(context), "Move to a new phone"),
      button("", () => moveHere(context), "Enter a transfer code"),
    ];
    const options = [
      button("", () => context.go({ screen: "panel", page: "history" }), "History"),
      ...(me.guest ? transfers : []),
      button("", () => exportData(context), "Export my data"),
      button("", () => signOut(context, me), "Sign out"),
      button("danger", () => deleteAccount(context), "Delete my account"),
    ];
    return [card, make("div", "options", ...options)];
  };
  const refresh = (): void => void load(body, () => context.api.me(), draw);
  refresh();
  return {};
}
