import type { HtmlTagDescriptor } from 'vite';
import { escapeXml } from '../../level/xml/escape';
import splashWatch from '../../page/splash-watch.js?raw';
import { game } from '../../simulation/game-setup';

/** What the engine adds to the game's index.html. `engine` is the address of its `src/`. */
export function pageTags(engine: string, { isBuilt }: { isBuilt: boolean }): HtmlTagDescriptor[] {
  const title = escapeXml(game.title);
  const styles = ['ui/theme.css', 'ui/notices/notices.css'].map((path) => ({
    tag: 'link',
    attrs: { rel: 'stylesheet', href: engine + path },
  }));
  // On the dev server the splash's script is apart, and runs even if the rest cannot be imported.
  const scripts = ['page/splash.ts', 'main.ts'].map((path) => ({
    tag: 'script',
    attrs: { type: 'module', src: engine + path },
  }));
  const splash = `<h1>${title}</h1><noscript>This game needs JavaScript.</noscript><div role="alert"></div>`;
  const head = [{ tag: 'title', children: title }, ...styles];
  const body = [
    { tag: 'canvas', attrs: { id: 'scene' } },
    { tag: 'div', attrs: { id: 'splash' }, children: splash },
    { tag: 'div', attrs: { id: 'interface' } },
    ...(isBuilt ? [{ tag: 'script', children: splashWatch }] : []),
    ...scripts,
  ];
  return [
    ...head.map((tag) => ({ ...tag, injectTo: 'head' as const })),
    ...body.map((tag) => ({ ...tag, injectTo: 'body-prepend' as const })),
  ];
}
