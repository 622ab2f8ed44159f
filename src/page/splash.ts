/** The title that index.html shows until the first frame, and that says why if none can come. */
import { element } from '../ui/dom';

export const splash = document.querySelector<HTMLElement>('#splash')!;

export function showOnSplash({ message }: { message: string }): void {
  splash.append(element('p', '', message.replace(/^Uncaught (Error: )?/, '')));
}

// A module can throw as it loads, as when two files declare one tag.
window.addEventListener('error', (event) => splash.isConnected && showOnSplash(event));
