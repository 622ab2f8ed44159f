/** The title that the page shows until the first frame, and that says why if none can come. */
import { button, element } from '../ui/dom';
import type { Choice } from '../ui/menus/screens';
import { ScriptFailure } from './download';
import { describeError } from './errors';
import { CODE_CHANGED } from './level-addresses';

export const splash = document.querySelector<HTMLElement>('#splash')!;

const notice = splash.querySelector<HTMLElement>('[role=alert]')!;
const shown = new Set<string>();

/** Tells `splash-watch.js` that the game's own code speaks from here on. */
export function takeOverSplash(): void {
  splash.dispatchEvent(new Event('takeover'));
}

/** For an error that keeps the game from starting at all. */
export async function showOnSplash(error: unknown): Promise<void> {
  takeOverSplash();
  if (error instanceof ScriptFailure) {
    showChoicesOnSplash(error.message, [{ label: 'Try again', choose: () => location.reload() }]);
    return;
  }
  const text = await describeError(error);
  if (!shown.has(text)) notice.append(...text.split('\n').map((line) => element('p', '', line)));
  shown.add(text);
}

export function showChoicesOnSplash(message: string, choices: readonly Choice[]): void {
  const buttons = choices.map(({ label, choose }) => button('panel', choose, label));
  notice.replaceChildren(element('p', '', message), element('nav', '', ...buttons));
  buttons[0].focus();
}

export function clearSplash(): void {
  notice.replaceChildren();
  shown.clear();
}

// A module can throw as it loads, as when two files declare one tag. If one cannot be fetched,
// the event is its script element's, and is seen here only by capture.
if (import.meta.hot) {
  // There is no flight to swap the code under.
  import.meta.hot.on(CODE_CHANGED, (change) => change && splash.isConnected && location.reload());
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
}
