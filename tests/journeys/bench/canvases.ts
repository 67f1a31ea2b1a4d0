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

/** A repository and a note, both attached to a chat. */
function trio(number: number, columns: number, turns: number) {
  const [x, y] = [(number % columns) * 752, Math.floor(number / columns) * 592];
  const node = (id: string, dx: number, dy: number, rest: object) => ({
    ...{ id: `${id}${number}`, type: "text", text: "", x: x + dx, y: y + dy, width: 256, height: 160 },
    ...rest,
  });
  const thread = Array.from({ length: turns }, (_, turn) => ({ message: `Question ${turn + 1}`, answer: ANSWER }));
  return {
    nodes: [
      node("repo", 0, 0, { type: "link", url: `http://127.0.0.1/course/lab-${number}.git` }),
      node("note", 32, 384, { text: `## Lab ${number}\n\nRead the **handout** first.` }),
      node("chat", 416, 0, { lectern: { kind: "chat", title: `Lab ${number}`, turns: thread } }),
    ],
    edges: ["repo", "note"].map((from) => ({
      id: `${from}-${number}`,
      fromNode: `${from}${number}`,
      toNode: `chat${number}`,
    })),
  };
}

/** Imports a canvas on which the first chat, Lab 0, has `turns` turns and the others two. Its repositories stay unpulled. */
export async function importCanvas(lectern: Lectern, name: string, nodes: number, turns: number): Promise<void> {
  const columns = Math.ceil(Math.sqrt(nodes / 3));
  const trios = Array.from({ length: nodes / 3 }, (_, number) => trio(number, columns, number === 0 ? turns : 2));
  const path = join(lectern.folder, `${name}.canvas`);
  const file = { nodes: trios.flatMap((each) => each.nodes), edges: trios.flatMap((each) => each.edges) };
  await writeFile(path, JSON.stringify(file));
  await lectern.cli("canvas", "import", path);
}
