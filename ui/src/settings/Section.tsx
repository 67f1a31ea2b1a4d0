import { useEffect, useRef, type ReactNode } from "react";
import { useNavigation, type SettingsSection } from "../state/navigation";

export function Section({ title, about, children }: { title: SettingsSection; about: string; children: ReactNode }) {
  const element = useRef<HTMLElement>(null);
  const wanted = useNavigation((state) => state.section === title);

  useEffect(() => {
    if (!wanted || !element.current) return;
    const { field } = useNavigation.getState();
    const input = field === null ? null : element.current.querySelector<HTMLElement>(`[name="${field}"]`);
    element.current.scrollIntoView();
    (input ?? element.current).focus({ preventScroll: true });
    useNavigation.setState({ section: null, field: null });
  }, [wanted]);

  return (
    <section ref={element} className="settings-section" aria-label={title} tabIndex={-1}>
      <header>
        <h2>{title}</h2>
        <p className="soft">{about}</p>
      </header>
      {children}
    </section>
  );
}
