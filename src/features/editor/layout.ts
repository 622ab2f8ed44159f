/** Docks the panels round the viewport. A small window shows one at a time. */
import { clamp } from '../../math/scalar';
import { element } from '../../ui/dom';
import type { Edge, Panels } from '../../ui/panels/panels';

export const PANEL_LABELS = {
  outline: 'Outline',
  palette: 'Add',
  attributes: 'Attributes',
  text: 'Text',
} as const;

export type PanelName = keyof typeof PANEL_LABELS;

const EDGES = { outline: 'left', palette: 'left', attributes: 'right', text: 'bottom' } as const;
const NAMES = Object.keys(EDGES) as PanelName[];

/** editor.css has the same. */
const SMALL = matchMedia('(max-width: 900px), (max-height: 480px)');
const LEAST_PIXELS = 120;

export class Layout {
  private readonly columns = {
    left: column('left'),
    right: column('right'),
    bottom: column('bottom'),
  };
  private readonly closed = new Set<PanelName>();
  /** The one that a small window shows. */
  private chosen?: PanelName = 'attributes';

  constructor(private readonly panels: Record<PanelName, { readonly element: HTMLElement }>) {
    SMALL.addEventListener('change', () => this.arrange());
    this.arrange();
  }

  /** Until `signal`. */
  dock(docks: Panels, toolbar: HTMLElement, signal: AbortSignal): void {
    const parts = Object.entries({ top: toolbar, ...this.columns });
    for (const [edge, part] of parts) docks.add(edge as Edge, part);
    signal.addEventListener('abort', () => parts.forEach(([, part]) => part.remove()));
  }

  isOpen(name: PanelName): boolean {
    return SMALL.matches ? this.chosen === name : !this.closed.has(name);
  }

  setOpen(name: PanelName, isOpen: boolean): void {
    if (SMALL.matches) this.chosen = isOpen ? name : undefined;
    else if (isOpen) this.closed.delete(name);
    else this.closed.add(name);
    this.arrange();
  }

  private arrange(): void {
    const edgeOf = (name: PanelName): string => (SMALL.matches ? 'right' : EDGES[name]);
    for (const [edge, holder] of Object.entries(this.columns)) {
      const own = NAMES.filter((name) => edgeOf(name) === edge);
      for (const name of own) {
        const panel = this.panels[name].element;
        panel.hidden = !this.isOpen(name);
        if (panel.parentElement !== holder) holder.append(panel);
      }
      holder.hidden = !own.some((name) => this.isOpen(name));
    }
  }
}

/** Its inner edge can be dragged. */
function column(edge: 'left' | 'right' | 'bottom'): HTMLElement {
  const splitter = element('div', 'splitter');
  const made = element('div', `editor-column ${edge}`, splitter);
  splitter.addEventListener('pointerdown', ({ pointerId }) =>
    splitter.setPointerCapture(pointerId),
  );
  splitter.addEventListener('pointermove', ({ pointerId, x, y }) => {
    if (!splitter.hasPointerCapture(pointerId)) return;
    const pixels = { left: x, right: innerWidth - x, bottom: innerHeight - y }[edge];
    const most = (edge === 'bottom' ? innerHeight : innerWidth) / 2;
    made.style.setProperty('--size', `${clamp(pixels, LEAST_PIXELS, most)}px`);
  });
  return made;
}
