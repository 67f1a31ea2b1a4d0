import { useState, type ComponentProps } from "react";
import type { LessonPlan } from "../api/generated";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { startLesson } from "./actions";

export function LessonButton({ plan, ...rest }: ComponentProps<typeof Button> & { plan: LessonPlan }) {
  const [busy, setBusy] = useState(false);
  function start() {
    setBusy(true);
    orToast(startLesson(plan).finally(() => setBusy(false)));
  }
  return <Button busy={busy} onClick={start} {...rest} />;
}
