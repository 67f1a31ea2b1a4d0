// Prints the frame times of docs/performance.md. Only the redraws are asserted: the times depend on the machine.

import { join } from "node:path";

import { onTestFinished } from "vitest";

import { expect, journey, Key, SCREENSHOTS } from "../harness";
import { importCanvas } from "./canvases";
import { endlessModel } from "./model";
import { DRAG, IDLE, PAN, SCROLL_THREAD, WATCH, type Redrawn } from "./probes";
import { percentile, report } from "./report";

const CANVASES = { small: { nodes: 12, turns: 5 }, wide: { nodes: 300, turns: 5 }, long: { nodes: 12, turns: 500 } };
type Name = keyof typeof CANVASES;

const mean = (times: number[]) => times.reduce((sum, time) => sum + time, 0) / times.length;

journey("frame times, and what a streamed token redraws", { timeout: 1_200_000 }, async ({ lectern }) => {
  const { window } = lectern;
  const model = await endlessModel();
  onTestFinished(model.stop);
  await lectern.cli("model", "set", "--base-url", model.url, "--model", "tutor", "--window", "128000");
  for (const [name, { nodes, turns }] of Object.entries(CANVASES)) await importCanvas(lectern, name, nodes, turns);
  await lectern.open({ size: { width: 1280, height: 720 } });

  const times: Record<string, Partial<Record<Name, number[]>>> = {};
  const redraws: string[] = [];
  // By selector: working out the role and name of every element would take longer than what is measured.
  const labelled = (label: string) => window.css(`[aria-label="${label}"]`);

  for (const name of Object.keys(CANVASES) as Name[]) {
    async function measure(action: string, script: string) {
      (times[action] ??= {})[name] = await lectern.driver.executeScript<number[]>(script);
    }
    await window.css(`.sidebar-row[title=${name}]`).click();
    await window.css("h1").containing(name).appears();
    await labelled("Chat Lab 0").appears();
    await lectern.screenshot(join(SCREENSHOTS, `bench-${name}.png`));
    if (name !== "long") await measure("Pan with every node in view", PAN);

    await window.press(Key.chord(Key.CONTROL, "p"));
    await window.css(".finder input").type("Lab 0");
    await window
      .css("[cmdk-item]")
      .containing(/^Lab 0\s+Chats/)
      .click();
    await labelled("Thread").shows(`Question ${CANVASES[name].turns}`);
    await lectern.driver.executeScript(IDLE);
    if (name !== "long") {
      await measure("Pan at reading size", PAN);
      await measure("Drag a node", DRAG);
    }
    if (name !== "wide") await measure("Scroll the thread", SCROLL_THREAD);

    await labelled("Message").type("Go on", Key.ENTER);
    // What the send itself set off, such as the meter's new count, is over before the watch begins.
    await labelled("Thread").shows("Well,");
    await lectern.driver.executeScript(IDLE);
    await lectern.driver.executeScript(WATCH);
    model.flow();
    await measure("Stream an answer", IDLE);
    const { watched, turn, node, elsewhere } = await lectern.driver.executeScript<Redrawn>("return redrawn()");
    redraws.push(
      `| ${CANVASES[name].nodes} | ${CANVASES[name].turns} | ${watched} | ${turn} | ${node} | ${elsewhere.length} |`,
    );
    expect(Math.min(turn, node)).toBeGreaterThan(0);
    expect.soft(elsewhere).toEqual([]);
    model.endAnswer();
    await labelled("Chat Lab 0").shows(`${CANVASES[name].turns + 1} turns`);
  }

  const cell = (frames?: number[], small?: number[]) => {
    if (!frames) return "";
    const ratio = small ? ` (${(mean(frames) / mean(small)).toFixed(1)}×)` : "";
    return `${mean(frames).toFixed(0)} / ${percentile(frames, 0.95).toFixed(0)}${ratio}`;
  };
  await report("frames", [
    "Milliseconds between frames, mean / 95th percentile:\n",
    "| | 12 nodes, 5 turns | 300 nodes | 500 turns |\n|---|---|---|---|",
    ...Object.entries(times).map(
      ([action, { small, wide, long }]) =>
        `| ${action} | ${cell(small)} | ${cell(wide, small)} | ${cell(long, small)} |`,
    ),
    "\n| Nodes | Turns | Elements watched | Redrawn in the turn | In its node | Elsewhere |\n|---|---|---|---|---|---|",
    ...redraws,
  ]);
});
