import { rm } from "node:fs/promises";
import { join } from "node:path";

import { expect, journey, Key } from "./harness";
import { LABS, PAXOS, student } from "./steps";

const HEADER = Array.from({ length: 200 }, (_, index) => `# Note ${index + 1}: <b>kept</b> as text\n`).join("");

journey("a citation opens what was sent, and a pull that changes it shows the diff", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, repo, startWith, setUpModel } = student(lectern, servers);
  const answer = lastTurn.role("group", "Answer");
  const citation = answer.role("button", "paxos.py:202");
  const viewer = window.role("dialog", "labs/src/paxos.py");
  await startWith("labs", { ...LABS, "src/paxos.py": HEADER + PAXOS });
  await setUpModel();

  // Half a citation is held back.
  await servers.reply({
    kind: "held",
    first: 'It keeps notes [paxos.py: "kept</b> as text"] and takes equal ballots [labs/src/paxos.py: "ballot >',
    rest: '= promised"], as Zab does [labs/src/zab.py: "epoch"]. It never waits [paxos.py: "sleep(0)"].',
  });
  await message.type("Compare @git:labs:src/paxos.py with @git:labs:src/raft.py#L2 please", Key.ENTER);
  await answer.shows(/paxos\.py:1\s+and takes equal ballots\s*$/);
  await servers.release();
  await chat.role("button", "Send").appears();

  // A good one opens on its line, from the keyboard too.
  expect(await citation.attribute("title")).toBe("“ballot >= promised”");
  await citation.type(Key.ENTER);
  await viewer.role("status", "Place").shows("line 202");
  await viewer.css("mark").shows("return ballot >= promised");
  await viewer.text("202").appears();
  await viewer.shows("# Note 200: <b>kept</b> as text");
  await window.press(Key.ESCAPE);
  await viewer.disappears();
  expect(await answer.css(":focus").read()).toContain("paxos.py:202");

  await answer.role("button", "paxos.py:1").click();
  await viewer.role("button", "Next place").click();
  await viewer.css("mark").shows("# Note 2:");
  await viewer.role("button", "Close").click();

  // The bad ones say what is wrong.
  await answer.role("button", "Unverified: zab.py was not sent").click();
  await window.role("dialog", "Unverified citation").shows(/labs\/src\/zab\.py was not sent.*epoch/s);
  await window.press(Key.ESCAPE);
  await answer.role("button", "Unverified: quote not found in paxos.py").click();
  await viewer.shows(/These words are not in.*sleep\(0\).*Note 1:/s);
  await viewer.role("button", "Close").click();

  // Staff change the cited line, and a line of the other file that was not sent.
  const commit = await servers.commit("course/labs", {
    "src/paxos.py": HEADER + PAXOS.replace(">=", ">"),
    "src/raft.py": LABS["src/raft.py"].replace("vote", "grant"),
  });
  await repo("labs").role("button", /^Pull/).click();
  await repo("labs").shows(new RegExp(`Pulled.*tokens.*${commit.slice(0, 7)}`, "s"));
  await lastTurn.shows("2 files that this answer used have since changed. It cites 1 of them.");
  await lastTurn.role("button", "paxos.py cited, changed").click();
  const changes = window.role("dialog", "Changed since this answer");
  await changes.css(".cm-line.listing-removed").shows("return ballot >= promised");
  await changes.css(".cm-line.listing-added").shows("return ballot > promised");
  await changes.role("listbox", "Changed files").type(Key.ARROW_DOWN);
  await changes.role("region", "Diff").shows("The change lies outside the lines that were sent.");
  await changes.role("button", "Close").click();

  // The viewer is as it was, even with no clone and no cache.
  await citation.click();
  await viewer.css("mark").shows("return ballot >= promised");
  await lectern.quit();
  for (const name of ["repos", "cache.db"]) await rm(join(lectern.home, name), { recursive: true });
  await lectern.open();
  await citation.click();
  await viewer.css("mark").shows("return ballot >= promised");
});
