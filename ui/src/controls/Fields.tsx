import { Search } from "lucide-react";
import type { ComponentProps } from "react";
import type { SavedText } from "./useSavedText";
import "./Fields.css";

/** A field for names, paths and addresses, which the system must not "correct". */
export function Input({ className = "", ...rest }: ComponentProps<"input">) {
  return (
    <input
      className={`input ${className}`}
      spellCheck={false}
      autoComplete="off"
      autoCorrect="off"
      autoCapitalize="off"
      {...rest}
    />
  );
}

export function SearchInput({ label, ...rest }: ComponentProps<"input"> & { label: string }) {
  return (
    <div className="search-input">
      <Search />
      <Input role="searchbox" aria-label={label} placeholder={label} {...rest} />
    </div>
  );
}

interface SavedInputProps extends ComponentProps<"input"> {
  field: SavedText;
  label: string;
  /** Runs after Enter has saved the text. */
  onEnter?: () => void;
}

/** Saves on Enter and on leaving; Escape brings back the saved text. */
export function SavedInput({ field, label, onEnter, ...rest }: SavedInputProps) {
  return (
    <Input
      aria-label={label}
      aria-invalid={field.error !== null}
      aria-describedby={field.error ? field.errorId : undefined}
      value={field.text}
      onChange={(event) => field.edit(event.target.value)}
      onBlur={() => void field.save()}
      onKeyDown={(event) => {
        if (event.key === "Escape") field.revert();
        if (event.key === "Enter") void field.save().then((saved) => saved && onEnter?.());
      }}
      {...rest}
    />
  );
}
