import { BellRing } from "lucide-react";
import { call } from "../api/core";
import { Button } from "../controls/Button";
import { Callout } from "../controls/Callout";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";

/** Asked until it is answered either way. Notifications and summaries has the setting. */
export function BackgroundQuestion() {
  const background = useWorkspace((state) => state.courses?.background);
  if (!background?.ask) return null;

  const answer = (on: boolean) => () => orToast(call("set_background", { on }));
  const actions = (
    <>
      <Button small variant="primary" onClick={answer(true)}>
        Start at login
      </Button>
      <Button small onClick={answer(false)}>
        No, thanks
      </Button>
    </>
  );
  return (
    <Callout tone="neutral" icon={BellRing} title="Keep reminders coming?" actions={actions}>
      They arrive only while Lectern is running. It can start when you log in
      {background.has_tray && ", and stay in the tray when you close the window"}. The bell above changes this later.
    </Callout>
  );
}
