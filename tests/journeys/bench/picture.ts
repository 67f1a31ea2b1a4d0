// What is on the screen and when, read from the X server's own memory. Neither app knows that it is watched.

import { closeSync, openSync, readSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

const SAMPLE_MS = 5;
/** Reading every row would take the apps' processor time. Text is taller than this. */
const ROW_STEP = 6;
/** The inside of a window of 1280 × 800 in the middle of the screen, as Xvfb has it with no window manager. */
const AREA = { x: 324, y: 204, width: 1272, rows: Math.floor(792 / ROW_STEP) };
/** Fewer pixels of ink than this are no canvas. */
const LEAST_INK = 1000;

export interface Frame {
  at: number;
  pixels: Uint32Array;
}

/** Each picture that differs from the one before, until `isOver`. `file` is Xvfb's, in the XWD format. */
export async function film(file: string, isOver: (frames: Frame[]) => boolean): Promise<Frame[]> {
  const screen = openSync(file, "r");
  const header = Buffer.alloc(100);
  readSync(screen, header);
  const [start, rowBytes] = [header.readUInt32BE(0) + 12 * header.readUInt32BE(76), header.readUInt32BE(48)];
  const [frames, pixels] = [[] as Frame[], new Uint32Array(AREA.width * AREA.rows)];
  const bytes = ({ buffer }: Uint32Array) => Buffer.from(buffer);
  try {
    while (!isOver(frames)) {
      for (let row = 0; row < AREA.rows; row++) {
        const from = start + (AREA.y + row * ROW_STEP) * rowBytes + 4 * AREA.x;
        readSync(screen, pixels, 4 * row * AREA.width, 4 * AREA.width, from);
      }
      const last = frames.at(-1);
      if (!last || !bytes(last.pixels).equals(bytes(pixels)))
        frames.push({ at: performance.now(), pixels: pixels.slice() });
      await pause(SAMPLE_MS);
    }
    return frames;
  } finally {
    closeSync(screen);
  }
}

/** The pixels that differ from their left neighbour: text, borders and lines, and not the flat ground. */
function ink({ pixels }: Frame): number[] {
  const found = [];
  for (let at = 1; at < pixels.length; at++) if (pixels[at] !== pixels[at - 1]) found.push(at);
  return found;
}

export function showsSomething(frame: Frame): boolean {
  return ink(frame).length >= LEAST_INK;
}

/** When `share` of the last picture's ink was first in its place. */
export function paintedAt(frames: Frame[], share: number): number {
  const last = frames.at(-1);
  if (!last || !showsSomething(last)) throw new Error("Nothing was painted.");
  const wanted = ink(last);
  const inPlace = ({ pixels }: Frame) =>
    wanted.filter((at) => pixels[at] === last.pixels[at] && pixels[at - 1] === last.pixels[at - 1]).length;
  return (frames.find((frame) => inPlace(frame) >= share * wanted.length) ?? last).at;
}
