import { Network } from "../support/network.js";
import { Phone } from "../support/phone.js";

/**
 * Every byte that the server sends an empty profile before its first swipe, headers, API and socket included. The player
 * takes their time, so that all which the page or the browser fetches by itself has come.
 */
export async function firstLoadBytes(test, server, options) {
  const network = await Network.to(test, server);
  const phone = await Phone.for(test, network, { secure: true, ...options });
  await phone.open();
  await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
  // The buttons' names depend on the language.
  await phone.page.locator("#play").tap();
  await phone.untilSeated(() => phone.page.locator("dialog[open] button.bold").tap());
  // A browser fetches the manifest and an icon when it likes, to see whether it may offer to install the page.
  await phone.devtools.send("Page.getInstallabilityErrors");
  await phone.page.waitForLoadState("networkidle");
  const bytes = network.bytes.down;
  await phone.move();
  phone.assertNoErrors();
  return bytes;
}
