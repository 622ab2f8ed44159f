/** The title that index.html shows until the first frame, and that says why if none can come. */
import { element } from '../ui/dom';

export const splash = document.querySelector<HTMLElement>('#splash')!;

export function showOnSplash({ message }: { message: string }): void {
  splash.append(element('p', '', message.replace(/^Uncaught (Error: )?/, '')));
}

// This file is imported first, to catch a module that throws as it loads: a tag declared twice, say.
window.addEventListener('error', (event) => splash.isConnected && showOnSplash(event));
