import { useState, type ComponentProps } from "react";
import { call } from "../api/core";
import { Button } from "../controls/Button";
import { Confirm } from "../controls/Dialog";
import { clearModelFailure } from "./searchModel";

/** A button that asks, and then deletes the downloaded search models. */
export function RemoveModels(button: ComponentProps<typeof Button>) {
  const [confirming, setConfirming] = useState(false);

  function remove() {
    clearModelFailure();
    return call("remove_search_model", {});
  }

  return (
    <>
      <Button {...button} onClick={() => setConfirming(true)} />
      {confirming && (
        <Confirm
          title="Remove the search models?"
          confirm="Remove"
          cancel="Keep them"
          onConfirm={remove}
          onClose={() => setConfirming(false)}
        >
          Search goes back to keywords only, and the downloads are deleted. A folder of your own is not touched.
        </Confirm>
      )}
    </>
  );
}
