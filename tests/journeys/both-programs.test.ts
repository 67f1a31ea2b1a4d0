import { join } from "node:path";

import { expect, journey, SCREENSHOTS } from "./harness";
import { block, LABS, PAXOS, student } from "./steps";

/** One page that shows `line`. It is all ASCII, so an offset in the text is one in the file. */
function pdf(line: string): string {
  const content = `BT /F 12 Tf 72 700 Td (${line}) Tj ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>",
  ];
  let file = "%PDF-1.7\n";
  let table = "xref\n0 6\n0000000000 65535 f \n";
  for (const [at, object] of objects.entries()) {
    table += `${`${file.length}`.padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}

// A program reads a PDF by starting itself again. The two files differ, so that neither finds the other's work cached.
journey("the command and the window each pull a repository and send its code and PDF", async ({ lectern, servers }) => {
  const { startWith, setUpModel, ask } = student(lectern, servers);

  await servers.commit("course/week1", { ...LABS, "slides.pdf": pdf("A leader has one term") });
  await lectern.cli("host", "trust", servers.gitHost);
  await lectern.cli("repo", "add", servers.url("course/week1"));
  const printed = await lectern.cli("prompt", "Sum up @git:week1", "--budget", "2000");
  expect(printed).toContain(block("week1/src/paxos.py", PAXOS));
  expect(printed).toContain("A leader has one term");

  await startWith("week2", { ...LABS, "slides.pdf": pdf("Any two majorities overlap") });
  await setUpModel();
  const sent = await ask("Sum up @git:week2 please");
  expect(sent).toContain(block("week2/src/paxos.py", PAXOS));
  expect(sent).toContain("Any two majorities overlap");
  await lectern.screenshot(join(SCREENSHOTS, "both-programs.png"));
});
