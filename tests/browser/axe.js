import axe from "axe-core";

/** What axe-core has against the screen that a page shows, by all of its default rules. */
export async function findInaccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // Half faded in, any text lacks contrast.
    const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
    for (const animation of ending) animation.finish();
    // axe-core draws texts on a canvas of its own, which a test that listens to the game's drawing must not hear.
    const { drawnTexts } = window;
    window.drawnTexts = new Set();
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    window.drawnTexts = drawnTexts;
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
  });
}
