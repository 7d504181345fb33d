// The SDK animates the board by itself here, and the page only draws the sprites that it is given for each frame.
/* global match3 */
const { Match3, Mode, SpriteKind, Verdict } = match3;

const cellSize = 96;
// By the number of each Color. A block with no color is gray.
const colors = ["#8d93a8", "#f0525a", "#4cc46a", "#4a90f2", "#f7cf45", "#a86bf0", "#f79339", "#4fd8e0", "#f4f4f4"];

const server = new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:8080";
const client = new Match3({ server, animation: "built-in" });
const [statusLine, canvas, next] = ["status", "board", "next"].map((id) => document.getElementById(id));
const pen = canvas.getContext("2d");
let outcome = "";

function drawSprite({ kind, block, x, y, width, height, angle, opacity }) {
  const profile = client.game.profiles[block - 1];
  const isBlock = kind === SpriteKind.Block || kind === SpriteKind.LooseBlock;
  const isLight = [SpriteKind.Spark, SpriteKind.Beam, SpriteKind.Selection, SpriteKind.Hint].includes(kind);
  const isLayer = [SpriteKind.Jelly, SpriteKind.Floor, SpriteKind.Lock, SpriteKind.Cover].includes(kind);
  if (!isBlock && !isLight && !isLayer) return;
  const [w, h] = [width, height].map((side) => side * cellSize * (isBlock ? 0.84 : 0.96));
  pen.save();
  pen.translate(x * cellSize, y * cellSize);
  pen.rotate(angle);
  pen.globalAlpha = opacity * (isBlock ? 1 : 0.4);
  pen.fillStyle = profile ? colors[profile.color] : "white";
  pen.beginPath();
  pen.roundRect(-w / 2, -h / 2, w, h, cellSize / 4);
  pen.fill();
  if (isBlock && !profile.plain) {
    Object.assign(pen, {
      fillStyle: "#1d2440",
      font: "bold 36px sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
    pen.fillText(profile.token, 0, 0, w);
  }
  pen.restore();
}

function drawFrame() {
  requestAnimationFrame(drawFrame);
  if (!client.game) return;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#2b3560";
  for (const { x, y, hole } of client.game.cells) {
    if (!hole) pen.fillRect(x * cellSize + 2, y * cellSize + 2, cellSize - 4, cellSize - 4);
  }
  const { score, movesLeft, settled } = client.frame(drawSprite);
  const standing = client.online ? `${score} points, ${movesLeft} moves left` : "Reconnecting…";
  const text = settled && outcome ? outcome : standing;
  if (statusLine.textContent !== text) statusLine.textContent = text;
  canvas.ariaBusy = String(!settled);
  next.hidden = !(settled && outcome);
}

function showFailure({ message }) {
  statusLine.textContent = outcome = message;
}

function playOn() {
  outcome = "";
  return client.play({ mode: Mode.CAMPAIGN });
}

for (const phase of ["down", "move", "up", "cancel"]) {
  canvas.addEventListener(`pointer${phase}`, ({ offsetX, offsetY, pointerId }) => {
    if (phase === "down") canvas.setPointerCapture(pointerId);
    const cellsPerPixel = canvas.width / cellSize / canvas.clientWidth;
    client.touch(phase, offsetX * cellsPerPixel, offsetY * cellsPerPixel, pointerId);
  });
}
next.addEventListener("click", () => client.connect().then(playOn).catch(showFailure));

// This page sells no continues, so it declines each that is offered.
const decline = ({ state }) => state.continueOffer && client.resign();
client.on("board", (game) => {
  Object.assign(canvas, { width: game.width * cellSize, height: game.height * cellSize });
  decline(game);
});
client.on("update", ({ game }) => decline(game));
client.on("over", ({ result }) => {
  outcome = `${result.verdict === Verdict.WON ? "Won" : "Lost"} with ${result.score} points`;
});
client.on("stopped", ({ cause }) => showFailure(cause ?? { message: "The game is open on another device" }));

client.connect().then(playOn).catch(showFailure);
drawFrame();
