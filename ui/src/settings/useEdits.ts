import { useState, type ChangeEvent } from "react";

/** A form's unsaved edits over the saved values. An unedited field keeps following the core. */
export function useEdits<Name extends string>(saved: Record<Name, string | number>) {
  const [edits, setEdits] = useState<Partial<Record<Name, string | number>>>({});
  const text = (name: Name) => String(edits[name] ?? saved[name]);
  const changed = (Object.keys(saved) as Name[]).filter((name) => text(name) !== String(saved[name]));

  return {
    text,
    changed,
    edited: changed.length > 0,
    setEdits,
    bind: (name: Name) => ({
      name,
      value: text(name),
      onChange: (event: ChangeEvent<HTMLInputElement>) => setEdits({ ...edits, [name]: event.target.value }),
    }),
  };
}
