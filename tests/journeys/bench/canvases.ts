import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import type { Lectern } from "../harness";

const ANSWER = `Any two **majorities** share a node, so a later ballot always hears of an earlier choice.

\`\`\`python
def quorum(n):
    return n // 2 + 1
\`\`\`

- With $n = 5$ that is three nodes.
- Two of them may fail.`;

interface Plan {
  /** Each is a repository and a note, both attached to a chat. */
  trios: number;
  /** How many of them have a second chat. */
  extraChats?: number;
  /** In the first chat, Lab 0. The others have two. */
  turns: number;
  url?: (number: number) => string;
}

const note = (lab: number) =>
  `## Lab ${lab}\n\nRead the **handout** first.\n\n- Ask about \`accept\`\n- Write the report`;

function trio(number: number, plan: Plan) {
  const { trios, extraChats = 0, url = (lab) => `http://127.0.0.1/course/lab-${lab}.git` } = plan;
  const [columns, turns] = [Math.ceil(Math.sqrt(trios)), number === 0 ? plan.turns : 2];
  const [x, y] = [(number % columns) * 752, Math.floor(number / columns) * 672];
  const node = (id: string, dx: number, dy: number, rest: object) => ({
    ...{ id: `${id}${number}`, type: "text", text: "", x: x + dx, y: y + dy, width: 256, height: 160 },
    ...rest,
  });
  const thread = Array.from({ length: turns }, (_, turn) => ({ message: `Question ${turn + 1}`, answer: ANSWER }));
  return {
    nodes: [
      node("repo", 0, 0, { type: "link", url: url(number) }),
      node("note", 32, 464, { text: note(number) }),
      node("chat", 416, 0, { lectern: { kind: "chat", title: `Lab ${number}`, turns: thread } }),
      ...(number < extraChats
        ? [node("more", 416, 256, { lectern: { kind: "chat", title: "Quorums", turns: thread } })]
        : []),
    ],
    edges: ["repo", "note"].map((from) => ({
      id: `${from}-${number}`,
      fromNode: `${from}${number}`,
      toNode: `chat${number}`,
    })),
  };
}

export function canvasFile(plan: Plan) {
  const trios = Array.from({ length: plan.trios }, (_, number) => trio(number, plan));
  return { nodes: trios.flatMap((each) => each.nodes), edges: trios.flatMap((each) => each.edges) };
}

/** Its repositories stay unpulled. */
export async function importCanvas(lectern: Lectern, name: string, nodes: number, turns: number): Promise<void> {
  const path = join(lectern.folder, `${name}.canvas`);
  await writeFile(path, JSON.stringify(canvasFile({ trios: nodes / 3, turns })));
  await lectern.cli("canvas", "import", path);
}
