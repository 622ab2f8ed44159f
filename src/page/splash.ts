/** The title that the page shows until the first frame, and that says why if none can come. */
import { element } from '../ui/dom';
import { describeError } from './errors';

export const splash = document.querySelector<HTMLElement>('#splash')!;

const shown = new Set<string>();

export async function showOnSplash(error: unknown): Promise<void> {
  const text = await describeError(error);
  if (!shown.has(text)) splash.append(...text.split('\n').map((line) => element('p', '', line)));
  shown.add(text);
}

// A module can throw as it loads, as when two files declare one tag. If one cannot be fetched,
// the event is its script element's, and is seen here only by capture.
window.addEventListener(
  'error',
  ({ target, error, message }) => {
    if (!splash.isConnected) return;
    if (target === window) void showOnSplash(error ?? message);
    else if (target instanceof HTMLScriptElement)
      void showOnSplash(new Error('A module script could not be fetched.'));
  },
  { capture: true },
);
