import { useEffect, useEffectEvent } from "react";

/**
 * Which part of the window the keys are for. The focus alone cannot tell: it falls to the body when a button is
 * disabled, a dialog closes or a click lands on nothing, and some clicks leave it where it was.
 */
export type Region = "canvas" | "elsewhere";

/** Spread on the element that is the canvas's region. Its menus and dialogs lie outside it, in portals. */
export const CANVAS_REGION = { "data-region": "canvas" };

const FIELDS = "input, textarea, select, [contenteditable]";

let lastUsed: Region = "elsewhere";

/** Notes each press of the pointer and each move of the focus from now on. `first` has the keys until there is one. */
export function followRegions(first: Region) {
  lastUsed = first;
  function note({ type, target }: Event) {
    if (!(target instanceof Element)) return;
    const region = target.closest("[data-region=canvas]") ? "canvas" : "elsewhere";
    if (type === "pointerdown" && region === "canvas" && lastUsed !== region) dropSelection();
    lastUsed = region;
  }
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, note, { capture: true });
}

/**
 * A press on a node would leave text selected in the chat, and Copy would take that. A field's own caret stays: some
 * buttons leave the focus there, and without a caret it would take no more keys.
 */
function dropSelection() {
  const selection = getSelection();
  const field = document.activeElement?.closest(FIELDS);
  if (!field?.contains(selection?.anchorNode ?? null)) selection?.removeAllRanges();
}

/** For an act that leads to a region before the focus is there, or without moving it. */
export function giveKeysTo(region: Region) {
  lastUsed = region;
}

/** Whether a key or a paste is meant for the canvas. A field keeps its own, also on a node. */
export function isForCanvas({ target }: Event): boolean {
  return lastUsed === "canvas" && !(target instanceof Element && target.closest(FIELDS));
}

/** Listens to the whole window, but never to the keys that an input method is using. */
export function useKeys(where: "anywhere" | "canvas", onKey: (event: KeyboardEvent) => void) {
  const keydown = useEffectEvent((event: KeyboardEvent) => {
    if (!event.isComposing && (where === "anywhere" || isForCanvas(event))) onKey(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => keydown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
