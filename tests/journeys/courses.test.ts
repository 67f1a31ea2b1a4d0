import { COURSE, coursesView, exercise, HAND_IN, inDays, shownDay } from "./course";
import { expect, journey, Key } from "./harness";
import { student } from "./steps";

journey(
  "a course is added, its deadline moves, and the model looks up what to hand in",
  async ({ lectern, servers }) => {
    const { window, chat, message, lastTurn, lastPrompt, setUpModel } = student(lectern, servers);
    const { deadlines, deadline, inbox, open, sync } = coursesView(lectern, servers);
    await servers.commit("ds300/course", COURSE);
    await lectern.open();
    await setUpModel();

    // One form adds it. The host is a private one, so it has to be trusted first.
    await open();
    await window.role("textbox", "Course code").type("DS300");
    expect(await lectern.accessibilityFaults()).toEqual([]);
    await window.role("textbox", "Repository URL or folder").type(servers.url("ds300/course"), Key.ENTER);
    await window.role("alert").shows("Host Not Trusted");
    await window.role("button", `Trust ${servers.gitHost}`).click();
    await deadlines.role("group", "Next 7 days").shows(new RegExp(`${shownDay(5)}.*23:59.*Exercise 2`, "s"));
    await deadlines.role("group", "Later").shows(/Exercise 3.*Exam/s);
    await window.role("alert").disappears();
    expect(await deadline(/Exercise 1/).count()).toBe(0);
    await deadlines.role("button", /^Past/).click();
    await deadline(/Exercise 1/).appears();
    await inbox.shows("No news yet");

    // A deadline opens on the line that states it.
    await deadline(/Exercise 3/)
      .role("button", /^exercise3\/README\.md ?, line 5$/)
      .type(Key.ENTER);
    const source = window.role("dialog", /exercise3\/README\.md$/);
    await source.css("mark").shows(`Deadline: ${inDays(15)} 23:59`);
    expect(await lectern.accessibilityFaults()).toEqual([]);
    await window.press(Key.ESCAPE);

    // The staff move it.
    await servers.commit("ds300/course", { "exercise3/README.md": exercise(3, "Raft", 22, HAND_IN) });
    await sync();
    const moved = inbox.role("listitem", /^Deadline changed: Exercise 3/);
    await moved.shows(new RegExp(`${shownDay(15)}.* → .*${shownDay(22)}`));
    await deadline(/Exercise 3/).shows(shownDay(22));
    await window.role("button", "Courses 1 unread").appears();
    expect(await lectern.accessibilityFaults()).toEqual([]);
    await moved.role("button", "See the change").click();
    const change = window.role("dialog", /^DS300: Exercise 3/);
    await change.css(".cm-line.listing-removed").shows(inDays(15));
    await change.css(".cm-line.listing-added").shows(inDays(22));
    await window.press(Key.ESCAPE);
    await window.role("button", "Courses").appears();

    // The model is told of the course, not of its documents, and fetches the one that it needs.
    await window.role("button", "Ask about this course").click();
    const lookup = { courseCode: "DS300", query: "exercise 3 hand in" };
    await servers.reply({ kind: "calls", text: "", calls: [{ name: "lookup_course_document", arguments: lookup }] });
    await servers.reply({
      kind: "text",
      text: 'Two things [exercise3/README.md: "raft.py and a report of two pages"].',
    });
    await message.fill("what do I hand in for exercise 3?");
    await window.press(Key.ENTER);
    await lastTurn.shows(/Looked up.*Two things/s);
    await chat.role("button", "Send").appears();
    const [first] = await servers.requests();
    expect(JSON.stringify(first?.body.messages)).toContain("DS300");
    expect(JSON.stringify(first?.body.messages)).not.toContain(HAND_IN);
    expect(await lastPrompt()).toContain(HAND_IN);
    await lastTurn.role("button", "README.md:9").appears();
  },
);

