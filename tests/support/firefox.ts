import puppeteer from 'puppeteer-core';
import { findProgram, startDisplay } from './programs';

/** The first allows software WebGL; the others keep the browser off the network. */
const PREFERENCES = {
  'webgl.force-enabled': true,
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
  'dom.push.connection.enabled': false,
};

export const NO_FIREFOX = 'Firefox (on the PATH or in FIREFOX_PATH) and Xvfb are needed.';

export function findFirefox() {
  const firefox = process.env.FIREFOX_PATH || findProgram(['firefox-esr', 'firefox']);
  return findProgram(['Xvfb']) && firefox;
}

/** Gives Puppeteer's `Browser`, driven over WebDriver BiDi. Closing it ends all that was started. */
export async function launchFirefox(defaultViewport = { width: 640, height: 360 }) {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error(NO_FIREFOX);

  const display = await startDisplay();
  try {
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath,
      headless: false,
      env: display.env,
      extraPrefsFirefox: PREFERENCES,
      defaultViewport,
      timeout: 90_000,
    });
    browser.process().once('exit', display.stop);
    return browser;
  } catch (error) {
    display.stop();
    throw error;
  }
}
