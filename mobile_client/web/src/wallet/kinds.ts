// What each item is called and looks like. game.toml may say, and otherwise the page does.
import type { ShopItem } from "../../../shared_web/generated/match3/v1/wallet_pb.js";
import { boosterIcon } from "../../../shared_web/src/board/icons.js";
import { imageAt } from "../../../shared_web/src/board/images.js";
import { mainTheme } from "../../../shared_web/src/board/theme.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make, shape } from "../../../shared_web/src/ui/page.js";
import { boosterKinds } from "../screens/boosters.js";

const boosterPixels = 56;

/** In the order of game.toml. It is empty until the shop has been read. */
export const kinds = new Map<string, ShopItem>();

/** Each booster, with its name as an item. */
export const boosterItems = boosterKinds.map((kind) => ({
  ...kind,
  item: kind.field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
}));

export function boosterOf(item: string): (typeof boosterItems)[number] | undefined {
  return boosterItems.find((kind) => kind.item === item);
}

/** "gold_bars" gives "Gold bars". */
export function asWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, " ");
}

export function nameOf(item: string): string {
  const kind = kinds.get(item);
  if (kind?.name) return kind.name;
  if (kind?.unlimited === "lives" && !kinds.get("lives")?.name) return t("item.unlimitedLives");
  if (kind?.unlimited) return t("wallet.unlimited", { name: nameOf(kind.unlimited) });
  const known = item === "coins" ? "item.coins" : item === "lives" ? "item.lives" : boosterOf(item)?.name;
  return known ? t(known) : asWords(item);
}

function drawing(...parts: [path: string, attributes: Record<string, string | number>][]): SVGElement {
  return shape("svg", { viewBox: "0 0 32 32" }, ...parts.map(([d, attributes]) => shape("path", { d, ...attributes })));
}

const shine = { fill: "none", stroke: "#fffc", "stroke-width": 2 };

function coin(): SVGElement {
  return drawing(
    ["M16 2a14 14 0 1 0 .01 0z", { fill: "#ffcf33", stroke: "#a8620a", "stroke-width": 2 }],
    ["M16 6.5a9.5 9.5 0 1 0 .01 0z", { fill: "#f6a912" }],
    ["M16 10l6 6-6 6-6-6z", { fill: "#ffe98a", stroke: "#ffe98a", "stroke-width": 1.5 }],
    ["M5.5 12.5a11.5 11.5 0 0 1 7-7.3", shine],
  );
}

function heart(): SVGElement {
  const outline = "M16 29C5 21 2 16 2 11.5a7.5 7.5 0 0 1 14-4 7.5 7.5 0 0 1 14 4C30 16 27 21 16 29z";
  return drawing([outline, { fill: "#f73b5f", stroke: "#8f0f28", "stroke-width": 2 }], ["M6 11.5q0-3.5 3.5-4", shine]);
}

/** Any other item is a gem, whose color follows from its name. */
function gem(item: string): SVGElement {
  const hue = [...item].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return drawing(
    ["M9 5h14l7 8-14 16L2 13z", { fill: `hsl(${hue} 80% 58%)`, stroke: `hsl(${hue} 70% 25%)`, "stroke-width": 2 }],
    ["M16 6l5 7-5 14-5-14z", { fill: "#fff6" }],
    ["M4 13h24", { ...shine, "stroke-width": 1 }],
  );
}

export function giftBox(): SVGElement {
  const box = drawing(
    ["M5 15h22v14H5zM3 10h26v6H3z", { fill: "#ff5d8f", stroke: "#8f0f45", "stroke-width": 1.6 }],
    ["M14 10h4v19h-4zM16 10C6 10 8-1 16 10c8-11 10 0 0 0", { fill: "#ffd23e", stroke: "#b96f06", "stroke-width": 1.2 }],
  );
  box.ariaHidden = "true";
  return box;
}

function artOf(item: string): Element {
  const kind = kinds.get(item);
  const image = imageAt(kind?.picture);
  if (image) return Object.assign(make("img", ""), { src: image.src, alt: "" });
  const booster = boosterOf(item);
  if (booster) return boosterIcon(mainTheme, booster.booster, boosterPixels);
  if (item === "coins") return coin();
  return item === "lives" || kind?.most ? heart() : gem(item);
}

/** It is only for the eye. A spell with no picture of its own has its item's, under the sign for no end. */
export function pictureOf(item: string): HTMLElement {
  const kind = kinds.get(item);
  const picture = make("span", "item-picture");
  picture.ariaHidden = "true";
  if (!kind?.unlimited || imageAt(kind.picture)) picture.append(artOf(item));
  else
    picture.append(artOf(kind.unlimited), shape("svg", { class: "endless" }, shape("use", { href: "#icon-endless" })));
  return picture;
}
