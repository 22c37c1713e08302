// The players' faces, each on a disc 100 across. All have their eyes in the same place, so that
// one pair of eyes, open or glad, serves them all.

const INK = "#23202b";

/** @type {(outline: string, fill: string) => string} */
const shape = (outline, fill) => `<path d="${outline}" fill="${fill}"/>`;
/** @type {(x: number, y: number, rx: number, ry: number, fill: string) => string} */
const oval = (x, y, rx, ry, fill) =>
  `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;
/** @type {(outline: string, colour?: string, width?: number) => string} */
const line = (outline, colour = INK, width = 2) =>
  `<path d="${outline}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;
/** @type {(...left: string[]) => string} */
const bothSides = (...left) =>
  `${left.join("")}<g transform="matrix(-1 0 0 1 100 0)">${left.join("")}</g>`;
/** @type {(fill: string) => string} */
const disc = (fill) => oval(50, 50, 50, 50, fill);

const SMILE = line("M42 71q4 5 8-1 4 6 8 1");

export const FACES = {
  rabbit: [
    disc("#4f9fd3"),
    bothSides(
      shape("M34 44C22 24 26 6 35 6s14 18 12 36z", "#f7f3ee"),
      shape("M37 36c-6-12-5-23-2-23s7 11 7 22z", "#f3a9b5"),
    ),
    oval(50, 60, 31, 27, "#f7f3ee"),
    bothSides(oval(29, 65, 6, 4, "#f9c9cf")),
    shape("M45 62h10l-5 7z", "#e0748a"),
    SMILE,
  ],
  fox: [
    disc("#27485e"),
    bothSides(shape("M19 46 23 12l24 17z", "#ee8434"), shape("M25 36l2-16 11 9z", "#5b2c16")),
    shape("M12 58C16 36 30 26 50 26s34 10 38 32Q74 76 50 86 26 76 12 58z", "#ee8434"),
    bothSides(shape("M12 58q26-2 38 20v8Q26 76 12 58z", "#fff6ea")),
    oval(50, 78, 6, 4.5, INK),
  ],
  owl: [
    disc("#54408a"),
    bothSides(shape("M18 44 20 15l24 13z", "#7a563a")),
    oval(50, 56, 36, 33, "#9a7049"),
    bothSides(
      `<circle cx="35" cy="52" r="14" fill="#fff6e0" stroke="#f0c04d" stroke-width="3"/>`,
      line("M22 32q14-2 25 8", "#f3e6cf", 4),
      line("M35 77q4 5 8 0", "#f3e6cf"),
    ),
    shape("M44 61h12l-6 14z", "#f0a22e"),
  ],
  cat: [
    disc("#f6dfd0"),
    bothSides(shape("M18 48 22 13l24 16z", "#8f99ab"), shape("M25 36l2-15 10 8z", "#f3b7c0")),
    oval(50, 57, 35, 30, "#8f99ab"),
    line("M50 29v10M41 30l2 8M59 30l-2 8", "#667084", 3),
    oval(50, 70, 15, 11, "#f4f4f6"),
    bothSides(line("M30 66 12 63M30 71l-16 4", "#4b5364", 1.5)),
    shape("M45 62h10l-5 7z", "#e0748a"),
    SMILE,
  ],
  bear: [
    disc("#d9695c"),
    bothSides(oval(26, 28, 12, 12, "#96633b"), oval(26, 28, 6, 6, "#e9c79c")),
    oval(50, 56, 34, 31, "#96633b"),
    oval(50, 69, 16, 13, "#efd6b2"),
    oval(50, 64, 6, 4.5, INK),
    SMILE,
  ],
  robot: [
    disc("#39587a"),
    line("M50 28V15", "#c9d3de", 3),
    oval(50, 13, 5, 5, "#ff7b66"),
    bothSides(oval(17, 55, 6, 10, "#8d9bab")),
    `<rect x="19" y="27" width="62" height="56" rx="14" fill="#c9d3de"/>`,
    `<rect x="25" y="40" width="50" height="24" rx="11" fill="#8ff0e0"/>`,
    line("M40 73h20", "#5d6b7c", 4),
  ],
};

export const EYES = {
  open: [36, 64].map((x) => oval(x, 52, 4.5, 5.5, INK) + oval(x + 1.5, 50, 1.6, 1.6, "#fff")),
  glad: [bothSides(line("M30 55q6-9 12 0", INK, 3.5))],
};
