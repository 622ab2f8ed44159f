/** Numbers as a pilot reads them. */

/** `1:02.35`. It never rounds up, so a running clock does not show a time before it has come. */
export function formatTime(seconds: number, decimals = 2): string {
  const perSecond = 10 ** decimals;
  const counted = Math.floor(Math.max(0, seconds) * perSecond + 1e-6) / perSecond;
  const inMinute = (counted % 60).toFixed(decimals);
  return `${Math.floor(counted / 60)}:${counted % 60 < 10 ? '0' : ''}${inMinute}`;
}

/** `87 m`, `1.2 km` or `4,500 km`. */
export function formatDistance(metres: number): string {
  if (metres < 999.5) return `${Math.round(metres)} m`;
  if (metres < 99_950) return `${(metres / 1000).toFixed(1)} km`;
  return `${Math.round(metres / 1000).toLocaleString('en')} km`;
}

/** With a plus or a true minus sign, unless it rounds to zero. */
export function formatSigned(value: number, decimals = 0): string {
  const digits = Math.abs(value).toFixed(decimals);
  if (Number(digits) === 0) return digits;
  return (value > 0 ? '+' : '−') + digits;
}
