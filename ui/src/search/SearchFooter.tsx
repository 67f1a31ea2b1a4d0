import type { Notice } from "../api/generated";
import { Button } from "../controls/Button";
import { counted } from "../format/quantities";
import { Notices } from "../manifest/Notices";
import { showSettings } from "../state/navigation";

interface Props {
  /** Absent until there are results. */
  count: number | undefined;
  notices: Notice[];
  onLeave: () => void;
}

export function SearchFooter({ count, notices, onLeave }: Props) {
  function openSettings() {
    onLeave();
    showSettings("Search");
  }

  return (
    <footer className="search-footer">
      <div className="search-notices">
        <Notices notices={notices} />
      </div>
      <Button small variant={notices.length > 0 ? "plain" : "quiet"} onClick={openSettings}>
        Search settings
      </Button>
      <p className="search-keys">
        <span role="status">{count !== undefined && counted(count, "result")}</span>
        <span aria-hidden>
          <kbd>↑↓</kbd> move <kbd>Enter</kbd> insert mention <kbd>Esc</kbd> close
        </span>
      </p>
    </footer>
  );
}
