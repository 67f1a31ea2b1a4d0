const NEAR_END = 24;
/** How near an edge of the drawn turns the student may come before more are drawn. */
const NEAR_EDGE = 900;
/** A scroll within this long of a key, wheel or click counts as the student's own. */
const USER_INPUT_MS = 500;
const UP_KEYS = new Set(["Home", "PageUp", "ArrowUp"]);

interface ScrollListener {
  /** Whether the turns that are drawn reach to the thread's end. */
  hasEnd: () => boolean;
  onEdge: (edge: "earlier" | "later") => void;
  /** Whether there is more below than is in sight. */
  onAway: (away: boolean) => void;
}

/**
 * Keeps a thread at its end as it grows, until the student scrolls up to read. From then on it keeps what they are
 * reading in place, whatever is drawn or dropped above it. WebKit does not do that by itself.
 */
export class ThreadScroll {
  #following = true;
  #anchor: { element: HTMLElement; offset: number } | undefined;
  #top: number;
  #height: number;
  #contentHeight = 0;
  #touchedAt = -Infinity;
  readonly #observer = new ResizeObserver(() => this.settle());
  readonly #listening = new AbortController();

  constructor(
    private readonly scroller: HTMLElement,
    private readonly listener: ScrollListener,
  ) {
    this.#top = scroller.scrollTop;
    this.#height = scroller.clientHeight;
    for (const watched of [scroller, ...scroller.children]) this.#observer.observe(watched);
    scroller.addEventListener("scroll", () => this.settle(), this.#listening);
    const options = { signal: this.#listening.signal, passive: true };
    for (const input of ["wheel", "keydown", "pointerdown"]) {
      scroller.addEventListener(input, () => (this.#touchedAt = performance.now()), options);
    }
    // A scroll by key or wheel is animated, and following the answer once more would cancel it before its first frame.
    const stopFollowing = (upwards: boolean) => {
      if (upwards && this.#following && scroller.scrollTop > 0) this.hold();
    };
    scroller.addEventListener(
      "keydown",
      ({ key, target }) => stopFollowing(target === scroller && UP_KEYS.has(key)),
      options,
    );
    scroller.addEventListener("wheel", ({ deltaX, deltaY }) => stopFollowing(-deltaY > Math.abs(deltaX)), options);
  }

  stop() {
    this.#observer.disconnect();
    this.#listening.abort();
  }

  follow() {
    this.#touchedAt = -Infinity;
    this.#following = true;
    this.#top = this.scroller.scrollTop;
    this.settle();
  }

  /** Scrolls a turn to the top. With `keepIfVisible`, a turn that is in sight stays where it is. */
  show(element: HTMLElement, keepIfVisible: boolean) {
    const known = this.#anchor?.element === element ? this.#anchor.offset : element.offsetTop - this.scroller.scrollTop;
    const stays = keepIfVisible && known > -element.offsetHeight && known < this.scroller.clientHeight;
    this.#following = false;
    this.#anchor = { element, offset: stays ? known : 16 };
    this.#top = this.scroller.scrollTop;
    this.settle();
  }

  settle() {
    const { scroller, listener } = this;
    const distance = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    const moved = scroller.scrollTop - this.#top;
    // Content that shrinks, and a composer that changes height, move the scroller by themselves.
    const pushed = (moved < 0 && distance() <= 1) || scroller.clientHeight !== this.#height;
    // Content that shrank may have grown again since, which looks like a scroll away from the end.
    const regrown =
      this.#following &&
      scroller.scrollHeight !== this.#contentHeight &&
      performance.now() - this.#touchedAt > USER_INPUT_MS;
    const byUser = moved !== 0 && !pushed && !regrown;
    if (byUser) {
      this.#following = moved > 0 && listener.hasEnd() && (this.#following || distance() < NEAR_END);
      if (this.#anchor) this.#anchor.offset -= moved;
    }

    const anchor = this.#anchor?.element.isConnected ? this.#anchor : undefined;
    if (this.#following) scroller.scrollTop = scroller.scrollHeight;
    else if (anchor && Math.abs(anchor.element.offsetTop - anchor.offset - scroller.scrollTop) >= 1) {
      scroller.scrollTop = anchor.element.offsetTop - anchor.offset;
    }
    if (this.#following) this.#anchor = undefined;
    else if (byUser || !anchor) this.#anchor = this.#firstInSight();
    this.#top = scroller.scrollTop;
    this.#height = scroller.clientHeight;
    this.#contentHeight = scroller.scrollHeight;

    listener.onAway(!this.#following && (distance() > NEAR_END || !listener.hasEnd()));
    if (byUser && moved < 0 && scroller.scrollTop < NEAR_EDGE) listener.onEdge("earlier");
    if (byUser && moved > 0 && distance() < NEAR_EDGE) listener.onEdge("later");
  }

  /** Anchors the scroll position to what is in sight. Call it before an action that changes the thread. */
  hold() {
    this.#following = false;
    this.#anchor = this.#firstInSight();
  }

  #firstInSight() {
    const { scrollTop } = this.scroller;
    const turns = [...this.scroller.querySelectorAll<HTMLElement>(".turn")];
    const element = turns.find((turn) => turn.offsetTop + turn.offsetHeight > scrollTop);
    return element && { element, offset: element.offsetTop - scrollTop };
  }
}
