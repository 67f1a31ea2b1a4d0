import { Key, type Lectern, type Servers } from "./harness";

export const PAXOS = "def accept(ballot, promised):\n    return ballot >= promised\n";
export const RAFT = "def vote(term, current):\n    return term > current\n";

const PASSPHRASE = "correct horse battery";

export const LABS = {
  "README.md": "# Labs\n",
  "src/paxos.py": PAXOS,
  "src/raft.py": RAFT,
  "tests/test_paxos.py": "def test_accept():\n    assert accept(2, 1)\n",
  "package-lock.json": '{ "lockfileVersion": 3 }\n',
};

/** A file as the model gets it. */
export function block(path: string, text: string): string {
  return `--- Start of file: ${path} ---\n${text}--- End of file: ${path} ---`;
}

/** The places and moves that the journeys share. */
export function student(lectern: Lectern, servers: Servers) {
  const { window } = lectern;
  const chat = window.role("complementary", "Chat");
  const message = chat.role("textbox", "Message");
  const lastTurn = chat.role("article", "Turn").nth(-1);
  const repo = (alias: string) => window.role("group", `Repository ${alias}`);

  /** The last request's messages, as one text. */
  async function lastPrompt(): Promise<string> {
    const request = (await servers.requests()).at(-1);
    return request?.body.messages.map(({ content }) => content).join("\n") ?? "";
  }

  return {
    window,
    chat,
    message,
    lastTurn,
    repo,
    lastPrompt,

    /** Opens the window on a trusted host's repository, pulled and attached to an open chat. */
    async startWith(name: string, files: Record<string, string>, look?: Parameters<Lectern["open"]>[0]) {
      await servers.commit(`course/${name}`, files);
      await lectern.cli("host", "trust", servers.gitHost);
      await lectern.open(look);
      await window.role("textbox", "Paste a repository URL").type(servers.url(`course/${name}`), Key.ENTER);
      await repo(name).shows(/Pulled.*tokens/s);
    },

    async setUpModel(windowSize = 128_000) {
      await window.role("button", "Settings").click();
      await lectern.cli(
        "model",
        "set",
        "--base-url",
        servers.modelUrl,
        "--model",
        "tutor",
        "--window",
        `${windowSize}`,
      );
      await window.role("region", "Models").shows("tutor");
      await window.role("button", "Canvas").click();
    },

    async setMode(alias: string, mode: string) {
      await repo(alias)
        .role("button", /^Sends: /)
        .click();
      await window.role("menuitemradio", new RegExp(`^${mode}`)).click();
      await repo(alias).role("button", `Sends: ${mode}`).appears();
    },

    /** The journeys' session bus has no keyring, so the first secret asks for a passphrase. */
    async choosePassphrase() {
      const dialog = window.role("dialog", "Choose a passphrase");
      await dialog.css("[name=passphrase]:focus").type(PASSPHRASE);
      await dialog.css("[name=again]").type(PASSPHRASE, Key.ENTER);
      await dialog.disappears();
    },

    async unlock(passphrase = PASSPHRASE) {
      await window.role("dialog", "Unlock your credentials").css("[name=passphrase]").fill(passphrase);
      await window.press(Key.ENTER);
    },

    /** Sends `text`, waits for the whole answer, and returns what the model was sent. */
    async ask(text: string): Promise<string> {
      const answer = `Answer ${(await servers.requests()).length + 1}.`;
      await servers.reply({ kind: "text", text: answer });
      await message.type(text, Key.ENTER);
      await lastTurn.shows(answer);
      await chat.role("button", "Send").appears();
      return lastPrompt();
    },
  };
}
