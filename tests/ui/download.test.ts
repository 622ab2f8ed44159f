import { resolveObjectURL } from 'node:buffer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../src/ui/download';

test('a download can be read well after the click, and is freed in the end', async () => {
  const link = { append() {}, click: vi.fn() };
  vi.stubGlobal('document', { createElement: () => link });
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());

  download('a.json', new Blob(['flight']));
  expect(link.click).toHaveBeenCalledOnce();
  vi.advanceTimersByTime(30_000);
  expect(await resolveObjectURL(link.href).text()).toBe('flight');
  vi.runAllTimers();
  expect(resolveObjectURL(link.href)).toBeUndefined();
});
