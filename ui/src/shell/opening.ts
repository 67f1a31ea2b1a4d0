// What is fetched before the window is first drawn, and what after.

import { Markdown } from "../markdown/deferred";
import { fetchFirstOffers } from "../repo/firstOffers";
import { useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import * as parts from "./deferred";

/** A core that takes longer than this is waited for in plain sight. */
const PATIENCE_MS = 1000;
/** The core has most often judged the repositories while the webview started. A large one is not waited for. */
const OFFERS_MS = 60;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The courses are the last thing that the core tells of. */
function toldEverything(): Promise<void> {
  return new Promise((resolve) => {
    const stop = useWorkspace.subscribe(({ courses }) => {
      if (!courses) return;
      stop();
      resolve();
    });
  });
}

async function fetchWhatShows() {
  const fonts = ["--sans", "--mono"].map((name) => getComputedStyle(document.documentElement).getPropertyValue(name));
  const wanted: Promise<unknown>[] = fonts.map((font) => document.fonts.load(`1em ${font}`));
  const markdown = Markdown.preload();
  if (useNavigation.getState().chat !== null) wanted.push(parts.ChatPanel.preload(), markdown);
  await toldEverything();
  const { notes, repos } = useWorkspace.getState();
  if (Object.keys(notes).length > 0) wanted.push(markdown);
  wanted.push(Promise.race([fetchFirstOffers(Object.values(repos)), pause(OFFERS_MS)]));
  await Promise.allSettled(wanted);
}

/** Resolves once the window can be drawn whole. Drawn piece by piece, it would flicker and be laid out each time. */
export function readyToDraw(): Promise<unknown> {
  return Promise.race([fetchWhatShows(), pause(PATIENCE_MS)]);
}

/** Loads all that one key or click can open, so that none of it appears late or misses what is typed next. */
export function preloadDeferred() {
  for (const part of Object.values(parts)) void part.preload();
}
