import { Info, ScrollText } from "lucide-react";
import { useEffect, useState } from "react";
import { appVersion, logPath, openLog } from "../api/log";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { CopyButton } from "../controls/CopyButton";
import { orToast } from "../controls/toasts";
import { Row } from "./Row";
import { Section } from "./Section";

export function About() {
  const [[version, path], setFacts] = useState(["", ""]);
  const { attempt, busy, error } = useAttempt();
  useEffect(() => orToast(Promise.all([appVersion(), logPath()]).then(setFacts)), []);

  return (
    <Section
      title="About"
      about="If something goes wrong, attach the log to your report. It holds no key, message, answer or file’s text, and Lectern sends it nowhere."
    >
      <ul className="settings-list">
        <Row icon={Info} name={`Lectern ${version}`} />
        <Row icon={ScrollText} name="Log" detail={<code>{path}</code>} below={<FieldError error={error} />}>
          <CopyButton label="Copy the log’s path" text={path} />
          <Button small busy={busy} onClick={() => void attempt(openLog)}>
            Open the log
          </Button>
        </Row>
      </ul>
    </Section>
  );
}
