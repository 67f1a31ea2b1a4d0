import { ago, agoChangesAt } from "../format/time";
import { useNow } from "./useNow";

export function Ago({ time }: { time: string }) {
  const then = Date.parse(time);
  const now = useNow((now) => agoChangesAt(then, now));
  return (
    // The tooltip is formatted on hover, because the first use of locale formatting takes several milliseconds.
    <time
      dateTime={time}
      onPointerEnter={({ currentTarget }) => (currentTarget.title = new Date(then).toLocaleString())}
    >
      {ago(then, now)}
    </time>
  );
}
