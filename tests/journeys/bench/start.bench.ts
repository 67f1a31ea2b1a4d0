// Holds Lectern's start, memory and idle cost against tests/minimal-canvas, for docs/performance.md.

import { setTimeout as pause } from "node:timers/promises";

import { onTestFinished } from "vitest";

import { expect, journey, Lectern, PATIENCE_MS } from "../harness";
import { binary } from "../harness/binaries";
import { film, paintedAt, showsSomething, type Frame } from "./picture";
import { percentile, report } from "./report";
import { Run } from "./run";
import { prepareTerm, publishRepos } from "./term";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const IDLE_SECONDS = Number(process.env.BENCH_IDLE_SECONDS ?? 65);
/** A picture that has stood for this long is the finished one. */
const STILL_MS = 1000;
/** Memory is read this long after the start. Lectern's first chores are over by then. */
const SETTLED_MS = 4000;
/** Idleness is measured from this long after the start. */
const IDLE_FROM_MS = 15_000;
/** A page that asks for every frame wakes hundreds of times a second, even if it draws nothing. */
const MOST_WAKE_UPS_A_SECOND = 30;

interface App {
  name: string;
  program: string;
  /** Its screen and home folder. */
  account: Lectern;
  figures: Record<string, number[]>;
}

const start = ({ program, account }: App) => Run.start(program, account.environment);

function note({ figures }: App, what: string, value: number) {
  (figures[what] ??= []).push(value);
}

async function measureStart(app: App) {
  const run = await start(app);
  try {
    const isFinished = (frames: Frame[]) => {
      const [last, now] = [frames.at(-1), performance.now()];
      if (now - run.startedAt > PATIENCE_MS) throw new Error(`${app.name} never came to rest.`);
      return !!last && now - run.startedAt > SETTLED_MS && now - last.at > STILL_MS && showsSomething(last);
    };
    const frames = await film(app.account.screen.picture, isFinished);
    note(app, "Painted (ms)", paintedAt(frames, 0.99) - run.startedAt);
    note(app, "Memory, PSS (MB)", run.memory());
    note(
      app,
      "Of it in WebKit's processes (MB)",
      run.memory("Pss", (name) => name.startsWith("WebKit")),
    );
    note(app, "Of it on the heap (MB)", run.memory("Pss_Anon"));
    note(app, "CPU until settled (ms)", run.processorMs());
    note(
      app,
      "Of it in the page's process (ms)",
      run.processorMs((name) => name.startsWith("WebKitWeb")),
    );
  } finally {
    await run.end();
  }
}

/** All at once, each on its own screen: what is idle is in nobody's way. */
async function measureIdle(app: App) {
  const run = await start(app);
  try {
    await pause(IDLE_FROM_MS);
    const [spent, sleeps] = [run.processorMs(), run.sleeps()];
    await pause(IDLE_SECONDS * 1000);
    note(app, `CPU in ${IDLE_SECONDS} idle seconds (ms)`, run.processorMs() - spent);
    const wakeUps = run.wakeUpsSince(sleeps);
    note(app, "Wake-ups in that time", wakeUps);
    expect.soft(wakeUps, app.name).toBeLessThan(MOST_WAKE_UPS_A_SECOND * IDLE_SECONDS);
    note(app, "On the heap after it (MB)", run.memory("Pss_Anon"));
  } finally {
    await run.end();
  }
}

journey("first paint, memory and idle cost", { timeout: 1_200_000 }, async ({ servers }) => {
  async function install(name: string, program: string): Promise<App> {
    const account = await Lectern.install(servers.hubUrl);
    onTestFinished(() => account.uninstall());
    return { name, program, account, figures: {} };
  }
  const minimal = await install("Minimal app", binary("minimal-canvas"));
  const canvas = await install("Lectern", binary("lectern-desktop"));
  const chat = await install("Lectern, a chat open", binary("lectern-desktop"));
  const apps = [minimal, canvas, chat];
  await publishRepos(servers);
  await Promise.all([prepareTerm(canvas.account, servers, false), prepareTerm(chat.account, servers, true)]);

  // As Lectern has by now, the minimal app gets one start to fill the caches of fonts and shaders.
  await measureStart({ ...minimal, figures: {} });
  for (let round = 0; round < ROUNDS; round++) for (const app of apps) await measureStart(app);
  if (IDLE_SECONDS > 0) await Promise.all(apps.map(measureIdle));

  const median = ({ figures }: App, what: string) => percentile(figures[what] ?? [], 0.5);
  const cell = (app: App, what: string) => {
    const values = app.figures[what] ?? [];
    if (values.length === 1) return median(app, what).toFixed(0);
    const range = `${Math.min(...values).toFixed(0)}–${Math.max(...values).toFixed(0)}`;
    const ratio = app === minimal ? "" : `, ${(median(app, what) / median(minimal, what)).toFixed(2)}×`;
    return `${median(app, what).toFixed(0)} (${range})${ratio}`;
  };
  await report("start", [
    `20 nodes; the median and range of ${ROUNDS} starts in turn:\n`,
    `| | ${apps.map(({ name }) => name).join(" | ")} |\n|---|---|---|---|`,
    ...Object.keys(minimal.figures).map((what) => `| ${what} | ${apps.map((app) => cell(app, what)).join(" | ")} |`),
  ]);
});
