import { BookA, CircleCheck, Download, Folder, Languages, X } from "lucide-react";
import { call } from "../api/core";
import type { Installing, ModelOffer, SearchSettings } from "../api/generated";
import { chooseFolder } from "../api/system";
import { Button } from "../controls/Button";
import { ProgressBar } from "../controls/ProgressBar";
import { orToast } from "../controls/toasts";
import { bytes } from "../format/quantities";
import { Row } from "./Row";
import { installModel } from "./searchModel";

const looks = {
  english: { icon: BookA, name: "English", about: "Small and quick" },
  multilingual: { icon: Languages, name: "Multilingual", about: "For courses or questions in other languages" },
  folder: { icon: Folder, name: "From a folder", about: "A sentence-transformers model that you already have" },
};

function cancel() {
  orToast(call("cancel_search_model", {}));
}

export function OfferRow({ offer, search: { model, installing } }: { offer: ModelOffer; search: SearchSettings }) {
  const { icon, name, about } = looks[offer.model.kind];
  const underWay = installing?.model.kind === offer.model.kind;
  const inUse = model?.kind === offer.model.kind && offer.downloaded;
  const size = `${offer.megabytes} MB${offer.downloaded ? ", downloaded" : ""}`;
  const verb = underWay ? "Cancel" : offer.downloaded ? "Use" : "Download";

  return (
    <Row
      icon={icon}
      name={name}
      detail={<span title={offer.repository}>{`${size} · ${about}`}</span>}
      below={underWay && <InstallProgress installing={installing} />}
    >
      {inUse && !underWay ? (
        <InUse />
      ) : (
        // One button to begin and to cancel, so that the keyboard's focus stays.
        <Button
          small
          icon={underWay ? X : offer.downloaded ? undefined : Download}
          aria-label={`${verb} ${name}`}
          disabled={installing !== null && !underWay}
          onClick={() => (underWay ? cancel() : void installModel(offer.model))}
        >
          {verb}
        </Button>
      )}
    </Row>
  );
}

export function FolderModelRow({ search: { model, installing } }: { search: SearchSettings }) {
  const { icon, name, about } = looks.folder;

  async function choose() {
    const path = await chooseFolder();
    if (path !== null) await installModel({ kind: "folder", path });
  }

  return (
    <Row
      icon={icon}
      name={name}
      detail={model?.kind === "folder" ? <code>{model.path}</code> : about}
      below={installing?.model.kind === "folder" && <InstallProgress installing={installing} />}
    >
      {model?.kind === "folder" && <InUse />}
      <Button small disabled={installing !== null} onClick={() => orToast(choose())}>
        Choose a folder…
      </Button>
    </Row>
  );
}

function InUse() {
  return (
    <span className="in-use">
      <CircleCheck /> In use
    </span>
  );
}

function InstallProgress({ installing: { done, total } }: { installing: Installing }) {
  const arrived = total > 0 && done >= total;
  const received = total > 0 ? `${bytes(done)} of ${bytes(total)}` : bytes(done);
  return (
    <ProgressBar
      label="Search model"
      done={done}
      total={arrived ? 0 : total}
      text={arrived ? "Trying the model…" : done > 0 ? `Downloading ${received}` : "Getting ready…"}
    />
  );
}
