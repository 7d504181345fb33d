import type { Friend } from "../../../shared_web/generated/match3/v1/social_pb.js";
import { count, figure, listOf } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { avatar, mention, nameOf } from "../../../shared_web/src/ui/people.js";
import { loadOnlineStyles } from "../online/styles.js";
import { SocialApi } from "./api.js";

/** Where the player's friends stand on the map. */
export class MapFriends {
  private friends: Friend[] = [];

  constructor(private readonly token: string) {}

  /** Says whether the map has to be drawn again. It does well enough without them, so a failure is not shown. */
  async fetch(): Promise<boolean> {
    const hadAny = this.friends.length > 0;
    try {
      const friends = await new SocialApi(this.token).friends();
      if (friends.length > 0) await loadOnlineStyles();
      this.friends = friends;
    } catch (failure) {
      console.warn(failure);
    }
    return hadAny || this.friends.length > 0;
  }

  /** For beside the stop with this number, which is `x` pixels from the middle. It is on the side that has room. */
  markers(number: number, x: number): HTMLElement[] {
    const here = this.friends.filter(({ levelNumber }) => levelNumber === number);
    const [first] = here;
    if (!first) return [];
    const others = here.length > 1 ? [make("b", "", figure(`+${count(here.length - 1)}`))] : [];
    const marker = make("span", "visitors", avatar(first.person), make("bdi", "", nameOf(first.person)), ...others);
    marker.classList.add(x > 0 ? "to-left" : "to-right");
    marker.classList.toggle("online", first.online);
    marker.style.left = `${x}px`;
    marker.setAttribute("role", "img");
    marker.setAttribute("aria-label", t("friends.here", { names: listOf(here.map(({ person }) => mention(person))) }));
    return [marker];
  }
}
