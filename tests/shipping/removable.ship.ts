/** Follows the steps in docs/architecture.md for removing a feature. */
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyProject, driftwing } from '../support/project-copy';

const FLY = ['run', 'levels/space.xml', '--seconds', 3, '--hold', 'Numpad5', '--json'];

function removeFeature(project, feature) {
  for (const folder of [`src/gameplay/${feature}`, `src/ui/hud/${feature}`]) {
    rmSync(join(project.folder, folder), { recursive: true, force: true });
  }
  const lines = readFileSync(join(project.folder, 'src/simulation/systems.ts'), 'utf8').split('\n');
  const kept = lines.filter(
    (line) => !new RegExp(`^(import.*|\\s+(\\.\\.\\.)?)\\b${feature}\\b`).test(line),
  );
  project.write('src/simulation/systems.ts', kept.join('\n'));
}

test.each([[['combat']], [['missions']], [['docking']], [['combat', 'missions', 'docking']]])(
  'without %j the project type-checks and flies space.xml as before',
  (features) => {
    const project = copyProject();
    onTestFinished(project.remove);
    for (const feature of features) removeFeature(project, feature);

    const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], {
      cwd: project.folder,
      encoding: 'utf8',
    });
    expect(tsc).toMatchObject({ status: 0, stdout: '' });
    const { stdout } = driftwing(FLY, { bin: project.bin, cwd: project.folder });
    expect(JSON.parse(stdout).entities).toEqual(JSON.parse(driftwing(FLY).stdout).entities);
  },
);
