/** A file as prompts name it. */
export function pathOf({ alias, path }: { alias: string; path: string }): string {
  return `${alias}/${path}`;
}
