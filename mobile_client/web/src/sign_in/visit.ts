import { t } from "../../../shared_web/src/text/messages.js";
import { showSheet } from "../../../shared_web/src/ui/sheet.js";

/** Where the player has come to these sheets from. */
export interface Visit {
  /** Of the account that they are in. There is none if the server takes no guests, or has refused the token. */
  token: string | undefined;
  /** Leads on when the sheets are done with, unless the page starts again as another account. */
  back: () => void;
}

export function tell({ back }: Visit, title: string, text: string): void {
  showSheet({ title, text, actions: [{ label: t("action.ok"), run: back }], dismiss: back });
}
