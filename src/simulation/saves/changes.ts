/** A sentence names this many things, and counts the rest. */
const MAX_NAMED = 6;

/** What happened to a save as it was carried over, for the player to read. */
export class Changes {
  /** True if contacts and joints may no longer hold as they were saved. */
  touchesBodies = false;

  private readonly subjects = new Map<string, Set<string>>();

  note(heading: string, subject: string): void {
    if (!this.subjects.has(heading)) this.subjects.set(heading, new Set());
    this.subjects.get(heading)!.add(subject);
  }

  get sentences(): string[] {
    return Array.from(this.subjects, ([heading, subjects]) => {
      const more = subjects.size > MAX_NAMED ? `, and ${subjects.size - MAX_NAMED} more` : '';
      return `${heading}: ${[...subjects].slice(0, MAX_NAMED).join(', ')}${more}.`;
    });
  }
}
