/** How a `join` that is run again proves that a kept seat is its own. */
import { createHmac, randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheOf, gameRoot } from './boot/folders.js';

const SECRET_FILE = join(cacheOf(gameRoot), 'owner-secret');

/** It is the same each time for one room and name, and of no use for any other. */
export function ownerKeyFor(room: string, name: string): string {
  return createHmac('sha256', readSecret()).update(`${room} ${name}`).digest('base64url');
}

/** Several processes may find none at once. Each adds a line, and the first line counts. */
function readSecret(): string {
  const read = (): string => readFileSync(SECRET_FILE, 'utf8').split('\n')[0];
  if (!existsSync(SECRET_FILE) || !read()) {
    mkdirSync(dirname(SECRET_FILE), { recursive: true });
    appendFileSync(SECRET_FILE, `${randomUUID()}\n`, { mode: 0o600 });
  }
  return read();
}
