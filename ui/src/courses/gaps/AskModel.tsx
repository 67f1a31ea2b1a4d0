import { Copy, Sparkles, Square } from "lucide-react";
import { useState } from "react";
import { asAppError, call } from "../../api/core";
import type { Course, GapAnswer, GapPrompt } from "../../api/generated";
import { useAttempt } from "../../api/useAttempt";
import { Button } from "../../controls/Button";
import { Callout, FieldError } from "../../controls/Callout";
import { Form, FormEnd } from "../../controls/Form";
import { orToast } from "../../controls/toasts";
import { counted, filesAndTokens } from "../../format/quantities";
import { copyPrompt } from "../../manifest/copyPrompt";
import { Notices } from "../../manifest/Notices";

interface Props {
  course: Course;
  prompt: GapPrompt;
  onAnswer: (answer: GapAnswer) => void;
  /** The course has changed since the prompt was made. */
  onOutdated: () => void;
}

/** The two ways to an answer: the default model, or the clipboard and any chat. */
export function AskModel({ course, prompt, onAnswer, onOutdated }: Props) {
  const { model, server, manifest } = prompt;
  const [copied, setCopied] = useState(false);
  const sending = useAttempt();
  const pasting = useAttempt();
  const about = { course: course.id, prompt: prompt.id };
  const reading = sending.busy || course.reading_gaps;

  async function take(answer: Promise<GapAnswer>) {
    try {
      onAnswer(await answer);
    } catch (thrown) {
      const { code } = asAppError(thrown);
      if (code === "file-changed") onOutdated();
      if (code !== "cancelled") throw thrown;
    }
  }

  return (
    <div className="gap-ask">
      <p>
        The text on the left asks about {counted(prompt.gaps, "gap")}. It is all that is sent.{" "}
        <span className="soft">{filesAndTokens(manifest.usage.files, manifest.usage.total)}</span>
      </p>
      <p className="caption">
        A date counts only with a quote that is found in the course, and only once you confirm it.
      </p>
      <Notices notices={manifest.notices} />
      {prompt.left_out.map((sentence) => (
        <Callout key={sentence} tone="neutral">
          {sentence}
        </Callout>
      ))}
      {model === null ? (
        <p>No model is set up. Copy the prompt into any chat, and paste its answer below.</p>
      ) : (
        <p>
          It goes to <strong>{model}</strong>
          {server !== null && ` at ${server}`}.
        </p>
      )}
      <div className="course-actions">
        {model !== null && (
          <Button
            variant="primary"
            icon={Sparkles}
            busy={reading}
            onClick={() => void sending.attempt(() => take(call("ask_about_gaps", about)))}
          >
            {reading ? "Reading…" : "Send"}
          </Button>
        )}
        {reading ? (
          <Button icon={Square} onClick={() => orToast(call("cancel_gap_reading", { course: course.id }))}>
            Stop
          </Button>
        ) : (
          <Button
            variant={model === null && !copied ? "primary" : "plain"}
            icon={Copy}
            onClick={() => orToast(copyPrompt(prompt).then(() => setCopied(true)))}
          >
            Copy prompt
          </Button>
        )}
      </div>
      <FieldError error={sending.error} />
      {(model === null || copied) && (
        <Form
          onChange={pasting.clearError}
          onSubmit={(entered) =>
            pasting.attempt(() => take(call("paste_gap_answer", { ...about, answer: entered("answer") })))
          }
        >
          <textarea
            required
            className="input"
            name="answer"
            aria-label="Answer"
            placeholder="Paste the answer here"
            spellCheck={false}
          />
          <FormEnd submit="Check the answer" busy={pasting.busy} error={pasting.error} />
        </Form>
      )}
    </div>
  );
}
