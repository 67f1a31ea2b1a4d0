import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu, Popover as RadixPopover } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import "./Menu.css";

// React passes a portal's events on to its owner. `nokey` keeps the arrow keys of a node's menu from moving the node.
const FLOATING = "floating nokey";

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={`${FLOATING} menu`} align="start" sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  onSelect: () => void;
  children: string;
}

export function MenuItem({ icon: Icon, onSelect, children }: ItemProps & { icon: LucideIcon }) {
  return (
    <DropdownMenu.Item className="menu-item" onSelect={onSelect}>
      <Icon className="soft" />
      {children}
    </DropdownMenu.Item>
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

/** One of several, each with a line that explains it. */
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
