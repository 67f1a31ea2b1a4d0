import { History } from "lucide-react";
import { useEffect, useState } from "react";
import { asAppError } from "../api/core";
import type { AppError, Damage, Recovery as RecoveryChoice } from "../api/generated";
import { damage, recover } from "../api/recovery";
import { useAttempt } from "../api/useAttempt";
import { Ago } from "../controls/Ago";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Confirm } from "../controls/Dialog";

/** The failure screen's options for recovering from a damaged database. */
export function Recovery() {
  const [found, setFound] = useState<Damage>();
  const [lookError, setLookError] = useState<AppError | null>(null);
  const [confirming, setConfirming] = useState(false);
  const { attempt, busy, error } = useAttempt();
  const take = (way: RecoveryChoice) => void attempt(() => recover(way));
  useEffect(() => {
    damage().then(setFound, (thrown: unknown) => setLookError(asAppError(thrown)));
  }, []);

  if (lookError) return <FieldError error={lookError} />;
  if (!found) return <p>Looking for a backup…</p>;
  return (
    <>
      {found.backup ? (
        <>
          <p>
            The newest sound backup was made <Ago time={found.backup.made_at} />. It lacks what you did after that. Your
            clones and the damaged file are kept.
          </p>
          <Button autoFocus variant="primary" icon={History} busy={busy} onClick={() => take("backup")}>
            Put back the backup
          </Button>
        </>
      ) : (
        <p>There is no sound backup.</p>
      )}
      {found.partly_readable && (
        <Button disabled={busy} onClick={() => take("as-it-is")}>
          Go on with what can be read
        </Button>
      )}
      <Button disabled={busy} onClick={() => setConfirming(true)}>
        Start afresh…
      </Button>
      <FieldError error={error} />
      {confirming && (
        <Confirm
          title="Start with an empty database?"
          confirm="Start afresh"
          cancel="Go back"
          onConfirm={() => take("afresh")}
          onClose={() => setConfirming(false)}
        >
          You will have no canvases, chats, courses or keys. The damaged file moves to “damaged” in the data folder, and
          Settings → Storage lists any clone that may be the last copy.
        </Confirm>
      )}
    </>
  );
}
