import { ChevronDown } from "lucide-react";
import type { Knowledge } from "../api/generated";
import { Button } from "../controls/Button";
import { SearchInput } from "../controls/Fields";
import { Menu, MenuCheck } from "../controls/Menu";
import { exact } from "../format/quantities";
import { setFilter, useKnowledgeView } from "./state";
import { StateMark } from "./StateMark";

export function CourseFilter({ courses }: { courses: string[] }) {
  const course = useKnowledgeView((state) => state.filter.course);
  if (courses.length === 0 && course === null) return null;
  const trigger = (
    <Button variant="quiet" className="course-filter" aria-label={`Course: ${course ?? "All courses"}`}>
      <span className="truncate">{course ?? "All courses"}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {[null, ...courses].map((code) => (
        <MenuCheck key={code ?? ""} checked={code === course} onSelect={() => setFilter({ course: code })}>
          {code ?? "All courses"}
        </MenuCheck>
      ))}
    </Menu>
  );
}

/** The filters by state, which are also the legend of the graph's colours. */
export function StateFilters({ knowledge }: { knowledge: Knowledge }) {
  const filter = useKnowledgeView((state) => state.filter);
  return (
    <div className="knowledge-filters">
      <div role="group" aria-label="Show only">
        {knowledge.states.map(({ state, count }) => (
          <Button
            key={state}
            small
            variant="quiet"
            aria-pressed={filter.state === state}
            onClick={() => setFilter({ state: filter.state === state ? null : state })}
          >
            <StateMark state={state} /> {exact(count)}
          </Button>
        ))}
      </div>
      <SearchInput
        label="Search concepts"
        value={filter.search}
        onChange={(event) => setFilter({ search: event.target.value })}
      />
    </div>
  );
}
