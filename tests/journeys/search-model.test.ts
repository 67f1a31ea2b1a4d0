import { expect, journey, Key } from "./harness";
import { student } from "./steps";

const NOTES = {
  "dates.md": "# Dates\n\nThe midterm is on 12 May.\n",
  "parking.md": "# Parking\n\nLeave your vehicle behind the gym.\n",
};

journey("a search model is downloaded, switched and removed on the student's say", async ({ lectern, servers }) => {
  const { window, message, startWith } = student(lectern, servers);
  const settings = window.role("region", "Search");
  const english = settings.role("listitem").containing("English");
  const multilingual = settings.role("listitem").containing("Multilingual");
  const panel = window.role("dialog", "Search");
  await startWith("notes", NOTES);

  // The composer says that only keywords are used, and leads to Settings.
  await message.type("zeppelin");
  await window.role("group", "Passages").shows("No passage of notes fits");
  await window.role("button", "Get a search model").click();
  await english.shows(/\d+ MB/);

  // Cancelling is no failure.
  await servers.hubFault("hold");
  await english.role("button", "Download English").click();
  await english.shows(/Downloading [\d.]+ K?B of [\d.]+ K?B/);
  expect(Number(await english.role("progressbar").attribute("aria-valuenow"))).toBeGreaterThan(0);
  expect(await multilingual.role("button").attribute("disabled")).not.toBeNull();
  await english.role("button", "Cancel English").click();
  await english.role("button", "Download English").appears();
  expect(await settings.role("alert").count()).toBe(0);
  await window.role("list", "Disk use").text("Search models").appears();

  await servers.hubFault("drop");
  await english.role("button", "Download English").click();
  await settings.role("alert").shows("Could not download the search model");

  // A download goes on while the student works.
  await servers.hubFault("hold");
  await english.role("button", "Download English").click();
  await english.role("progressbar").appears();
  await window.role("button", "Canvas").click();
  await servers.hubFault("none");
  await window.role("region", /Notifications/).shows("The search model is ready");
  await window.role("button", "Get a search model").disappears();

  await window.press(Key.chord(Key.CONTROL, "k"));
  await panel.role("combobox").type("car");
  await panel.role("option").nth(0).shows("parking.md");
  await panel.role("region", "Passage").shows("meaning");
  expect(await panel.role("note").count()).toBe(0);
  await panel.role("button", "Search settings").click();
  await english.shows("In use");

  await multilingual.role("button", "Download Multilingual").click();
  await multilingual.shows("In use");
  await english.role("button", "Use English").click();
  await english.shows("In use");

  await settings.role("button", "Remove models").click();
  await window.role("alertdialog").role("button", "Remove").click();
  await settings.shows("Searching by keywords only.");
  await multilingual.role("button", "Download Multilingual").appears();
  await window.role("list", "Disk use").text("Search models").disappears();
});
