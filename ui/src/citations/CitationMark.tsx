import { FileText, TriangleAlert } from "lucide-react";
import { Popover } from "radix-ui";
import type { Citation } from "../api/generated";

interface Props {
  citation: Citation;
  onOpen: (citation: Citation) => void;
}

/**
 * A citation in an answer. If its file was sent, a click opens that, verified or not. Otherwise it shows what the
 * citation claimed.
 */
export function CitationMark({ citation, onOpen }: Props) {
  const { label, quote, problem, file } = citation;
  const quoted = quote === null ? undefined : `“${quote}”`;
  const mark = (
    <button
      type="button"
      className="citation"
      data-verified={problem === null}
      title={[problem, quoted].filter(Boolean).join("\n") || undefined}
      aria-haspopup="dialog"
      onClick={file ? () => onOpen(citation) : undefined}
    >
      {problem === null ? <FileText /> : <TriangleAlert />}
      <span className="truncate">{problem === null ? label : `Unverified: ${label}`}</span>
    </button>
  );
  if (file) return mark;

  return (
    <Popover.Root>
      <Popover.Trigger asChild>{mark}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating citation-claim"
          aria-label="Unverified citation"
          sideOffset={6}
          collisionPadding={8}
        >
          <p>{problem}</p>
          {quoted && <p className="soft">The answer quotes {quoted}</p>}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
