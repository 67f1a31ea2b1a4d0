import { Key, Origin, type WebDriver, type WebElement } from "selenium-webdriver";

import { eventually } from "./patience";
import { describe, type Match, type Query, search } from "./queries";

export interface Point {
  x: number;
  y: number;
}

/** Moves in a drag. The canvas spends the first on telling a drag from a click. */
const DRAG_STEPS = 8;

/** Runs in the page. The element's centre once it has held still for a frame, or why a student could not point at it. */
const AIM = `
  const [element] = arguments;
  const centre = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const atCentre = () => document.elementFromPoint(centre().x, centre().y);
  if (!element.contains(atCentre())) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const before = centre();
  return new Promise(requestAnimationFrame).then(() => {
    const { x, y } = centre();
    if (x !== before.x || y !== before.y) return "it is moving";
    if (element.matches(":disabled, [aria-disabled=true]")) return "it is disabled";
    if (!element.contains(atCentre())) return "it is behind " + (atCentre()?.cloneNode().outerHTML ?? "the window's edge");
    return { x, y };
  });
`;

/** Runs in the page. Keeps the next click from it if the press misses the element, which may move after the aim. */
const GUARD = `
  const [element] = arguments;
  const guard = new AbortController();
  let missed;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const judge = (event) => {
      missed ??= !element.contains(event.target);
      if (!missed) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(type, judge, { capture: true, signal: guard.signal });
  }
  window.endGuard = () => (guard.abort(), missed === true);
`;

/** Runs in the page. */
const CONTEXT_MENU = `
  const [{ x, y }] = arguments;
  const event = new MouseEvent("contextmenu", { clientX: x, clientY: y, button: 2, bubbles: true, cancelable: true });
  document.elementFromPoint(x, y).dispatchEvent(event);
`;

/**
 * A way to find something in the window. It searches afresh at each use, so it outlasts redraws and restarts, and
 * each action first waits until it finds exactly one visible element.
 */
export class Locator {
  constructor(
    private readonly driver: () => WebDriver,
    private readonly queries: Query[] = [],
  ) {}

  /** By ARIA role and accessible name, as a screen reader would. While a modal is open, only its content has roles. */
  role(role: string, name?: Match): Locator {
    return this.#then({ by: "role", role, name });
  }

  /** By an element's own text, without that of its children. */
  text(text: Match): Locator {
    return this.#then({ by: "text", text });
  }

  /** For what has no role or text, such as an edge's handle. */
  css(selector: string): Locator {
    return this.#then({ by: "css", selector });
  }

  /** Those of the elements that show `text` anywhere inside them. */
  containing(text: Match): Locator {
    return this.#then({ by: "containing", text });
  }

  /** Counts from the end if negative. */
  nth(index: number): Locator {
    return this.#then({ by: "nth", index });
  }

