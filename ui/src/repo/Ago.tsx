import { useEffect, useState } from "react";
import { ago } from "../format/time";

const REFRESH_MS = 30_000;

export function Ago({ time }: { time: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  const then = new Date(time);
  return (
    <time dateTime={time} title={then.toLocaleString()}>
      {ago(then.getTime(), now)}
    </time>
  );
}
