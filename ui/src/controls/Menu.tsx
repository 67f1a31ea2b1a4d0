import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { DropdownMenu, Popover as RadixPopover } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { createPortal } from "react-dom";
import { runCommand, type Command } from "./command";
import { formatKeys, type Keys } from "./keys";
import { useReturnFocus } from "./useReturnFocus";
import "./Menu.css";

// React bubbles a portal's events to its owner. React Flow's `nokey` class keeps the arrow keys in a node's menu from
// moving the node.
const FLOATING = "floating nokey";

/** Keeps a closing menu from taking the focus back, if the chosen item has moved it. */
function keepFocusThatMoved(event: Event) {
  if (document.activeElement !== document.body) event.preventDefault();
}

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={`${FLOATING} menu`}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={keepFocusThatMoved}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface PointMenuProps {
  /** In window coordinates. */
  point: { x: number; y: number };
  label: string;
  onClose: () => void;
  children: ReactNode;
}

/** A context menu. It is open for as long as it is mounted. */
export function PointMenu({ point, label, onClose, children }: PointMenuProps) {
  const anchor = (
    <DropdownMenu.Trigger asChild>
      <span aria-hidden style={{ position: "fixed", left: point.x, top: point.y }} />
    </DropdownMenu.Trigger>
  );
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      {createPortal(anchor, document.body)}
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={`${FLOATING} menu`}
          aria-label={label}
          aria-labelledby={undefined}
          side="right"
          align="start"
          sideOffset={2}
          collisionPadding={8}
          onCloseAutoFocus={useReturnFocus()}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function Submenu({ icon: Icon, name, children }: { icon: LucideIcon; name: string; children: ReactNode }) {
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className="menu-item">
        <Icon className="soft" />
        {name}
        <ChevronRight className="menu-aside" />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className={`${FLOATING} menu`} sideOffset={4} alignOffset={-5} collisionPadding={8}>
          {children}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}

interface ItemProps {
  onSelect: () => void;
  children: string;
}

export function MenuItem({ icon: Icon, keys, onSelect, children }: ItemProps & { icon: LucideIcon; keys?: Keys }) {
  return (
    <DropdownMenu.Item className="menu-item" onSelect={onSelect}>
      <Icon className="soft" />
      {children}
      {keys && (
        <kbd aria-hidden className="menu-aside">
          {formatKeys(keys)}
        </kbd>
      )}
    </DropdownMenu.Item>
  );
}

export function MenuCommand({ name, icon, keys, run }: Command) {
  return (
    <MenuItem icon={icon} keys={keys?.[0]} onSelect={() => runCommand({ run })}>
      {name}
    </MenuItem>
  );
}

export function MenuCheck({ checked, onSelect, children }: ItemProps & { checked: boolean }) {
  return (
    <DropdownMenu.CheckboxItem className="menu-item" checked={checked} onSelect={onSelect}>
      <Check visibility={checked ? undefined : "hidden"} />
      <span className="truncate">{children}</span>
    </DropdownMenu.CheckboxItem>
  );
}

interface ChoicesProps<Value extends string> {
  label: string;
  options: { value: Value; name: string; about: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A radio group in a menu. Each option has a line of explanation. */
export function MenuChoices<Value extends string>({ label, options, value, onChange }: ChoicesProps<Value>) {
  return (
    <DropdownMenu.RadioGroup aria-label={label} value={value}>
      <MenuLabel>{label}</MenuLabel>
      {options.map((option) => (
        <DropdownMenu.RadioItem
          key={option.value}
          className="menu-item menu-choice"
          value={option.value}
          onSelect={() => onChange(option.value)}
        >
          <Check visibility={option.value === value ? undefined : "hidden"} />
          <div>
            <p>{option.name}</p>
            <p className="caption">{option.about}</p>
          </div>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuLabel({ children }: { children: string }) {
  return <DropdownMenu.Label className="menu-label">{children}</DropdownMenu.Label>;
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className="menu-separator" />;
}

interface PopoverProps extends ComponentProps<typeof RadixPopover.Content> {
  trigger: ReactElement;
  label: string;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Popover({ trigger, label, open, onOpenChange, className = "", ...rest }: PopoverProps) {
  return (
    <RadixPopover.Root open={open} onOpenChange={onOpenChange}>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          className={`${FLOATING} ${className}`}
          aria-label={label}
          sideOffset={4}
          collisionPadding={8}
          {...rest}
        />
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
