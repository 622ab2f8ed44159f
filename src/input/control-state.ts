import { INPUT_STEPS } from '../ecs/input';

/** Past this, a trigger or stick counts as pressed. Controllers use the same threshold. */
const PRESSED = 0.5;

/** Where every device puts its controls, and where each tick's input is taken from. */
export class ControlState {
  /** Sees each press first. One that it takes is kept from the ship until it is released. */
  intercept: (control: string) => boolean = () => false;
  /** Stands in for `intercept` while the player is choosing a control to bind. */
  capture?: (control: string) => boolean;

  private readonly values = new Map<string, number>();
  /** The furthest each control went since the last sample, so that a quick tap is not lost. */
  private readonly peaks = new Map<string, number>();
  private readonly taken = new Set<string>();

  /** `value` goes from 0 to 1. */
  set(control: string, value: number): void {
    const isPress = value > PRESSED && (this.values.get(control) ?? 0) <= PRESSED;
    if (isPress && (this.capture ?? this.intercept)(control)) this.taken.add(control);

    if (value === 0) {
      this.values.delete(control);
      this.taken.delete(control);
      return;
    }
    this.values.set(control, value);
    if (!this.taken.has(control)) {
      this.peaks.set(control, Math.max(value, this.peaks.get(control) ?? 0));
    }
  }

  isHeld(control: string): boolean {
    return (this.values.get(control) ?? 0) > PRESSED;
  }

  isTaken(control: string): boolean {
    return this.taken.has(control);
  }

  /** Forgets the presses that no tick has seen. What is still held stays held. */
  forgetTaps(): void {
    this.peaks.clear();
  }

  releaseAll(): void {
    this.values.clear();
    this.peaks.clear();
    this.taken.clear();
  }

  /** One tick's controls, in whole steps. */
  sample(): Record<string, number> {
    const held = [...this.values].filter(([control]) => !this.taken.has(control));
    const controls: Record<string, number> = {};
    for (const [control, value] of [...held, ...this.peaks]) {
      const steps = Math.round(value * INPUT_STEPS);
      if (steps > (controls[control] ?? 0)) controls[control] = steps;
    }
    this.forgetTaps();
    return controls;
  }
}
