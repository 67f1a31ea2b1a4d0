import { CalendarDays, LockOpen, Plus, RotateCw, ShieldCheck, X } from "lucide-react";
import { useState } from "react";
import { call } from "../../api/core";
import type { Course, CourseFeed } from "../../api/generated";
import { Ago } from "../../controls/Ago";
import { Button, IconButton } from "../../controls/Button";
import { ErrorCallout } from "../../controls/Callout";
import { Confirm } from "../../controls/Dialog";
import { orToast } from "../../controls/toasts";
import { askPassphrase } from "../../credentials/vault";
import { counted } from "../../format/quantities";
import { openDialog } from "../../state/courses";
import { useWorkspace } from "../../state/workspace";
import { Panel } from "../parts";
import "./feeds.css";

/** The calendars that a course follows. */
export function Feeds({ course }: { course: Course }) {
  return (
    <Panel
      title="Calendars"
      aside={
        <Button small variant="quiet" icon={Plus} onClick={() => openDialog({ kind: "feed", code: course.code })}>
          Follow a calendar
        </Button>
      }
    >
      {course.feeds.length === 0 && (
        <p className="course-none">If its dates are in Canvas, Moodle or Blackboard, follow that calendar.</p>
      )}
      {course.feeds.map((feed) => (
        <Feed key={feed.id} course={course} feed={feed} />
      ))}
    </Panel>
  );
}

function Feed({ course, feed }: { course: Course; feed: CourseFeed }) {
  const { id, name, host, file, part, entries, fetched_at, error } = feed;
  const [removing, setRemoving] = useState(false);
  const remedies = (
    <>
      <FetchAgain feeds={[feed]} syncing={course.syncing} />
      <Button small onClick={() => openDialog({ kind: "feed", code: course.code })}>
        {host === null ? "Choose the file again…" : "Give a new address…"}
      </Button>
    </>
  );

  return (
    <div className="course-card course-member" role="group" aria-label={name}>
      <header>
        <CalendarDays className="soft" />
        <strong className="truncate course-member-name">{name}</strong>
        <IconButton small icon={X} label={`Stop following ${name}`} onClick={() => setRemoving(true)} />
      </header>
      <p className="caption feed-facts">
        {part ?? "The whole calendar"}, from {host ?? file}
        <br />
        {counted(entries, "date")} · {host === null ? "read" : "fetched"} <Ago time={fetched_at} />
      </p>
      {error && <ErrorCallout title="Its dates may be out of date" error={error} actions={remedies} />}
      {removing && (
        <Confirm
          title={`Stop following ${name}?`}
          confirm="Stop following"
          cancel="Keep it"
          onConfirm={() => call("unfollow_feed", { course: course.id, feed: id })}
          onClose={() => setRemoving(false)}
        >
          {`Its dates leave ${course.code}${host === null ? ". The file stays." : ", and its address is erased."}`}
        </Confirm>
      )}
    </div>
  );
}

/** Fetches again, first unlocking the vault or trusting the host if that is what the last fetch lacked. */
export function FetchAgain({ feeds, syncing }: { feeds: CourseFeed[]; syncing: boolean }) {
  const locked = useWorkspace((state) => state.settings.vault === "locked");
  const errors = feeds.flatMap(({ error }) => error ?? []);
  const host = errors.find(({ code }) => code === "host-not-allowed")?.host;
  const sync = () => call("sync_courses", {});

  if (locked && errors.some(({ code }) => code === "vault-locked")) {
    return (
      <Button
        small
        variant="primary"
        icon={LockOpen}
        onClick={() => orToast(askPassphrase("unlock").then((open) => open && sync()))}
      >
        Unlock
      </Button>
    );
  }
  return host ? (
    <Button small variant="primary" icon={ShieldCheck} onClick={() => orToast(call("trust_host", { host }).then(sync))}>
      <span className="truncate">Trust {host}</span>
    </Button>
  ) : (
    <Button small icon={RotateCw} busy={syncing} onClick={() => orToast(sync())}>
      Retry
    </Button>
  );
}
