import { make } from "../../../shared_web/src/ui/page.js";

let loaded: Promise<unknown> | undefined;

/** Those of the online screens, and of the sheets for signing in. */
export function loadOnlineStyles(): Promise<unknown> {
  const href = document.querySelector<HTMLMetaElement>("meta[name=online-styles]")?.content;
  return (loaded ??= new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error("the styles were not loaded"));
    document.head.append(Object.assign(make("link", ""), { rel: "stylesheet", href, onload, onerror }));
  }));
}
