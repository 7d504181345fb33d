import { t } from "../../../shared_web/src/text/messages.js";
import { copyFrom } from "../../../shared_web/src/ui/short_id.js";

/**
 * Hands the link in a field to the phone's menu for sharing, or else to the clipboard. Says what came of it, in words
 * for the player, or nothing if the menu has spoken for itself.
 */
export async function shareLink(field: HTMLInputElement, text: string): Promise<string> {
  const url = field.value;
  if (navigator.share) {
    // Sharing also fails when the player closes the phone's menu, which is no reason to say anything.
    await navigator.share({ text, url }).catch(() => undefined);
    return "";
  }
  return (await copyFrom(field)) ? t("share.copied") : t("share.copyByHand");
}
