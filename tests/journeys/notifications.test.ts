import { coursesView, exercise } from "./course";
import { expect, journey } from "./harness";
import { ProcessGroup } from "./harness/process-group";

journey("news reaches the desktop once it can, unless it is muted", async ({ lectern, servers, onTestFinished }) => {
  const { window } = lectern;
  const { inbox, startWithCourse, sync } = coursesView(lectern, servers);
  await startWithCourse();

  const desktop = new ProcessGroup(["dbus-monitor", "--address", lectern.bus, "member=Notify"]);
  onTestFinished(() => desktop.end());
  // The bus takes a listener's name away as it becomes a monitor.
  await expect.poll(() => desktop.stdout).toContain("NameLost");
  const notified = () => [...desktop.stdout.matchAll(/string "DS300: (Exercise \d)/g)].map(([, title]) => title);

  async function publish(number: number, topic: string) {
    await servers.commit("ds300/course", { [`exercise${number}/README.md`]: exercise(number, topic, 10 * number) });
    await sync();
    await inbox.shows(topic);
  }
  async function toggleMute() {
    await window.role("button", "Notifications and summaries").click();
    await window.role("switch", "Mute").click();
    await window.role("button", "Save").click();
    await window.role("dialog").disappears();
  }

  await publish(4, "Gossip");
  await window.css("[aria-busy=true]").containing("Sync now").disappears();
  expect(notified()).toEqual([]);
  await servers.serveNotifications(lectern.bus);
  await sync();
  await expect.poll(notified).toEqual(["Exercise 4"]);

  await toggleMute();
  await publish(5, "Sharding");
  await window.css("[aria-busy=true]").containing("Sync now").disappears();
  await toggleMute();
  await publish(6, "Q&A");
  await expect.poll(notified).toEqual(["Exercise 4", "Exercise 6"]);
  await expect.poll(() => desktop.stdout).toContain("Q&amp;A");
});
