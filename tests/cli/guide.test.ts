import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyProject, userEnvironment } from '../support/project-copy';

test("the guide's controller type-checks, and passes the guide's test", () => {
  const project = copyProject();
  onTestFinished(project.remove);
  const [controller, example] = readFileSync('docs/controllers.md', 'utf8').matchAll(
    /```ts\r?\n(.*?)```/gs,
  );
  project.write('src/controllers/bumper.ts', controller[1]);
  project.write('tests/bumper.test.ts', example[1]);
  cpSync('tests/support', join(project.folder, 'tests/support'), { recursive: true });

  for (const command of [['typescript/bin/tsc'], ['vitest/vitest.mjs', 'run', 'bumper']]) {
    const options = { cwd: project.folder, env: userEnvironment, encoding: 'utf8' };
    const { status, stdout } = spawnSync(
      process.execPath,
      [`node_modules/${command[0]}`, ...command.slice(1)],
      options,
    );
    expect(status, stdout).toBe(0);
  }
});
