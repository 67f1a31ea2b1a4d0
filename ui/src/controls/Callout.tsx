import { CircleAlert, Info, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { AppError } from "../api/generated";
import "./Callout.css";

const icons = { quiet: Info, neutral: Info, warning: TriangleAlert, danger: CircleAlert };

interface Props {
  tone: keyof typeof icons;
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone, icon: Icon = icons[tone], title, actions, children }: Props) {
  return (
    <div className="callout" data-tone={tone} role={tone === "danger" ? "alert" : "note"}>
      <Icon />
      <div className="callout-body">
        {title && <strong>{title}</strong>}
        {children}
        {actions && <div className="callout-actions">{actions}</div>}
      </div>
    </div>
  );
}

export function ErrorCallout({ error, children, ...rest }: Omit<Props, "tone"> & { error: AppError }) {
  return (
    <Callout tone="danger" {...rest}>
      <p>{error.message}</p>
      {error.hint && <p className="soft">{error.hint}</p>}
      {children}
    </Callout>
  );
}

/** An error under the field that it is about. */
export function FieldError({ id, error }: { id?: string; error: AppError | null }) {
  if (!error) return null;
  return (
    <p id={id} className="field-error" role="alert">
      <CircleAlert />
      <span>
        {error.message} <span className="soft">{error.hint}</span>
      </span>
    </p>
  );
}
