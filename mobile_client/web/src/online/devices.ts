// The devices that are signed in to the account.
import type { Device } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { day } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { closeSheet, showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { listSignIns, signDeviceOut } from "../sign_in/api.js";
import { entry } from "../sign_in/entry.js";
import { attempt, confirm } from "./form.js";
import { list } from "./panel.js";

function showDevices(token: string, devices: Device[]): void {
  const row = (device: Device): HTMLElement => {
    const name = device.kind || t("devices.unknown");
    const lang = device.kind ? "en" : undefined;
    if (device.current) return entry(name, t("devices.this"), undefined, lang);
    const signOut = attempt(t("profile.signOutYes"), async () => {
      await signDeviceOut(token, device.deviceId);
      const left = devices.filter((other) => other !== device);
      showDevices(token, left);
    });
    const back = (): void => showDevices(token, devices);
    const run = (): void => confirm(t("profile.signOutTitle"), t("devices.signOutText", { name }), signOut, back);
    const used = t("devices.used", { day: day(Number(device.lastUsed?.seconds) * 1000) });
    return entry(name, used, { label: t("profile.signOut"), run }, lang);
  };
  const ownFirst = [...devices].sort((a, b) => Number(b.current) - Number(a.current));
  showSheet({
    look: "ways-in",
    title: t("devices.title"),
    body: [list(t("devices.title"), ...ownFirst.map(row))],
    actions: [{ label: t("action.done"), run: closeSheet }],
    dismiss: closeSheet,
  });
}

/** It asks afresh, since a player may look just after signing in elsewhere. */
export function openDevices(token: string): void {
  listSignIns(token).then(
    ({ devices }) => showDevices(token, devices),
    (failure: unknown) => showMessage(t("devices.title"), describeFailure(failure)),
  );
}
