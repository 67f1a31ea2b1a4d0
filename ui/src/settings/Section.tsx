import type { ReactNode } from "react";

export function Section({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  return (
    <section className="settings-section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p className="soft">{about}</p>
      </header>
      {children}
    </section>
  );
}
