import { element } from './dom';

/** Safari reads the file some time after the click, and may ask the player first. */
const KEPT_MILLISECONDS = 60_000;

/** Has the browser save a file. */
export function download(name: string, content: Blob): void {
  const link = element('a', '');
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MILLISECONDS);
}
