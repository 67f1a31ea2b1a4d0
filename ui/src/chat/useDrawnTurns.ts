import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { NodeId, TurnPlace } from "../api/generated";
import { useScrollTarget, type ScrollTarget } from "../state/chats";
import { useThreads } from "../state/threads";
import { ThreadScroll } from "./ThreadScroll";

/** How many turns are drawn at a time, so that a long thread costs no more than a short one. */
const DRAWN = 24;
const STEP = 6;

/** The window of turns that is drawn: the last ones, or those around the scroll position or a scroll target. */
export function useDrawnTurns(chat: NodeId, places: TurnPlace[]) {
  const scroller = useRef<HTMLDivElement>(null);
  const scrolling = useRef<ThreadScroll>(null);
  /** The index of the first drawn turn. Null follows the thread's end. */
  const [start, setStart] = useState<number | null>(null);
  const [away, setAway] = useState(false);
  const lastStart = Math.max(0, places.length - DRAWN);
  const from = Math.min(start ?? lastStart, lastStart);

  function slide(edge: "earlier" | "later") {
    const next = Math.max(0, from + (edge === "earlier" ? -STEP : STEP));
    setStart(next >= lastStart ? null : next);
  }
  const onEdge = useEffectEvent(slide);
  const hasEnd = useEffectEvent(() => from === lastStart);
  useLayoutEffect(() => {
    if (!scroller.current) return;
    const made = new ThreadScroll(scroller.current, {
      hasEnd: () => hasEnd(),
      onEdge: (edge) => onEdge(edge),
      onAway: setAway,
    });
    scrolling.current = made;
    return () => made.stop();
  }, []);
  useLayoutEffect(() => scrolling.current?.settle(), [from]);

  function toEnd() {
    setStart(null);
    scrolling.current?.follow();
  }
  const onNewTurn = useEffectEvent(toEnd);
  useEffect(
    () =>
      useThreads.subscribe((now, was) => {
        const latest = now.latest[chat];
        // Following the longest of several answers would scroll the others out of sight.
        if (latest && latest !== was.latest[chat] && !now.turns[latest]?.side_by_side) onNewTurn();
      }),
    [chat],
  );

  const target = useScrollTarget(({ target }) => (target?.chat === chat ? target : null));
  const at = target ? places.findIndex(({ columns }) => columns.includes(target.turn)) : -1;
  const [placed, setPlaced] = useState<ScrollTarget | null>(null);
  if (at >= 0 && placed !== target) {
    setPlaced(target);
    setStart(Math.max(0, at - DRAWN / 2));
  }
  useLayoutEffect(() => {
    if (!target) return;
    const element = scroller.current?.querySelector<HTMLElement>(`[data-turns~="${target.turn}"]`);
    if (!element) return scrolling.current?.hold();
    scrolling.current?.show(element, target.keepIfVisible);
    if (!target.keepIfVisible) element.dataset.found = "true";
    useScrollTarget.setState({ target: null });
  }, [target, at]);

  const drawn = useMemo(() => places.slice(from, from + DRAWN), [places, from]);
  function step(edge: "earlier" | "later") {
    scrolling.current?.hold();
    slide(edge);
  }
  return { scroller, drawn, from, later: lastStart - from, away, toEnd, step };
}
