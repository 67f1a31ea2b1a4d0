import { Check, ChevronDown, GitBranch } from "lucide-react";
import { useId, useState } from "react";
import type { Repo } from "../api/generated";
import { Button } from "../controls/Button";
import { SearchInput } from "../controls/Fields";
import { keepInView, optionAfterKey } from "../controls/listKeys";
import { Popover } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { exact } from "../format/quantities";
import { switchBranch } from "./actions";
import { branchOptions } from "./branchOptions";

const MOST_SHOWN = 100;

export function BranchPicker({ repo }: { repo: Repo }) {
  const [open, setOpen] = useState(false);
  const name = repo.branch ?? repo.default_branch ?? "Default branch";
  return (
    <Popover
      label="Branches"
      className="branches"
      align="start"
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button
          small
          variant="quiet"
          className="branch-button"
          icon={GitBranch}
          aria-label={`Branch: ${name}`}
          disabled={repo.state === "pulling"}
        >
          <span className="truncate">{name}</span>
          <ChevronDown />
        </Button>
      }
    >
      <BranchList
        repo={repo}
        current={name}
        onPick={(branch) => {
          setOpen(false);
          orToast(switchBranch(repo.id, branch));
        }}
      />
    </Popover>
  );
}

function BranchList({
  repo,
  current,
  onPick,
}: {
  repo: Repo;
  current: string;
  onPick: (branch: string | null) => void;
}) {
  const id = useId();
  const [search, setSearch] = useState("");
  const [active, setActive] = useState(0);
  const matches = branchOptions(repo, search);
  const options = matches.slice(0, MOST_SHOWN);

  return (
    <>
      <SearchInput
        label="Find a branch"
        role="combobox"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${active}`}
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setActive(0);
        }}
        onKeyDown={(event) => {
          const next = optionAfterKey(event.key, active, options.length);
          const chosen = event.key === "Enter" ? options[active] : undefined;
          if (next !== undefined) setActive(next);
          if (chosen) onPick(chosen.branch);
          if (next !== undefined || chosen) event.preventDefault();
        }}
      />
      <ul id={id} role="listbox" aria-label="Branches">
        {options.map(({ branch, name, note }, index) => (
          <li
            key={branch ?? ""}
            id={`${id}-${index}`}
            ref={index === active ? keepInView : undefined}
            className="menu-item"
            role="option"
            aria-selected={index === active}
            onMouseMove={() => setActive(index)}
            onClick={() => onPick(branch)}
          >
            <Check visibility={name === current ? undefined : "hidden"} />
            <span className="truncate">{name}</span>
            {note && <span className="caption">{note}</span>}
          </li>
        ))}
      </ul>
      {matches.length > MOST_SHOWN && (
        <p className="menu-label">Type to search {exact(matches.length - MOST_SHOWN)} more.</p>
      )}
    </>
  );
}