journey("documents show their fields, open at a line, and can be asked about", async ({ lectern, servers }) => {
  const { window, message } = student(lectern, servers);
  const { startWithCourse } = coursesView(lectern, servers);
  const documents = window.role("region", "Documents");
  const raft = documents.role("group", "Assignments").role("listitem", /Exercise 3/);
  await startWithCourse();

  await window.role("radio", "Settings").click();
  await window.role("textbox", "Public pages").type("https://ds300.example.org/", Key.ENTER);
  await window.role("radio", "Documents").click();
  await documents.role("group", "Syllabus").shows(/Credits.*10/s);
  expect(await raft.role("link", "Public page").attribute("href")).toMatch(/^https:\/\/ds300\.example\.org\/exercise3/);
  await raft
    .role("button", /line 9$/)
    .nth(0)
    .click();
  await window.role("dialog").css("mark").shows(HAND_IN);
  await window.press(Key.ESCAPE);

  // A search opens the groups that start folded.
  expect(await documents.role("listitem", /Time/).count()).toBe(0);
  await documents.role("searchbox").type("lecture time");
  await documents.role("listitem", /Time/).appears();
  await raft.disappears();
  await documents.role("searchbox").fill("");
  await documents.role("group", "Show only").role("button", "Assignments").click();
  await documents.role("group", "Syllabus").disappears();

  await raft.role("button", "Ask about this").click();
  await message.shows(/^@git:\S+:exercise3\/README\.md/);
  await window.press("why?");
  await message.shows("README.md why?");
});

journey(
  "a repository that looks like a course is offered, and the offer can be declined",
  async ({ lectern, servers }) => {
    const { window, repo, startWith } = student(lectern, servers);
    const { deadline } = coursesView(lectern, servers);
    await servers.commit("course/old", COURSE);
    await startWith("ds300", COURSE);
    await repo("ds300").shows("Looks like a course");

    await lectern.cli("repo", "add", servers.url("course/old"), "--alias", "old");
    await window.role("button", "Settings").click();
    await repo("old").role("button", "Do not track it").click();
    await repo("old").role("group", "Course offer").disappears();

    await lectern.restart();
    await repo("ds300").role("button", "Track…").click();
    const dialog = window.role("dialog", "Track as a course");
    await dialog.shows("3 assignments");
    expect(await dialog.role("textbox", "Course code").read()).toBe("DS300");
    await dialog.role("button", "Track").click();
    await deadline(/Exercise 3/).appears();

    await window.role("button", "Settings").click();
    await repo("old").shows(/Pulled.*tokens/s);
    expect(await window.role("group", "Course offer").count()).toBe(0);
  },
);

journey("a summary by the model says so, and one that fails leaves the extract", async ({ lectern, servers }) => {
  const { window, setUpModel } = student(lectern, servers);
  const { open, startWithCourse } = coursesView(lectern, servers);
  const documents = window.role("region", "Documents");
  await startWithCourse();
  await setUpModel();
  await open();
  await window.role("radio", "Documents").click();
  expect(await servers.requests()).toEqual([]);

  await servers.reply({ kind: "text", text: "Build Paxos this week. Hand it in on Canvas." });
  await servers.reply({ kind: "status", status: 401, message: "Bad key" });
  await window.role("button", "Notifications and summaries").click();
  await window.role("switch", "Let the model write summaries").click();
  await window.role("button", "Save").click();

  await documents.role("listitem", /Exercise 2/).shows(/Build Paxos this week.*Model-written/s);
  await documents.role("note").shows("The model did not write every summary");
  await documents.role("listitem", /Exercise 3/).shows("You will build Raft");
  expect(await documents.text(/^Model-written/).count()).toBe(1);
});

journey("no page of a course has a serious fault of accessibility", async ({ lectern, servers }) => {
  const { window } = lectern;
  const { deadline, inbox, open, startWithCourse, sync } = coursesView(lectern, servers);
  await startWithCourse({ ...COURSE, "schedule.md": `# Schedule\n\n- Exercise 2 is due ${inDays(1)} 23:59.\n` });
  await servers.commit("ds300/course", { "exercise4/README.md": exercise(4, "Gossip", 30) });
  await sync();
  await inbox.shows("New assignment");
  await window.role("checkbox", /Exercise 1/).click();

  for (const theme of ["light", "dark"] as const) {
    const audit = async (page: string) => expect(await lectern.accessibilityFaults(), `${page}, ${theme}`).toEqual([]);
    await lectern.restart({ theme });
    await open();
    await deadline(/Exercise 2/).shows("The sources disagree");
    await audit("all courses");
    await window.role("button", "DS300").click();
    await audit("overview");
    await window.role("radio", "Documents").click();
    await window.role("group", "Changed recently").shows("Exercise 4");
    await audit("documents");
    await window.role("radio", "Settings").click();
    await audit("settings");
    await window.role("button", "Notifications and summaries").click();
    await audit("notifications");
  }
});
