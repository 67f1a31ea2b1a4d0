import { CircleCheck, CircleMinus, FileX, Scissors } from "lucide-react";
import { useMemo, useState, type ComponentProps } from "react";
import type { ManifestFile, Origin } from "../api/generated";
import { Segments } from "../controls/Choices";
import { SearchInput } from "../controls/Fields";
import { Placeholder } from "../controls/Placeholder";
import { VirtualList } from "../controls/VirtualList";
import { exact, tokens } from "../format/quantities";

const statuses = {
  whole: { word: "Whole", icon: <CircleCheck /> },
  partial: { word: "Cut", icon: <Scissors /> },
  omitted: { word: "Left out", icon: <CircleMinus /> },
};

const origins: Record<Origin, string> = {
  named: "Mentioned by name",
  folder: "In a mentioned folder or pattern",
  repository: "In a mentioned repository",
  attached: "From “All filtered files”",
  pinned: "Pinned to this chat",
  resent: "From “Always resend”",
};

type Shown = "all" | ManifestFile["status"];

export function ManifestList({ files, onShow }: { files: ManifestFile[]; onShow: (file: ManifestFile) => void }) {
  const [shown, setShown] = useState<Shown>("all");
  const [search, setSearch] = useState("");
  const [active, setActive] = useState<ManifestFile>();

  const choices = useMemo(() => statusChoices(files), [files]);
  const rows = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return files.filter(
      (file) => (shown === "all" || file.status === shown) && label(file).toLowerCase().includes(wanted),
    );
  }, [files, shown, search]);

  if (files.length === 0) {
    return (
      <Placeholder icon={FileX} title="No files in this prompt">
        A mention such as @git:labs:main.py brings one in.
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
        {files.some((file) => file.status !== "whole") && (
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
          rowHeight={48}
          active={active ? Math.max(0, rows.indexOf(active)) : 0}
          onActivate={activate}
        >
          {(file, attributes) => <ManifestRow key={attributes.id} file={file} attributes={attributes} />}
        </VirtualList>
      )}
    </>
  );
}

function ManifestRow({ file, attributes }: { file: ManifestFile; attributes: ComponentProps<"div"> }) {
  const lines = file.lines.map(({ first, last }) => `${first}–${last}`).join(", ");
  const detail = [file.reason ?? (lines && `Lines ${lines}`), origins[file.origin]].filter(Boolean).join(" · ");
  return (
    <div {...attributes} className="manifest-row" title={`${label(file)}\n${detail}`}>
      <span className="manifest-path truncate">
        <bdi>{label(file)}</bdi>
      </span>
      <span className="manifest-status" data-status={file.status}>
        {statuses[file.status].icon}
        {statuses[file.status].word}
      </span>
      <span className="caption truncate">{detail}</span>
      {file.status !== "omitted" && <span className="caption">{tokens(file.tokens)}</span>}
    </div>
  );
}

function label({ alias, path }: ManifestFile): string {
  return `${alias}/${path}`;
}

function statusChoices(files: ManifestFile[]): [Shown, string][] {
  const counted = (["whole", "partial", "omitted"] as const).flatMap((status): [Shown, string][] => {
    const count = files.filter((file) => file.status === status).length;
    return count > 0 ? [[status, `${statuses[status].word} ${exact(count)}`]] : [];
  });
  return [["all", `All ${exact(files.length)}`], ...counted];
}
