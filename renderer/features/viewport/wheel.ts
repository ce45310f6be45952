import type { Vec2 } from '../../../core/math';
import { isMac, preferences } from '../../kit';

const TRACKPAD_MEMORY_MS = 400;
/** What one notch scrolls elsewhere, and on macOS before it speeds up. A Mac's trackpad gives whole pixels. */
const [NOTCH, MAC_NOTCH] = [100, 4.000244140625];
/** How many pixels double the zoom. */
const DOUBLING = { notches: 400, fingers: 200, pinch: 80 };

function isMacNotch({ wheelDeltaY }: WheelEvent & { wheelDeltaY?: number }, pixels: number): boolean {
  const notches = pixels / MAC_NOTCH;
  if (Math.abs(notches - Math.round(notches)) < 1e-5) return pixels !== 0;
  return !!wheelDeltaY && wheelDeltaY % 120 === 0;
}

/**
 * Unless Settings says otherwise, a wheel and a pinch zoom, and two fingers pan. Nothing names the device, but only
 * a trackpad scrolls finely.
 */
export class WheelReader {
  private lastTrackpadScroll = -Infinity;

  read(event: WheelEvent): { readonly pan: Vec2 } | { readonly zoom: number } {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40;
    const delta: [number, number] = [-event.deltaX * unit, -event.deltaY * unit];
    let pixels = delta[1] * preferences.scale;
    if (isMac() && delta[0] === 0 && isMacNotch(event, pixels) && !this.followsTrackpad(event)) {
      pixels = Math.sign(pixels) * Math.max(Math.abs(pixels), NOTCH);
      delta[1] = pixels / preferences.scale;
    }
    const trackpad = delta[0] !== 0 || Math.abs(pixels) < 40 || this.followsTrackpad(event);
    if (trackpad) this.lastTrackpadScroll = event.timeStamp;
    const held = event.ctrlKey || event.metaKey;
    if (!held && (preferences.wheel === 'auto' ? trackpad : preferences.wheel === 'pan'))
      return { pan: delta };
    return { zoom: 2 ** (pixels / DOUBLING[!trackpad ? 'notches' : held ? 'pinch' : 'fingers']) };
  }

  private followsTrackpad({ timeStamp }: WheelEvent): boolean {
    return timeStamp - this.lastTrackpadScroll < TRACKPAD_MEMORY_MS;
  }
}
