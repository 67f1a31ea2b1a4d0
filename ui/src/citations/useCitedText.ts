import { useEffect, useState } from "react";
import { coalesce } from "../api/coalesce";
import { asAppError, call, type Args } from "../api/core";
import type { AppError, Citation } from "../api/generated";
import { share } from "../state/share";

export interface CitedText {
  text: string;
  citations: Citation[];
  /** Why the citations could not be checked. They then stand in the text as they were written. */
  error?: AppError;
}

/**
 * An answer with its citations. The text is the one that the core last checked, so a citation never flashes as raw
 * brackets. Undefined until the first reply.
 */
export function useCitedText({ turn, answer, streaming }: Args<"citations">): CitedText | undefined {
  const [cited, setCited] = useState<CitedText>();
  const [check] = useState(() =>
    coalesce(async (args: Args<"citations">) => {
      const next = await call("citations", args).then(
        ({ citations, settled }): CitedText => ({ text: args.answer.slice(0, settled), citations }),
        (thrown: unknown): CitedText => ({ text: args.answer, citations: [], error: asAppError(thrown) }),
      );
      setCited((last) => share(last, next));
    }),
  );
  useEffect(() => check({ turn, answer, streaming }), [check, turn, answer, streaming]);
  return cited;
}
