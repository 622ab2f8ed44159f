import type { InlineConfig } from 'vite';
import { loadBundle } from '../boot/bundle.js';
import { isInstalledCopy, projectRoot } from '../boot/project.js';

/** Points Vite at this project, whatever the current folder is. */
export async function viteSettings(): Promise<InlineConfig> {
  if (!isInstalledCopy) return { root: projectRoot };

  // Vite loads a configuration through a file that it writes nearby, and an installed copy may be read-only.
  const { default: config } = await loadBundle('vite.config.ts');
  return { ...config, root: projectRoot, configFile: false };
}
