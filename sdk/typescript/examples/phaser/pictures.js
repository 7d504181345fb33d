// Stand-ins for art, drawn when first needed. A real game loads a picture for each block's token.

export const pictureSize = 128;

// By the number of each Color. A block with no color is gray.
const colors = ["#8d93a8", "#f0525a", "#4cc46a", "#4a90f2", "#f7cf45", "#a86bf0", "#f79339", "#4fd8e0", "#f4f4f4"];

/** The key of a texture: a block of a `color` with a `label`, or a white `layer`. */
export function pictureOf({ textures }, { color = 0, label = "", layer = false }) {
  const key = JSON.stringify([color, label, layer]);
  if (textures.exists(key)) return key;
  const texture = textures.createCanvas(key, pictureSize, pictureSize);
  const pen = texture.context;
  const margin = layer ? 3 : 12;
  pen.fillStyle = layer ? "white" : colors[color];
  pen.beginPath();
  pen.roundRect(margin, margin, pictureSize - 2 * margin, pictureSize - 2 * margin, layer ? 8 : 32);
  pen.fill();
  Object.assign(pen, {
    fillStyle: "#1d2440",
    font: "bold 48px sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillText(label, pictureSize / 2, pictureSize / 2, pictureSize - 3 * margin);
  texture.refresh();
  return key;
}
