import { useEffect, useRef } from "react";
import { Input } from "../../controls/Fields";
import { Tick } from "../Tick";
import { capitalised, deadlinesAndExams } from "../wording";
import { choose, type Option } from "./choices";

interface Props {
  options: Option[];
  /** Whether each becomes a course of its own, which needs a code. */
  asksCodes: boolean;
  onChange: (options: Option[]) => void;
}

export function FeedOptions({ options, asksCodes, onChange }: Props) {
  const list = useRef<HTMLUListElement>(null);
  // The field that had the focus is hidden now.
  useEffect(() => list.current?.querySelector<HTMLElement>(".input, [role=checkbox]")?.focus(), []);

  return (
    <>
      <ul ref={list} className="course-list feed-options" aria-label="Courses in this calendar">
        {options.map((option) => {
          const name = option.part ?? (options.length > 1 ? "The whole calendar, as one course" : "The whole calendar");
          return (
            <li key={option.part} aria-label={name}>
              <label>
                <Tick checked={option.chosen} onChange={(chosen) => onChange(choose(options, option.part, chosen))} />
                <span>
                  {name} <span className="caption">{capitalised(deadlinesAndExams(option.counts))}</span>
                </span>
              </label>
              {asksCodes && option.chosen && (
                <Input
                  required
                  aria-label={`Course code for ${name}`}
                  placeholder="Course code"
                  value={option.code}
                  onChange={({ target }) =>
                    onChange(options.map((each) => (each === option ? { ...each, code: target.value } : each)))
                  }
                />
              )}
            </li>
          );
        })}
      </ul>
      <p className="caption">
        {asksCodes && "Each becomes a course, or joins the one that has its code. "}Lectures and other events are left
        out.
      </p>
    </>
  );
}
