// Scripts that run in the page.

const FRAMES = 120;

/** The times between frames while `step` runs at each. `before` and `after` run once. */
const frames = (step: string, before = "", after = "") => `
  const frame = () => new Promise(requestAnimationFrame);
  const sway = (at) => (at % 60 < 30 ? 1 : -1);
  return (async () => {
    ${before}
    const times = [];
    let last = await frame();
    for (let at = 0; at < ${FRAMES} && times.reduce((sum, time) => sum + time, 0) < 15000; at++) {
      ${step}
      const now = await frame();
      times.push(now - last);
      last = now;
    }
    ${after}
    return times;
  })();
`;

/** Fails a measurement in which the thing never moved. */
const moving = (selector: string) => ({
  before: `const thing = document.querySelector(${JSON.stringify(selector)}); const places = new Set();`,
  step: `places.add(thing.style.transform);`,
  after: `if (places.size < 3) throw new Error("It did not move.");`,
});

const viewport = moving(".react-flow__viewport");
export const PAN = frames(
  `${viewport.step} thing.dispatchEvent(new WheelEvent("wheel", { deltaX: 16 * sway(at), bubbles: true, cancelable: true }));`,
  viewport.before,
  viewport.after,
);

const node = moving('[aria-label="Note Lab 0"]');
export const DRAG = frames(
  `${node.step} mouse("mousemove", (x += 16 * sway(at)));`,
  `${node.before}
   let { x, y } = thing.getBoundingClientRect();
   const mouse = (type, clientX) =>
     thing.dispatchEvent(new MouseEvent(type, { clientX, clientY: y + 20, buttons: 1, view: window, bubbles: true }));
   mouse("mousedown", (x += 20));`,
  `mouse("mouseup", x); ${node.after}`,
);

export const SCROLL_THREAD = frames(
  `thread.scrollTop -= 12 * sway(at);`,
  `const thread = document.querySelector("[aria-label=Thread]");`,
);

export const IDLE = frames("");

/**
 * Starts to note which elements change or are rendered again. React keeps each element's props on it, and gives it new
 * ones at every render, even one that leaves the document as it was.
 */
export const WATCH = `
  const props = (element) => element[Object.keys(element).find((key) => key.startsWith("__reactProps"))];
  const before = new Map([...document.body.querySelectorAll("*")].map((element) => [element, props(element)]));
  const touched = new Set();
  const observer = new MutationObserver((changes) => changes.forEach(({ target }) => touched.add(target)));
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  window.redrawn = () => {
    observer.disconnect();
    for (const [element, was] of before) if (props(element) !== was) touched.add(element);
    const turn = [...document.querySelectorAll("article")].at(-1);
    const node = document.querySelector('[aria-label="Chat Lab 0"]');
    const live = [...touched].filter((each) => each.isConnected);
    const count = (root) => live.filter((each) => root.contains(each)).length;
    const elsewhere = live.filter((each) => !turn.contains(each) && !node.contains(each));
    const watched = [...before.values()].filter(Boolean).length;
    const name = (each) => each.cloneNode().outerHTML ?? each.data;
    return { watched, turn: count(turn), node: count(node), elsewhere: elsewhere.map(name) };
  };
`;

export interface Redrawn {
  watched: number;
  turn: number;
  node: number;
  elsewhere: string[];
}
