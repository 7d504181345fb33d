// What a client sees that is older than the game allows.
import { GameDescriptionSchema } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { game } from "../../../shared_web/src/game.js";
import { isInApp } from "../../../shared_web/src/net/addresses.js";
import { parse, request } from "../../../shared_web/src/net/api.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { link, make } from "../../../shared_web/src/ui/page.js";
import type { Sheet } from "../../../shared_web/src/ui/sheet.js";

/** The store that this device has, or both if it has neither. An iPad says that it is a Mac. */
function storeLinks({ appStore = "", playStore = "" }): HTMLElement[] {
  const { userAgent } = navigator;
  const stores = [
    { address: /Android/.test(userAgent) ? "" : appStore, label: t("update.appStore") },
    { address: /iPhone|iPad|Macintosh/.test(userAgent) ? "" : playStore, label: t("update.playStore") },
  ];
  return stores.flatMap(({ address, label }) => (address ? [link("bold store", address, label)] : []));
}

export function updateSheet(): Sheet {
  const stores = make("div", "stores", ...storeLinks(game.client ?? {}));
  // The links that this old client was made with stand only until the server has given today's.
  request("game")
    .then((body) => parse(GameDescriptionSchema, body))
    .then(({ client }) => stores.replaceChildren(...storeLinks(client ?? {})), console.warn);
  return {
    look: "update",
    title: t("stop.outdated"),
    body: [make("p", "", t("update.text", { name: game.name })), stores],
    // An app's files change only through its store.
    actions: isInApp ? [] : [{ label: t("load.reload"), look: "plain", stays: true, run: () => location.reload() }],
  };
}
