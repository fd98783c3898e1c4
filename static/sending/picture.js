// A result as a picture. It holds no link.

/**
 * Every text comes ready worded, so that this script needs no catalogue.
 * @typedef {object} Card
 * @property {string} title
 * @property {string} headline
 * @property {{name: string, figure: string, side: number}[]} scores
 * @property {string} [earned] The one line that a win earned.
 * @property {number[][]} [race] Each side's totals, round by round.
 * @property {string} footer
 * @property {string} sentence The same, as text.
 */

const SIZE = 1080;
const MARGIN = 70;
const SIDE_COLOURS = ["#9cc6f7", "#f7aaa0", "#a5dcab", "#dabcf1"];
const SIDE_DASHES = [[], [22, 14], [6, 12], [30, 10, 6, 10]];
const PALE = "#d8ebe3";
const SANS = "system-ui, sans-serif";

const cardsImage = new Image();
cardsImage.src = new URL("../icons/cards.svg", import.meta.url).href;

/**
 * This is synchronous, since an iPhone opens its share sheet only within the tap.
 * @param {Card} card
 * @returns {string} a data address
 */
export function drawPicture({ title, headline, scores, earned, race, footer }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: race ? SIZE + 120 : SIZE - 160 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const felt = pen.createRadialGradient(SIZE / 2, 360, 60, SIZE / 2, 360, 700);
  felt.addColorStop(0, "#1d6352");
  felt.addColorStop(1, "#12463a");
  Object.assign(pen, { fillStyle: felt, textAlign: "center", lineJoin: "round", lineCap: "round" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (cardsImage.naturalWidth) pen.drawImage(cardsImage, SIZE / 2 - 153, 50, 306, 180);
  drawText(pen, title, 290, { size: 40, colour: PALE });
  drawText(pen, headline, 400, { size: 88, colour: "#fff", font: "Georgia, serif", isBold: true });
  const width = (SIZE - 2 * MARGIN) / scores.length;
  scores.forEach(({ name, figure, side }, place) => {
    const column = { colour: SIDE_COLOURS[side], x: MARGIN + width * (place + 0.5), width: width - 30, isBold: true };
    drawText(pen, figure, 580, { ...column, size: 170 });
    drawText(pen, name, 650, { ...column, size: 46 });
  });
  if (earned) drawPill(pen, earned, 740);
  if (race) drawRace(pen, race, earned ? 820 : 720, canvas.height - 150);
  drawText(pen, footer, canvas.height - 65, { size: 44, colour: PALE });
  return canvas.toDataURL("image/png");
}

/**
 * The text is drawn smaller if it would not fit.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} y
 * @param {{size: number, colour: string, font?: string, isBold?: boolean, x?: number, width?: number}} style
 */
function drawText(pen, text, y, { size, colour, font = SANS, isBold = false, x = SIZE / 2, width = SIZE - 2 * MARGIN }) {
  const useSize = (/** @type {number} */ pixels) => (pen.font = `${isBold ? 700 : 400} ${pixels}px ${font}`);
  useSize(size);
  useSize(Math.floor(size * Math.min(1, width / pen.measureText(text).width)));
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} y
 */
function drawPill(pen, text, y) {
  pen.font = `700 44px ${SANS}`;
  const width = Math.min(pen.measureText(text).width, SIZE - 4 * MARGIN);
  Object.assign(pen, { strokeStyle: "#f0cf72", lineWidth: 84 });
  drawLine(pen, [[(SIZE - width) / 2, y], [(SIZE + width) / 2, y]]);
  drawText(pen, text, y + 15, { size: 44, colour: "#1c2120", isBold: true, width });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} race
 * @param {number} top
 * @param {number} bottom
 */
function drawRace(pen, race, top, bottom) {
  const [low, high] = [Math.min(0, ...race.flat()), Math.max(1, ...race.flat())];
  race.forEach((totals, side) => {
    Object.assign(pen, { strokeStyle: SIDE_COLOURS[side], lineWidth: 8 });
    pen.setLineDash(SIDE_DASHES[side]);
    const step = (SIZE - 2 * MARGIN) / (totals.length - 1);
    drawLine(pen, totals.map((total, round) => [MARGIN + step * round, bottom - ((bottom - top) * (total - low)) / (high - low)]));
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} points
 */
function drawLine(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}
