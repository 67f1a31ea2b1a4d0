import { Trash2 } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Confirm } from "../controls/Dialog";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { clearModelFailure, useModelFailure } from "./searchModel";
import { FolderModelRow, OfferRow } from "./SearchModelRows";
import { Section } from "./Section";

export function SearchModels() {
  const search = useWorkspace((state) => state.settings.search);
  const error = useModelFailure((state) => state.error);
  const [confirming, setConfirming] = useState(false);
  const { model, offers } = search;

  function remove() {
    setConfirming(false);
    clearModelFailure();
    orToast(call("remove_search_model", {}));
  }

  return (
    <Section
      title="Search"
      about="Keywords always work. A search model also finds passages that say the same in other words. It runs on this computer, and is downloaded from Hugging Face only when you say so."
    >
      <ul className="settings-list" aria-label="Search models">
        {offers.map((offer) => (
          <OfferRow key={offer.repository} offer={offer} search={search} />
        ))}
        <FolderModelRow search={search} />
      </ul>
      {error && <ErrorCallout title="The search model was not changed" error={error} />}
      <div className="settings-buttons">
        {(model !== null || offers.some(({ downloaded }) => downloaded)) && (
          <Button icon={Trash2} onClick={() => setConfirming(true)}>
            Remove models
          </Button>
        )}
        <p className="caption" role="status">
          {model ? "Searching by keywords and by meaning." : "Searching by keywords only."}
        </p>
      </div>
      {confirming && (
        <Confirm
          title="Remove the search models?"
          confirm="Remove"
          cancel="Keep them"
          onConfirm={remove}
          onCancel={() => setConfirming(false)}
        >
          Search goes back to keywords only, and the downloads are deleted. A folder of your own is not touched.
        </Confirm>
      )}
    </Section>
  );
}
