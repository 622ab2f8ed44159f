/** Strings become text nodes, never markup, so a level's words are safe to pass. */
export type Content = Node | string | false | undefined;

/** Makes an HTML element. Children that are `false` or `undefined` are left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** Makes a button that calls `onClick`. */
export function button(
  className: string,
  onClick: () => void,
  ...children: Content[]
): HTMLButtonElement {
  const made = element('button', className, ...children);
  made.addEventListener('click', onClick);
  return made;
}

/** For text that is set every frame: the page is laid out again only if it changed. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

const readers = new WeakMap<Element, () => string>();

/** Text for a menu that is read again in each frame, such as a setting that a key can change. */
export function liveText(read: () => string): HTMLElement {
  const made = element('span', 'live', read());
  readers.set(made, read);
  return made;
}

export function refreshLiveText(within: HTMLElement): void {
  for (const target of within.querySelectorAll<HTMLElement>('.live')) {
    const read = readers.get(target);
    if (read) setText(target, read());
  }
}
