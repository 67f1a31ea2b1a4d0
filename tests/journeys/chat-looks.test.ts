// An evening's chat, audited by axe-core. Also leaves a picture of each state in `<target>/journeys/views/`.

import { join } from "node:path";

import { expect, journey, Key, PATIENCE_MS, SCREENSHOTS } from "./harness";
import { LABS, student } from "./steps";

const FENCE = "```";
const FIRST_HALF = String.raw`## Why the acceptor refuses

It has promised a ballot \(b\), and ignores lower ones [labs/src/paxos.py: "ballot >= promised"]. A server costs $5, and $n$ of them give

\[
|Q_1 \cap Q_2| \ge 2\left(\lfloor n/2 \rfloor + 1\right) - n \ge 2 \cdot \frac{n + 1}{2} - n = (n + 1) - n = 1
\]

| Nodes | Quorum | Chance of progress | What happens when the leader is elected twice |
|---|---|---|---|
| 3 | $|Q| = 2$ | $P(A|B)$ | The older ballot is refused by everyone |
| 5 | $ 2^2 - 1 $ | 99% | The same |

${FENCE}python
def accept(ballot, promised):  # called for every message that a proposer sends in the second phase
    return ballot`;
const SECOND_HALF = String.raw` >= promised
${FENCE}

1. Send **prepare**.
2. Wait for $$\frac{n + 1}{2}$$ promises.

\begin{align*}
f &= n - q \\ &< n/2
\end{align*}

So $\frac{a}{b}$ holds.`;

const LONG_MODEL = "meta-llama/llama-4-maverick-17b-128e-instruct-experimental";

const LOOKS = [
  { theme: "dark", size: { width: 1280, height: 720 } },
  { theme: "light", size: { width: 1920, height: 1080 } },
] as const;

for (const look of LOOKS) {
  journey(`maths, tools, three models and failures in the ${look.theme}`, async ({ lectern, servers }) => {
    const { window, chat, message, lastTurn, startWith } = student(lectern, servers);
    const column = (model: string) => chat.role("region", `Answer of ${model}`);
    const formulas = () => expect.poll(() => lastTurn.css(".katex").count(), { timeout: PATIENCE_MS });
    async function audit(state: string) {
      await lectern.screenshot(join(SCREENSHOTS, "views", `chat-${state}-${look.theme}.png`));
      expect.soft(await lectern.accessibilityFaults(), state).toEqual([]);
    }
    for (const name of ["swift", LONG_MODEL, "tutor"]) {
      await lectern.cli("model", "set", "--base-url", servers.modelUrl, "--model", name, "--window", "128000");
    }
    await startWith("labs", LABS, look);

    await servers.reply({ kind: "calls", text: "Let me see.", calls: [{ name: "guess", arguments: { lab: 4 } }] });
    await servers.reply({ kind: "held", first: FIRST_HALF, rest: SECOND_HALF });
    await message.type("Why does @git:labs:src/paxos.py refuse my ballot?", Key.ENTER);
    await lastTurn.shows("return ballot");
    await formulas().toBe(6);
    await audit("streaming");
    await servers.release();
    await lastTurn.role("button", "Regenerate").appears();
    await formulas().toBe(9);
    await audit("answer");
    await lastTurn.role("button", /^Could not use/).click();
    await audit("tool");

    const last = await lastTurn.css(".markdown > p").nth(-1).element();
    await lectern.driver.executeScript(
      "arguments[0].scrollIntoView(); getSelection().selectAllChildren(arguments[0])",
      last,
    );
    await chat.role("button", "Ask in a branch").appears();
    await audit("selection");
    await chat.role("button", "Ask in a branch").click();
    await message.shows(String.raw`> So \(\frac{a}{b}\) holds.`);

    for (const name of ["swift", LONG_MODEL]) {
      await chat.role("button", "Compare models").click();
      await window.role("menuitemcheckbox", name).click();
    }
    await audit("branch");
    await servers.reply({ kind: "daily-quota" }, "tutor");
    await servers.reply({ kind: "rate-limit", seconds: 200 }, "swift");
    await servers.reply({ kind: "text", text: FIRST_HALF + SECOND_HALF }, LONG_MODEL);
    await message.type("Why?", Key.ENTER);
    await column("swift").shows("Trying again in");
    await column(LONG_MODEL).role("button", "Chosen").appears();
    const isHigh = "const { top } = arguments[0].getBoundingClientRect(); return top > 0 && top < innerHeight / 2";
    const swift = await column("swift").element();
    await expect.poll(() => lectern.driver.executeScript(isHigh, swift), { timeout: PATIENCE_MS }).toBe(true);
    await audit("three-models");
    await chat.role("button", "Stop").click();

    await servers.reply({ kind: "text", text: "At last." }, "swift");
    await column("swift").role("button", "Retry").click();
    await column("swift").shows("At last.");
    await column(LONG_MODEL).role("button", "Chosen").appears();

    await servers.reply({ kind: "status", status: 401, message: "Incorrect API key provided." });
    await message.type("And then?", Key.ENTER);
    await lastTurn.shows("Incorrect API key");
    await audit("failure");
    await lastTurn.role("button", "Copy prompt").click();
    await lastTurn.role("button", "Paste answer").appears();
    await audit("waiting");
  });
}
