import { FileX } from "lucide-react";
import { useMemo, useState } from "react";
import type { ManifestFile } from "../api/generated";
import { Segments } from "../controls/Choices";
import { SearchInput } from "../controls/Fields";
import { Placeholder } from "../controls/Placeholder";
import { VirtualList } from "../controls/VirtualList";
import { pathOf } from "../format/paths";
import { exact } from "../format/quantities";
import { ManifestDetail, ManifestRow } from "./ManifestRow";
import { inclusion, INCLUSION_NAMES, type Inclusion } from "./wording";

type Shown = "all" | Inclusion;

export function ManifestList({ files, onShow }: { files: ManifestFile[]; onShow: (file: ManifestFile) => void }) {
  const [shown, setShown] = useState<Shown>("all");
  const [search, setSearch] = useState("");
  const [active, setActive] = useState<ManifestFile>();

  const choices = useMemo(() => inclusionChoices(files), [files]);
  const rows = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    const listed = files.filter(
      (file) => (shown === "all" || inclusion(file) === shown) && pathOf(file).toLowerCase().includes(wanted),
    );
    return listed.sort((a, b) => Number(a.status === "omitted") - Number(b.status === "omitted"));
  }, [files, shown, search]);

  if (files.length === 0) {
    return (
      <Placeholder icon={FileX} title="No files in this prompt">
        Files come with a mention such as @git:labs:main.py, or when a question finds passages in them.
      </Placeholder>
    );
  }

  function activate(file: ManifestFile) {
    setActive(file);
    onShow(file);
  }

  return (
    <>
      <div className="manifest-tools">
        <SearchInput label="Search files" value={search} onChange={(event) => setSearch(event.target.value)} />
        {choices.length > 2 && (
          <Segments<Shown> label="Files to list" options={choices} value={shown} onChange={setShown} />
        )}
      </div>
      {rows.length === 0 ? (
        <Placeholder icon={FileX} title="No file matches" />
      ) : (
        <VirtualList
          role="listbox"
          label="Files"
          rows={rows}
          rowHeight={files.some((file) => file.chosen) ? 66 : 48}
          active={active ? Math.max(0, rows.indexOf(active)) : 0}
          onActivate={activate}
        >
          {(file, attributes) => <ManifestRow key={attributes.id} file={file} attributes={attributes} />}
        </VirtualList>
      )}
      {active && rows.includes(active) && <ManifestDetail file={active} />}
    </>
  );
}

function inclusionChoices(files: ManifestFile[]): [Shown, string][] {
  const counted = (Object.keys(INCLUSION_NAMES) as Inclusion[]).flatMap((kind): [Shown, string][] => {
    const count = files.filter((file) => inclusion(file) === kind).length;
    return count > 0 ? [[kind, `${INCLUSION_NAMES[kind]} ${exact(count)}`]] : [];
  });
  return [["all", `All ${exact(files.length)}`], ...counted];
}
