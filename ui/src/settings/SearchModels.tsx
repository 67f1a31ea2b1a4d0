import { Trash2 } from "lucide-react";
import { ErrorCallout } from "../controls/Callout";
import { useWorkspace } from "../state/workspace";
import { RemoveModels } from "./RemoveModels";
import { useModelFailure } from "./searchModel";
import { FolderModelRow, OfferRow } from "./SearchModelRows";
import { Section } from "./Section";

export function SearchModels() {
  const search = useWorkspace((state) => state.settings.search);
  const error = useModelFailure((state) => state.error);
  const { model, offers } = search;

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
          <RemoveModels icon={Trash2}>Remove models</RemoveModels>
        )}
        <p className="caption" role="status">
          {model ? "Searching by keywords and by meaning." : "Searching by keywords only."}
        </p>
      </div>
    </Section>
  );
}
