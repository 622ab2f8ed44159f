/** Turns the pointers' events into drags, one at a time, and two fingers into a pinch. */
import type { Point } from '../../../ui/hud/pen';
import type { Drag, Navigation } from './navigation';
import { pixelsBetween } from './screen';

/** A press that travels no further is a click. */
const CLICK_PIXELS = { mouse: 3, touch: 8 };

export interface PointerTarget {
  readonly element: HTMLElement;
  readonly navigation: Navigation;
  press(point: Point, event: PointerEvent): Drag | undefined;
  hover(point: Point): void;
}

export class Pointers {
  private readonly down = new Map<number, Point>();
  private active?: { readonly drag: Drag; readonly start: Point; isClick: boolean };

  constructor(private readonly target: PointerTarget) {}

  listen(signal: AbortSignal): void {
    const { element, navigation } = this.target;
    const options = { signal, passive: false };
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      if (!this.active) navigation.zoom(event, this.pointOf(event));
    };
    element.addEventListener('pointerdown', (event) => this.onDown(event), options);
    element.addEventListener('pointermove', (event) => this.onMove(event), options);
    element.addEventListener('pointerup', (event) => this.onUp(event), options);
    // It follows `pointerup` too, by when there is nothing left to cancel.
    element.addEventListener('lostpointercapture', (event) => this.onLost(event), options);
    element.addEventListener('wheel', onWheel, options);
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    signal.addEventListener('abort', () => {
      this.down.clear();
      this.cancel();
    });
  }

  /** Gives false if there was no drag. */
  cancel(): boolean {
    const { active } = this;
    this.active = undefined;
    active?.drag.cancel?.();
    return active !== undefined;
  }

  pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = this.target.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  private onDown(event: PointerEvent): void {
    const { element } = this.target;
    const start = this.pointOf(event);
    // A box that is being typed in takes its text first, while its element is still selected.
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    this.cancel();
    this.down.set(event.pointerId, start);
    const drag = this.down.size === 1 && this.target.press(start, event);
    if (drag) this.active = { drag, start, isClick: true };
  }

  private onMove(event: PointerEvent): void {
    const { active, down } = this;
    const point = this.pointOf(event);
    const from = down.get(event.pointerId);
    if (!from) return this.target.hover(point);

    down.set(event.pointerId, point);
    const other = [...down.values()].find((each) => each !== point);
    if (other) return this.target.navigation.pinch(from, point, other);
    if (!active) return;
    const slack = CLICK_PIXELS[event.pointerType === 'touch' ? 'touch' : 'mouse'];
    active.isClick &&= pixelsBetween(point, active.start) <= slack;
    if (!active.isClick) active.drag.move(point, event);
  }

  private onUp({ pointerId }: PointerEvent): void {
    const { active } = this;
    this.down.delete(pointerId);
    this.active = undefined;
    active?.drag.end?.(active.isClick);
  }

  private onLost({ pointerId }: PointerEvent): void {
    if (this.down.delete(pointerId)) this.cancel();
  }
}
