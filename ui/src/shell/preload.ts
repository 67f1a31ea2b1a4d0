// What is loaded before the first paint, and what after.

import { Markdown } from "../markdown/deferred";
import { prefetchOffers } from "../repo/prefetchedOffers";
import { useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import * as parts from "./deferred";

/** After this long the window is drawn anyway, in its loading state. */
const MAX_WAIT_MS = 1000;
/** The wait for course offers. The core has usually computed them while the webview started. */
const OFFERS_MS = 60;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves once the core has sent its initial state, of which the courses come last. */
function initialStateLoaded(): Promise<void> {
  return new Promise((resolve) => {
    const stop = useWorkspace.subscribe(({ courses }) => {
      if (!courses) return;
      stop();
      resolve();
    });
  });
}

async function loadFirstPaint() {
  const fonts = ["--sans", "--mono"].map((name) => getComputedStyle(document.documentElement).getPropertyValue(name));
  const wanted: Promise<unknown>[] = fonts.map((font) => document.fonts.load(`1em ${font}`));
  const markdown = Markdown.preload();
  if (useNavigation.getState().chat !== null) wanted.push(parts.ChatPanel.preload(), markdown);
  await initialStateLoaded();
  const { notes, repos } = useWorkspace.getState();
  if (Object.keys(notes).length > 0) wanted.push(markdown);
  wanted.push(Promise.race([prefetchOffers(Object.values(repos)), pause(OFFERS_MS)]));
  await Promise.allSettled(wanted);
}

/** Resolves once the window can be drawn whole. Drawn piece by piece, it would flicker and be laid out each time. */
export function readyToDraw(): Promise<unknown> {
  return Promise.race([loadFirstPaint(), pause(MAX_WAIT_MS)]);
}

/** Loads all that one key or click can open, so that none of it appears late or misses what is typed next. */
export function preloadDeferred() {
  for (const part of Object.values(parts)) void part.preload();
}
