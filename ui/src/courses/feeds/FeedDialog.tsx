import { FolderOpen, ShieldCheck } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { call } from "../../api/core";
import { chooseCalendarFile } from "../../api/system";
import { useAttempt } from "../../api/useAttempt";
import { Button, IconButton } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Field, Form, FormEnd } from "../../controls/Form";
import { KeyringWait } from "../../credentials/SecretFormEnd";
import { withVault } from "../../credentials/vault";
import { showCourse } from "../../state/courses";
import { optionsOf, type Option } from "./choices";
import { FeedOptions } from "./FeedOptions";
import { WhereToFind } from "./WhereToFind";
import "./feeds.css";

interface Props {
  /** The code of the course that the calendar is for. Without it, the calendar's courses are offered as new ones. */
  code?: string;
  /** A file that was dropped, which is read at once. */
  file?: string;
  onClose: () => void;
}

/** Asks for a calendar, and then which of its courses to follow. The address, a secret, is kept only in its field. */
export function FeedDialog({ code, file, onClose }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [name, setName] = useState("");
  const [options, setOptions] = useState<Option[] | null>(null);
  const { attempt, busy, error, clearError } = useAttempt();
  const source = () => field.current?.value.trim() ?? file ?? "";

  async function preview() {
    const found = await call("preview_feed", { source: source(), code: code ?? null });
    setName(found.name);
    setOptions(optionsOf(found, code));
  }

  async function follow(all: Option[]) {
    const choices = all.filter(({ chosen }) => chosen).map(({ code, part }) => ({ code: code.trim(), part }));
    const address = source();
    const [first = null, ...others] = new Set(await withVault(() => call("follow_feed", { source: address, choices })));
    onClose();
    showCourse(others.length === 0 ? first : null);
  }

  async function pickFile() {
    const path = await chooseCalendarFile();
    if (path === null || !field.current) return;
    field.current.value = path;
    await preview();
  }

  const goOn = () => (options ? follow(options) : preview());
  const untrusted = error?.code === "host-not-allowed" ? error.host : undefined;
  const readDropped = useEffectEvent(() => void attempt(preview));
  useEffect(() => {
    if (file !== undefined) readDropped();
  }, [file]);

  return (
    <Dialog
      small
      title={code === undefined ? "Follow a calendar" : `Follow a calendar for ${code}`}
      description={options ? `${name}: choose what to follow.` : "Its deadlines and exams come in at every sync."}
      onClose={onClose}
    >
      <Form onChange={clearError} onSubmit={() => attempt(goOn)}>
        <div className="feed-source" hidden={options !== null}>
          <WhereToFind />
          <div className="course-address">
            <Field
              ref={field}
              required
              label="Calendar address or file"
              placeholder="https://… or webcal://…"
              defaultValue={file}
            />
            <IconButton
              variant="plain"
              icon={FolderOpen}
              label="Choose a file…"
              onClick={() => void attempt(pickFile)}
            />
          </div>
          <p className="caption">
            Anyone who has the address can read your calendar. Lectern encrypts it, and never shows it again.
          </p>
        </div>
        {options && <FeedOptions options={options} asksCodes={code === undefined} onChange={setOptions} />}
        <FormEnd submit={options ? "Follow" : "Continue"} busy={busy} error={error} onCancel={onClose}>
          {options && busy && <KeyringWait />}
          {options && !busy && (
            <Button
              variant="quiet"
              className="footer-aside"
              onClick={() => {
                clearError();
                setOptions(null);
              }}
            >
              Back
            </Button>
          )}
          {untrusted && (
            <Button
              icon={ShieldCheck}
              className="feed-trust"
              onClick={() => void attempt(() => call("trust_host", { host: untrusted }).then(goOn))}
            >
              <span className="truncate">Trust {untrusted}</span>
            </Button>
          )}
        </FormEnd>
      </Form>
    </Dialog>
  );
}
