import { Key, TouchPhase, type View } from "../core/view.js";

const phases = [
  ["pointerdown", TouchPhase.Down],
  ["pointermove", TouchPhase.Move],
  ["pointerup", TouchPhase.Up],
  ["pointercancel", TouchPhase.Cancel],
] as const;

const keys = new Map([
  ["ArrowLeft", Key.Left],
  ["ArrowRight", Key.Right],
  ["ArrowUp", Key.Up],
  ["ArrowDown", Key.Down],
  ["Enter", Key.Select],
  [" ", Key.Select],
  ["Escape", Key.Cancel],
]);

/** Hands fingers, the mouse and keys to the core, which makes sense of them. Touches are in CSS pixels of `stage`. */
export function listenForInput(stage: HTMLElement, view: View, afterInput: () => void): void {
  for (const [name, phase] of phases) {
    stage.addEventListener(name, (event) => {
      if (phase === TouchPhase.Down) {
        if (event.button !== 0) return;
        stage.setPointerCapture(event.pointerId);
      }
      const corner = stage.getBoundingClientRect();
      view.touch(phase, event.pointerId, event.clientX - corner.left, event.clientY - corner.top);
      afterInput();
    });
  }
  stage.addEventListener("keydown", (event) => {
    const key = keys.get(event.key);
    if (key === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    view.key(key);
    afterInput();
  });
  // Despite touch-action, Chromium makes an unseen fling of a quick swipe, and spends the next tap on stopping it.
  stage.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
  // A long press would bring up the browser's menu for saving the canvas.
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
