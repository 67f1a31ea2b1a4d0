import { useState } from "react";
import { call } from "../api/core";
import type { SyllabusOffer } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { useReply } from "../api/useReply";
import { ErrorCallout } from "../controls/Callout";
import { Switch } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Field, Form, FormEnd, type Entered } from "../controls/Form";
import { Loading } from "../controls/Placeholder";
import { fileName } from "../format/paths";
import { showCourse, type Destination } from "../state/courses";

interface Props {
  path: string;
  /** Without it, the file makes a course or joins the one that has its code. */
  into?: Destination;
  onClose: () => void;
}

export function SyllabusDialog(props: Props) {
  const { path, into, onClose } = props;
  const { last, error } = useReply("syllabus_offer", { path });
  const offer = last?.reply;
  return (
    <Dialog
      small
      title={into ? `Add a syllabus to ${into.code}` : "Make a course from a syllabus"}
      description={offer ? `${offer.file} has ${offer.found}.` : fileName(path)}
      onClose={onClose}
    >
      {error ? (
        <ErrorCallout title="Could not use this file" error={error} />
      ) : offer ? (
        <SyllabusForm {...props} offer={offer} />
      ) : (
        <Loading>Reading the file…</Loading>
      )}
    </Dialog>
  );
}

function SyllabusForm({ path, into, offer, onClose }: Props & { offer: SyllabusOffer }) {
  const [code, setCode] = useState(into?.code ?? offer.code);
  const [replacing, setReplacing] = useState((into?.replaces ?? offer.replaces) !== null);
  const { attempt, busy, error, clearError } = useAttempt();
  const asOffered = code.trim() === offer.code;
  const joins = into !== undefined || (asOffered && offer.course !== null);
  const earlier = into?.replaces ?? (asOffered ? (offer.replaces ?? offer.could_replace) : null);

  async function add(entered: Entered) {
    const name = entered("name").trim() || null;
    const course = await call("add_syllabus", { path, code: code.trim(), name, replaces: replacing ? earlier : null });
    onClose();
    showCourse(course);
  }

  return (
    <Form onChange={clearError} onSubmit={(entered) => attempt(() => add(entered))}>
      {!into && (
        <Field
          required
          autoFocus
          label="Course code"
          placeholder="DS300"
          value={code}
          onChange={(event) => setCode(event.target.value)}
        />
      )}
      {!joins && <Field label="Name (optional)" name="name" defaultValue={offer.name ?? ""} />}
      {earlier !== null && (
        <Switch
          checked={replacing}
          onChange={setReplacing}
          about={replacing ? "Its copy is deleted. The inbox will say which dates have moved." : "Both are read."}
        >
          Replace the earlier syllabus
        </Switch>
      )}
      <p className="caption">Lectern keeps a copy, so you can move or delete the file.</p>
      <FormEnd submit={joins ? `Add to ${code.trim()}` : "Add course"} busy={busy} error={error} onCancel={onClose} />
    </Form>
  );
}
