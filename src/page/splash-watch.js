// A built page has this inline, so that it can speak when none of its scripts arrives.
{
  const SLOW_SECONDS = 15;
  const splash = /** @type {Element} */ (document.querySelector('#splash'));
  const notice = /** @type {Element} */ (splash.querySelector('[role=alert]'));
  const watching = new AbortController();

  /** @type {(text: string) => void} */
  const offerRetry = (text) => {
    const retry = Object.assign(document.createElement('button'), {
      className: 'panel',
      textContent: 'Try again',
      onclick: () => location.reload(),
    });
    const choices = document.createElement('nav');
    choices.append(retry);
    notice.replaceChildren(Object.assign(document.createElement('p'), { textContent: text }));
    notice.append(choices);
    retry.focus();
  };

  // This also covers WebKit, which sends no event when the WebAssembly fails.
  const timer = setTimeout(
    () => offerRetry('The game has not arrived yet. Check your connection.'),
    SLOW_SECONDS * 1000,
  );

  // A script that cannot be fetched tells only its element, and so is seen only by capture.
  for (const type of ['error', 'unhandledrejection']) {
    const onFailure = () => {
      clearTimeout(timer);
      offerRetry('The game could not be loaded. Check your connection.');
    };
    window.addEventListener(type, onFailure, { capture: true, signal: watching.signal });
  }

  const stop = () => {
    clearTimeout(timer);
    watching.abort();
    notice.replaceChildren();
  };
  splash.addEventListener('takeover', stop, { once: true });
}
