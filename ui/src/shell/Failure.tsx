import { CircleAlert, RotateCw, ScrollText } from "lucide-react";
import { Component, type ReactNode } from "react";
import { asAppError } from "../api/core";
import { openLog } from "../api/log";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Placeholder } from "../controls/Placeholder";

/** Takes the whole window's place when nothing else can be shown. */
export function Failure({ title, thrown, children }: { title: string; thrown: unknown; children: ReactNode }) {
  const { message, hint } = asAppError(thrown);
  const { attempt, error } = useAttempt();
  return (
    <main className="app" role="alert">
      <Placeholder icon={CircleAlert} title={title}>
        <p>{message}</p>
        {hint && <p>{hint}</p>}
        {children}
        <Button icon={ScrollText} onClick={() => void attempt(openLog)}>
          Open the log
        </Button>
        <FieldError error={error} />
      </Placeholder>
    </main>
  );
}

interface Caught {
  caught?: { thrown: unknown };
}

export class FailureBoundary extends Component<{ children: ReactNode }, Caught> {
  override state: Caught = {};

  static getDerivedStateFromError(thrown: unknown): Caught {
    return { caught: { thrown } };
  }

  override render() {
    const { caught } = this.state;
    if (!caught) return this.props.children;
    return (
      <Failure title="The window ran into a problem. Your work is saved." thrown={caught.thrown}>
        <Button icon={RotateCw} onClick={() => location.reload()}>
          Reload
        </Button>
      </Failure>
    );
  }
}
