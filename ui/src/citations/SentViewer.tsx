import { ChevronDown, Quote } from "lucide-react";
import { useState } from "react";
import type { Citation, SentFile } from "../api/generated";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { Callout, ErrorCallout } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { Loading } from "../controls/Placeholder";
import { pathOf } from "../format/paths";
import { Listing } from "../listing/Listing";

interface Props {
  file: SentFile;
  citation: Citation;
  onClose: () => void;
}

/** A cited file as the model got it. */
export function SentViewer({ file, citation: { quote, problem, places }, onClose }: Props) {
  const { last, error } = useReply("sent_file", { file });
  const [at, setAt] = useState(0);
  const place = places[at];

  return (
    <Dialog title={pathOf(file)} description="As it was sent to the model." onClose={onClose}>
      {problem !== null && (
        <div className="listing-note">
          <Callout tone="warning" title="Unverified">
            <p>{problem}</p>
            {quote !== null && <p className="soft">The answer quotes “{quote}”</p>}
          </Callout>
        </div>
      )}
      {place && (
        <div className="cited-words">
          <Quote />
          <span className="truncate" title={quote ?? undefined}>
            {quote ?? "Cited with no quote"}
          </span>
          <span className="soft" role="status" aria-label="Place">
            {place.label}
            {places.length > 1 && ` · ${at + 1} of ${places.length} places`}
          </span>
          {places.length > 1 && (
            <Button small icon={ChevronDown} onClick={() => setAt((at + 1) % places.length)}>
              Next place
            </Button>
          )}
        </div>
      )}
      {error ? (
        <ErrorCallout title="Could not open this file" error={error} />
      ) : last ? (
        <Listing label="The file as it was sent" rows={last.reply} cited={place?.lines} focus />
      ) : (
        <Loading>Opening the file…</Loading>
      )}
    </Dialog>
  );
}
