import { expect, journey, Key } from "./harness";
import { block, LABS, RAFT, student } from "./steps";

const topic = (title: string, filler: string) => `## ${title}\n\n${`${filler}\n`.repeat(400)}\n`;
const LATE_POLICY = "Each late day costs ten percent of the grade.";
const TOKEN = `ghp_${"x7Kq2Lm9Zr4T".repeat(3)}`;

const COURSE = {
  ...LABS,
  "handbook.md":
    topic("Rooms", "Lectures are held in the north wing.") +
    `## Late work\n\n${LATE_POLICY}\n\n` +
    topic("Books", "The library keeps copies on reserve."),
  "scripts/upload.sh": `# Uploads a submission to the autograder.\ncurl -H "Authorization: ${TOKEN}" "$AUTOGRADER"\n`,
};

journey("a question with no mention brings its passages, and the answer cites them", async ({ lectern, servers }) => {
  const { window, chat, message, lastTurn, repo, startWith, setUpModel, lastPrompt } = student(lectern, servers);
  const passages = chat.role("group", "Passages");
  await startWith("labs", COURSE);
  await setUpModel();
  await repo("labs").role("button", "Sends: Relevant passages").appears();
  await passages.shows("Passages of labs that fit your question will be sent.");

  await message.type("What does a late day cost?");
  await passages.role("button", /handbook\.md/).click();
  const before = window.role("dialog", "What will be sent");
  await before.role("option", /handbook\.md/).shows(/Passages.*Found by the question.*late/s);
  await before.role("note").shows("keywords only");
  await window.press(Key.ESCAPE);

  await servers.reply({ kind: "text", text: 'Ten percent [labs/handbook.md: "late day costs ten percent"].' });
  await message.type(Key.ENTER);
  await lastTurn.shows("Ten percent");
  expect(await lastPrompt()).toContain(LATE_POLICY);
  expect(await lastPrompt()).not.toContain(RAFT);

  await lastTurn.role("button", /^1 file · /).click();
  const sent = window.role("dialog", "What was sent");
  await sent.role("option", /handbook\.md/).shows("Found by the question");
  await window.press(Key.ESCAPE);

  await lastTurn.role("button", /^handbook\.md:\d+/).click();
  await window.role("dialog", "labs/handbook.md").css("mark").shows(LATE_POLICY);
});

journey("a secret in a passage is masked, and Mentions only sends no passage", async ({ lectern, servers }) => {
  const { window, chat, lastTurn, repo, startWith, setUpModel, ask } = student(lectern, servers);
  await startWith("labs", COURSE);
  await setUpModel();

  const prompt = await ask("How do I upload to the autograder?");
  expect(prompt).toContain("Uploads a submission");
  expect(prompt).not.toContain(TOKEN);
  await lastTurn.role("note").containing("Masked 1 secret").appears();
  await lastTurn.role("button", /^\d+ files? · /).click();
  await window.role("option", /upload\.sh/).shows("1 secret masked");
  await window.press(Key.ESCAPE);

  await chat.role("button", "labs sends: Relevant passages").type(Key.ENTER);
  await window.role("menuitemradio", /^Mentions only/).type(Key.ENTER);
  await repo("labs").role("button", "Sends: Mentions only").appears();
  await chat.role("group", "Passages").disappears();
  expect(await ask("What does a late day cost?")).not.toContain("Start of file");
});

journey("the search panel covers a chat's repositories, and a hit becomes a mention", async ({ lectern, servers }) => {
  const { window, message, startWith, setUpModel, ask } = student(lectern, servers);
  const panel = window.role("dialog", "Search");
  const notes = "# Elections\n\nA node grants one vote in each term.\n";
  await servers.commit("course/notes", { "week 2/raft.md": notes });
  await startWith("labs", COURSE);
  await lectern.cli("repo", "add", servers.url("course/notes"));
  await setUpModel();

  await message.type("Explain");
  await window.press(Key.chord(Key.CONTROL, "k"));
  await panel.shows("Search labs and notes");
  await window.press("zeppelin");
  await panel.shows("Nothing found in labs and notes");

  await panel.role("combobox").fill("vote term");
  await expect.poll(() => panel.role("option").count()).toBe(2);
  const second = await panel.role("option").nth(1).read();
  const [path, text] = second.includes("raft.py") ? ["labs/src/raft.py", RAFT] : ["notes/week 2/raft.md", notes];
  await window.press(Key.ARROW_DOWN);
  await panel.role("region", "Passage").shows(path);
  await window.press(Key.ENTER);
  await panel.disappears();
  await message.css(".mention:not(.mention-broken)").shows(/raft\.(py|md")#L1/);
  await window.press("briefly");
  await message.shows(/^Explain @git:.*#L\S+ briefly\s*$/);
  expect(await ask("")).toContain(block(path, text));

  await window.role("button", /^Search the repositories/).click();
  await panel.role("note").shows("keywords only");
  await panel.role("button", "Search settings").click();
  await window.css("section:focus").shows("Searching by keywords only.");
});
