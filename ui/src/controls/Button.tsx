import { LoaderCircle, type LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps } from "react";
import { runCommand, type Command } from "./command";
import { formatKeys, type Keys } from "./keys";
import "./Button.css";

interface Props extends ComponentProps<"button"> {
  variant?: "primary" | "plain" | "quiet" | "danger";
  small?: boolean;
  icon?: LucideIcon;
  /** Shows a spinner and ignores clicks. Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({ variant = "plain", small, icon: Icon, busy, className = "", children, ...rest }: Props) {
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-variant={variant}
      data-small={small}
      aria-busy={busy}
      {...rest}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconProps extends Props {
  icon: LucideIcon;
  label: string;
  keys?: Keys;
}

export function IconButton({ label, keys, className = "", ...rest }: IconProps) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger
        asChild
        // No tooltip when a closing dialog returns the focus: it would swallow the next Escape.
        onFocus={(event) => {
          if (!event.relatedTarget) event.preventDefault();
        }}
      >
        <Button variant="quiet" className={`icon-button ${className}`} aria-label={label} {...rest} />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {label}
          {keys && <kbd>{formatKeys(keys)}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

export function CommandButton({ command, ...rest }: { command: Command } & Partial<IconProps>) {
  const { name, icon, keys } = command;
  return <IconButton small icon={icon} label={name} keys={keys?.[0]} onClick={() => runCommand(command)} {...rest} />;
}
