import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  name: string;
  detail?: ReactNode;
  /** Drawn under the detail, such as a progress bar. */
  below?: ReactNode;
  children?: ReactNode;
}

/** An item of a `settings-list`, with its figures and buttons on the right. */
export function Row({ icon: Icon, name, detail, below, children }: Props) {
  return (
    <li>
      <Icon className="soft" />
      <div>
        <p className="truncate" title={name}>
          {name}
        </p>
        {detail && <p className="caption">{detail}</p>}
        {below}
      </div>
      {children}
    </li>
  );
}
