/** A row of the pause menu that steps through values, such as a volume. */
export interface Setting {
  readonly label: string;
  value(): string;
  change(direction: 1 | -1): void;
}
