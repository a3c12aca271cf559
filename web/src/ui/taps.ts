// A tap may bring up something new under the finger, such as a board in place of the button that opened it. The second
// tap of a double one was not meant for that.

const DOUBLE_TAP_MILLISECONDS = 400;
const FINGER_PIXELS = 16;

export function ignoreStrayTaps(): void {
  let last: { click: MouseEvent; target: Element; top: number } | undefined;

  function isStray(click: MouseEvent): boolean {
    if (!last || click.target === last.target) return false;
    const isSoon = click.timeStamp - last.click.timeStamp < DOUBLE_TAP_MILLISECONDS;
    const isNear = Math.hypot(click.clientX - last.click.clientX, click.clientY - last.click.clientY) < FINGER_PIXELS;
    return isSoon && isNear && (!last.target.isConnected || last.target.getBoundingClientRect().top !== last.top);
  }

  function screen(click: MouseEvent): void {
    const isByKey = click.detail === 0;
    if (isByKey || !(click.target instanceof Element)) return;
    if (isStray(click)) {
      click.stopPropagation();
      click.preventDefault();
    } else last = { click, target: click.target, top: click.target.getBoundingClientRect().top };
  }
  addEventListener("click", screen, { capture: true });
}
