import { useEffect, useRef, useState } from "react";

const NEAR_BOTTOM = 24;

/** Keeps a scroller at its end as its content grows, until the student scrolls up to read. */
export function useStickToBottom() {
  const scroller = useRef<HTMLDivElement>(null);
  const [stuck, setStuck] = useState(true);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    let lastTop = element.scrollTop;
    let lastHeight = element.clientHeight;
    let following = stuck;

    const noticeScroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      const distance = scrollHeight - scrollTop - clientHeight;
      // Growing content leaves the end behind too, and a composer that changes height moves the scroller by itself.
      if (scrollTop < lastTop && distance > 1 && clientHeight === lastHeight) following = false;
      else if (distance < NEAR_BOTTOM && scrollTop !== lastTop) following = true;
      lastTop = scrollTop;
      lastHeight = clientHeight;
      setStuck(following);
    };
    const observer = new ResizeObserver(() => {
      // A scroll event comes a frame late, and following first would undo the scroll.
      noticeScroll();
      if (following) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    });

    for (const watched of [element, ...element.children]) observer.observe(watched);
    element.addEventListener("scroll", noticeScroll);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", noticeScroll);
    };
  }, [stuck]);

  return { scroller, stuck, setStuck };
}
