import type { EditorView } from "@codemirror/view";
import { useRef, useState } from "react";
import type { FilterPreview, Mode, Repo, TreeRow } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Segments } from "../controls/Choices";
import { Confirm, Dialog } from "../controls/Dialog";
import { SearchInput } from "../controls/Fields";
import { exact, files, tokens } from "../format/quantities";
import { editRepo } from "../repo/actions";
import { aboutMode, MODE_NAMES, MODES } from "../repo/wording";
import { FileTree } from "./FileTree";
import { RuleEditor } from "./RuleEditor";
import { RuleHelp } from "./RuleHelp";
import { selectLine } from "./ruleMarks";
import { useRules } from "./useRules";
import { withTicks } from "./withTicks";
import "./filter.css";

const modes = MODES.map((mode) => [mode, MODE_NAMES[mode]] as const);

export function FilterDialog({ repo, onClose }: { repo: Repo; onClose: () => void }) {
  const editor = useRef<EditorView>(null);
  const { rules, setRules, ticks, tick, settledRules } = useRules(repo);
  const [mode, setMode] = useState(repo.mode);
  const [open, setOpen] = useState<string[]>([]);
  const [search, setSearch] = useState("");
  const [confirming, setConfirming] = useState(false);
  const saving = useAttempt();

  const revision = [repo.pulled_at, repo.totals?.tokens];
  const { last, error, stale } = useReply(
    "preview_filter",
    { repo: repo.id, rules, open, search },
    { debounceMs: 40, revision },
  );
  const fatal = last?.reply.problems.find((problem) => problem.fatal);
  const unsaved = rules !== repo.rules || mode !== repo.mode || ticks.some((tick) => tick.rules === undefined);

  async function save() {
    await editRepo(repo.id, { field: "filter", value: { rules: await settledRules(), mode } });
    onClose();
  }

  const close = () => (unsaved ? setConfirming(true) : onClose());
  const toggleFolder = ({ path }: TreeRow) =>
    setOpen((paths) => (paths.includes(path) ? paths.filter((other) => other !== path) : [...paths, path]));

  return (
    <Dialog
      title={`Filter files in ${repo.alias}`}
      description="Only ticked files can reach the model."
      onClose={close}
    >
      <div className="filter">
        <section className="filter-rules">
          <h3>Rules</h3>
          <RuleEditor viewRef={editor} rules={rules} checked={last} onChange={setRules} />
          <RuleHelp />
        </section>
        <section className="filter-files">
          <header>
            <SearchInput label="Search files" value={search} onChange={(event) => setSearch(event.target.value)} />
          </header>
          <FileTree
            rows={last && withTicks(last.reply.rows, last.args.rules, ticks)}
            error={error}
            search={last?.args.search ?? ""}
            onTick={tick}
            onToggleFolder={toggleFolder}
            onShowRule={(line) => editor.current && selectLine(editor.current, line)}
          />
          {!!last?.reply.more_found && (
            <p className="filter-summary soft">
              The search leaves out {files(last.reply.more_found)} that also match. Add a word to narrow it.
            </p>
          )}
          {last && <Summary preview={last.reply} stale={stale} />}
        </section>
      </div>
      <footer className="filter-footer">
        {repo.node && (
          <Segments<Mode> label="What an attached chat gets" options={modes} value={mode} onChange={setMode} />
        )}
        <div className="caption">
          {fatal ? (
            <p className="field-error">Mend line {fatal.line} to save.</p>
          ) : saving.error ? (
            <FieldError error={saving.error} />
          ) : (
            repo.node && aboutMode({ ...repo, mode })
          )}
        </div>
        <Button onClick={close}>Cancel</Button>
        <Button variant="primary" busy={saving.busy} disabled={!!fatal} onClick={() => void saving.attempt(save)}>
          Save
        </Button>
      </footer>
      {confirming && (
        <Confirm
          title="Discard your changes?"
          confirm="Discard"
          cancel="Keep editing"
          onConfirm={onClose}
          onClose={() => setConfirming(false)}
        >
          The changes to this filter have not been saved.
        </Confirm>
      )}
    </Dialog>
  );
}

function Summary({ preview: { totals, rest_included }, stale }: { preview: FilterPreview; stale: boolean }) {
  return (
    <p className="filter-summary fades-when-busy" aria-busy={stale} role="status" aria-label="Filter totals">
      <span className="soft">
        Everything that no rule names is <strong>{rest_included ? "in" : "out"}</strong>
        {rest_included ? ", except clutter." : "."}
      </span>
      <strong>
        {exact(totals.files)} of {files(totals.all_files)} · {tokens(totals.tokens)}
      </strong>
    </p>
  );
}
