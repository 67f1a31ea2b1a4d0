import { expect, journey, Key } from "./harness";
import { block, LABS, PAXOS, student } from "./steps";

journey(
  "each failed pull names its cause and the way on, and the last good one stays in use",
  async ({ lectern, servers }) => {
    const { window, setUpModel, ask } = student(lectern, servers);
    const node = window.role("group", /^Repository /);
    const commit = await servers.commit("course/labs", LABS);
    await lectern.open();
    await setUpModel();

    const field = window.role("textbox", "Paste a repository URL");
    await field.type("my homework", Key.ENTER);
    await window.role("alert").appears();
    expect(await field.attribute("aria-invalid")).toBe("true");

    await field.fill(servers.url("course/lbas"));
    await window.press(Key.ENTER);
    await node.shows(/Error.*Host Not Trusted/s);
    await node.role("button", `Trust ${servers.gitHost}`).click();
    await node.shows(/Error.*Repository Not Found/s);
    expect(await node.role("button", "Filter files").count()).toBe(0);

    await node.role("textbox", "Alias").fill("labs");
    await node.role("textbox", "Repository URL").fill(servers.url("course/labs"));
    await window.press(Key.ENTER);
    await node.shows("Pulled");

    await servers.commit("course/labs", { "src/paxos.py": "rewritten\n" });
    await servers.fault("unauthorized");
    await node.role("button", "Pull").click();
    await node.shows(/Error.*Authentication Failed.*last good pull is still in use/s);
    await node.shows(commit.slice(0, 7));
    expect(await ask("Explain @git:labs:src/paxos.py please")).toContain(block("labs/src/paxos.py", PAXOS));

    await servers.fault("drop-mid-pack");
    await node.role("button", "Retry").click();
    await node.shows(/Error.*Network/s);

    await servers.fault("hold-mid-pack");
    await node.role("button", "Retry").click();
    await node.shows("Receiving");
    await node.role("button", "Cancel").click();
    await node.text("Pulling").disappears();
    await node.shows(commit.slice(0, 7));

    await servers.fault("none");
    await node.role("button", /^(Pull|Retry)$/).click();
    await expect.poll(() => node.read()).toMatch(new RegExp(`Pulled(?!.*${commit.slice(0, 7)}).*just now`, "s"));
    expect(await ask("And now @git:labs:src/paxos.py please")).toContain(block("labs/src/paxos.py", "rewritten\n"));

    await window.role("button", "Settings").click();
    await window.role("button", "Trusted hosts").click();
    await window.role("button", `Remove ${servers.gitHost}`).click();
    await window.role("region", "Trusted hosts").shows("None.");
  },
);