  /** Waits until there is at least one. */
  async appears(): Promise<void> {
    await this.#eventually("find", async () => {
      if ((await this.count()) === 0) throw new Error("there is none");
    });
  }

  async disappears(): Promise<void> {
    await this.#eventually("see the end of", async () => {
      if ((await this.count()) > 0) throw new Error("it is still there");
    });
  }

  /** Waits until `text` stands anywhere in the element. */
  async shows(text: Match): Promise<void> {
    await this.#eventually(`read ${String(text)} in`, async () => {
      const shown = await this.#contents();
      if (!(typeof text === "string" ? shown.includes(text) : text.test(shown))) throw new Error(`it shows:\n${shown}`);
    });
  }

  /** Does not wait. */
  async count(): Promise<number> {
    return (await search(this.driver(), this.queries)).length;
  }

  /** The text as it is laid out, or a field's value. */
  read(): Promise<string> {
    return this.#eventually("read", () => this.#contents());
  }

  attribute(name: string): Promise<string | null> {
    return this.#eventually(`read ${name} of`, async () => (await this.#only()).getDomAttribute(name));
  }

  element(): Promise<WebElement> {
    return this.#eventually("find", () => this.#only());
  }

  /** Waits until the element is still, enabled and uncovered. In the window's coordinates. */
  centre(): Promise<Point> {
    return this.#eventually("point at", async () => {
      const aim = await this.driver().executeScript<Point | string>(AIM, await this.#only());
      if (typeof aim === "string") throw new Error(aim);
      return aim;
    });
  }

  async hover(): Promise<void> {
    await this.#pointerAt(await this.centre()).perform();
  }

  async click(): Promise<void> {
    let missed;
    do {
      const centre = await this.centre();
      await this.#eventually("click", async () => this.driver().executeScript(GUARD, await this.#only()));
      await this.#pointerAt(centre).press().release().perform();
      missed = await this.driver().executeScript<boolean>("return window.endGuard?.() ?? false");
    } while (missed);
  }

  /** At a point in the window, whatever is there. */
  async clickAt(point: Point): Promise<void> {
    await this.#pointerAt(point).press().release().perform();
  }

  /**
   * At the element's centre, or at a point in the window. The event is made in the page, since WebKitWebDriver never
   * lets go of the right button: it ends the press with a left click, and no later one reaches a menu's button.
   */
  async rightClick(at?: Point): Promise<void> {
    await this.driver().executeScript(CONTEXT_MENU, at ?? (await this.centre()));
  }

  async doubleClick(at?: Point): Promise<void> {
    await this.#pointerAt(at ?? (await this.centre()))
      .press()
      .release()
      .press()
      .release()
      .perform();
  }

  /** With the pointer, from this element's centre to another's or to a point in the window. */
  async dragTo(target: Locator | Point): Promise<void> {
    const to = target instanceof Locator ? await target.centre() : target;
    await this.drag(await this.centre(), to);
  }

  /** Between two points in the window. */
  async drag(from: Point, to: Point): Promise<void> {
    const drag = this.#pointerAt(from).press();
    for (let step = 1; step <= DRAG_STEPS; step++) {
      const along = (start: number, end: number) => Math.round(start + ((end - start) * step) / DRAG_STEPS);
      drag.move({ x: along(from.x, to.x), y: along(from.y, to.y), origin: Origin.VIEWPORT, duration: 0 });
    }
    await drag.release().perform();
  }

  /** Types text and `Key`s into the element. Unless it has the focus already, they go after what it holds. */
  async type(...keys: string[]): Promise<void> {
    await (await this.element()).sendKeys(...keys.map(forWebKit));
  }

  /** Types over what the element holds. */
  async fill(text: string): Promise<void> {
    await this.type(Key.chord(Key.CONTROL, "a"));
    await this.type(text || Key.BACK_SPACE);
  }

  /** Types wherever the focus is. Use `Key.chord` for modifiers. */
  async press(...keys: string[]): Promise<void> {
    await this.driver()
      .switchTo()
      .activeElement()
      .sendKeys(...keys.map(forWebKit));
  }

  #then(query: Query): Locator {
    return new Locator(this.driver, [...this.queries, query]);
  }

  #eventually<T>(verb: string, attempt: () => Promise<T>): Promise<T> {
    return eventually(`${verb} ${describe(this.queries)}`, attempt);
  }

  async #only(): Promise<WebElement> {
    const [first, ...others] = await search(this.driver(), this.queries);
    if (!first) throw new Error("there is none");
    if (others.length > 0) throw new Error(`there are ${others.length + 1}`);
    return first;
  }

  async #contents(): Promise<string> {
    const script = `const [it] = arguments; return it.matches("input, textarea, select") ? it.value : it.innerText`;
    return this.driver().executeScript<string>(script, await this.#only());
  }

  #pointerAt(point: Point) {
    return this.driver()
      .actions()
      .move({ ...point, origin: Origin.VIEWPORT, duration: 0 });
  }
}

/** WebKitWebDriver drops a typed line break. */
function forWebKit(keys: string): string {
  return keys.replaceAll("\n", Key.ENTER);
}
