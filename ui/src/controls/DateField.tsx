import { CalendarDays } from "lucide-react";
import { useRef, useState } from "react";
import { onLocalClock } from "../format/clock";
import { isDay } from "../format/days";
import { IconButton } from "./Button";
import { DayGrid, DayPager } from "./DayGrid";
import { Field } from "./Form";
import { Popover } from "./Menu";
import { useNow } from "./useNow";
import "./DateField.css";

interface Props {
  label: string;
  /** What is typed, which need not be a date. */
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
}

/** A date, typed or picked from a month. WebKitGTK's own picker does not close on a click outside it. */
export function DateField({ label, value, onChange, autoFocus }: Props) {
  const [open, setOpen] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  return (
    <div className="date-field">
      <Field
        ref={input}
        required
        autoFocus={autoFocus}
        label={label}
        placeholder="YYYY-MM-DD"
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ key }) => key === "ArrowDown" && setOpen(true)}
      />
      <Popover
        trigger={<IconButton small icon={CalendarDays} label="Pick from a calendar" />}
        label="Calendar"
        className="date-picker"
        align="end"
        sideOffset={8}
        open={open}
        onOpenChange={setOpen}
        onOpenAutoFocus={(event) => {
          event.preventDefault();
          if (event.target instanceof Element)
            event.target.querySelector<HTMLElement>("[data-day][tabindex='0']")?.focus();
        }}
        // Back in the field, Enter sends the form. A click elsewhere keeps the focus that it took.
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          if (!(document.activeElement instanceof HTMLInputElement)) input.current?.focus();
        }}
      >
        <Month
          chosen={value.trim()}
          onPick={(date) => {
            onChange(date);
            setOpen(false);
          }}
        />
      </Popover>
    </div>
  );
}

function Month({ chosen, onPick }: { chosen: string; onPick: (date: string) => void }) {
  const today = onLocalClock(useNow()).date;
  const [cursor, setCursor] = useState(isDay(chosen) ? chosen : today);
  const paging = { span: "month", cursor, onMove: setCursor } as const;
  return (
    <>
      <DayPager {...paging} />
      <DayGrid {...paging} today={today} className="date-picker-days">
        {(date, button) => <button {...button} aria-pressed={date === chosen} onClick={() => onPick(date)} />}
      </DayGrid>
    </>
  );
}
