import { readdirSync } from 'node:fs';
import { fly } from 'driftwing/test';
import { expect, test } from 'vitest';

const levels = readdirSync('levels').filter((name) => name.endsWith('.xml'));

test.each(levels)('%s loads, and no controller fails in its first second', async (name) => {
  const { events } = await fly(`levels/${name}`, 1);
  expect(events.filter(({ type }) => type === 'fault')).toEqual([]);
});
