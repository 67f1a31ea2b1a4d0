import { ago, agoChangesAt } from "../format/time";
import { useNow } from "./useNow";

export function Ago({ time }: { time: string }) {
  const then = Date.parse(time);
  const now = useNow((now) => agoChangesAt(then, now));
  return (
    // Worded only when pointed at: the first date that is put in the student's language costs some milliseconds.
    <time
      dateTime={time}
      onPointerEnter={({ currentTarget }) => (currentTarget.title = new Date(then).toLocaleString())}
    >
      {ago(then, now)}
    </time>
  );
}
