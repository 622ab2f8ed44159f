import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findProgram, startDisplay } from './programs';

export const NO_WEBKIT = "WebKitGTK's WebKitWebDriver and Xvfb are needed.";

export function findWebKit() {
  return findProgram(['Xvfb']) && findProgram(['WebKitWebDriver']);
}

/**
 * Gives Selenium's `WebDriver` for WebKitGTK's MiniBrowser, which makes no requests of its own.
 * Its `quit` ends all that was started.
 */
export async function launchWebKit({ width, height } = { width: 640, height: 400 }) {
  const executable = findWebKit();
  if (!executable) throw new Error(NO_WEBKIT);

  const display = await startDisplay();
  const service = new DriverService.Builder(executable)
    .setLoopback(true)
    .setEnvironment(display.env)
    .build();
  const stop = () => service.kill().finally(display.stop);
  try {
    const executor = new Executor(new HttpClient(await service.start(90_000)));
    const driver = WebDriver.createSession(executor, {}, stop);
    await driver.manage().window().setRect({ width, height });
    return driver;
  } catch (error) {
    await stop();
    throw error;
  }
}
