// A student's canvas in mid-term: 6 pulled repositories, 8 chats and 6 notes, and a tracked course.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { COURSE, exercise } from "../course";
import { expect, type Lectern, type Servers } from "../harness";
import { canvasFile } from "./canvases";

const REPOS = 6;
const FILES_IN_EACH = 150;

function labFiles(lab: number): Record<string, string> {
  const step = (file: number, at: number) =>
    `def step_${lab}_${file}_${at}(log, term):\n    """Append entry ${at} unless its term is stale."""\n    return log + [term] if term >= ${at} else log\n\n`;
  const sources = Array.from({ length: FILES_IN_EACH }, (_, file): [string, string] => [
    `src/part${file % 10}/module${file}.py`,
    Array.from({ length: 25 }, (_, at) => step(file, at)).join(""),
  ]);
  return { ...Object.fromEntries(sources), "README.md": exercise(lab + 1, "Consensus", 10 + lab) };
}

/** Leaves the window closed. With `withChat`, it opens again with a chat's thread beside the canvas. */
export async function prepareTerm(lectern: Lectern, servers: Servers, withChat: boolean): Promise<void> {
  const { window } = lectern;
  const url = (lab: number) => servers.url(`course/lab-${lab}`);
  const path = join(lectern.folder, "Term.canvas");
  await writeFile(path, JSON.stringify(canvasFile({ trios: REPOS, extraChats: 2, turns: 5, url })));
  await lectern.cli("host", "trust", servers.gitHost);
  await lectern.cli("model", "set", "--base-url", servers.modelUrl, "--model", "tutor", "--window", "128000");
  await lectern.cli("repo", "add", servers.url("ds300/course"));
  await lectern.cli("course", "add", "DS300", "--repo", "course", "--role", "course-info");
  await lectern.cli("course", "sync");
  await lectern.cli("canvas", "import", path);

  await lectern.open();
  await window.css(".sidebar-row[title=Term]").click();
  await expect.poll(() => window.css(".react-flow__node").count()).toBe(20);
  await lectern.driver.executeScript(`document.querySelectorAll(".pull-buttons button").forEach((it) => it.click())`);
  await expect
    .poll(() =>
      window
        .css(".repo-node")
        .containing(/Pulled.*tokens/s)
        .count(),
    )
    .toBe(REPOS);
  await window.css("[role=progressbar]").disappears();
  await window.css('[aria-label="Fit all nodes"]').click();
  if (withChat) {
    await window.css('[aria-label="Chat Lab 0"] .node-section').click();
    await window.css("[aria-label=Thread] .katex").appears();
  }
  await lectern.quit();
}

export async function publishRepos(servers: Servers): Promise<void> {
  await servers.commit("ds300/course", COURSE);
  for (let lab = 0; lab < REPOS; lab++) await servers.commit(`course/lab-${lab}`, labFiles(lab));
}
