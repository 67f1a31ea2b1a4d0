import type { ComponentProps, ReactNode } from "react";
import type { AppError } from "../api/generated";
import { Button } from "./Button";
import { FieldError } from "./Callout";
import { Input } from "./Fields";
import "./Form.css";

/** The text of the form's field of that name, or nothing if it has none. */
export type Entered = (name: string) => string;

interface Props extends Omit<ComponentProps<"form">, "onSubmit"> {
  onSubmit: (entered: Entered, form: HTMLFormElement) => Promise<unknown>;
}

/** A form that reads its fields on submit, so that a secret never has to be kept in React state. */
export function Form({ onSubmit, className = "", ...rest }: Props) {
  return (
    <form
      className={`form ${className}`}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        const entered = (name: string) => {
          const value = data.get(name);
          return typeof value === "string" ? value : "";
        };
        void onSubmit(entered, event.currentTarget);
      }}
      {...rest}
    />
  );
}

interface EndProps {
  submit: string;
  busy: boolean;
  error: AppError | null;
  onCancel?: () => void;
  /** Drawn before the buttons. */
  children?: ReactNode;
}

/** The end of a form: its error, if any, and its buttons. */
export function FormEnd({ submit, busy, error, onCancel, children }: EndProps) {
  return (
    <>
      <FieldError error={error} />
      <footer>
        {children}
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" variant="primary" busy={busy}>
          {submit}
        </Button>
      </footer>
    </>
  );
}

export function Field({ label, ...rest }: ComponentProps<"input"> & { label: string }) {
  return (
    <label className="field">
      {label}
      <Input {...rest} />
    </label>
  );
}

const LARGEST_U32 = 2 ** 32 - 1;

export function NumberField(props: ComponentProps<typeof Field>) {
  return <Field required type="number" min={1} max={LARGEST_U32} {...props} />;
}

/** Fields side by side, where there is room. */
export function FieldRow({ children }: { children: ReactNode }) {
  return <div className="field-row">{children}</div>;
}
