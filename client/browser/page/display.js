// The canvas, and full screen.

// The picture is drawn by the processor, so a dense screen gets no more pixels than this.
const PIXELS_MAX = 1920 * 1200;

/**
 * @param {import('./program.js').Program} program
 * @param {HTMLCanvasElement} canvas
 */
export function provideDisplay(program, canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  const density = () =>
    Math.min(devicePixelRatio, Math.sqrt(PIXELS_MAX / (canvas.clientWidth * canvas.clientHeight)));
  document.addEventListener('fullscreenchange', () =>
    program.call('browser_full_screen_changed', Boolean(document.fullscreenElement)));

  /** @type {Imports} */
  const imports = {
    display_width: () => Math.round(canvas.clientWidth * density()),
    display_height: () => Math.round(canvas.clientHeight * density()),
    display_present: (pixels, width, height) => {
      if (document.hidden)
        return;
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      const bytes = new Uint8ClampedArray(program.module.HEAPU8.buffer, pixels, width * height * 4);
      context.putImageData(new ImageData(bytes, width, height), 0, 0);
    },
    display_set_full_screen: on => {
      const refused = () => program.call('browser_full_screen_changed', false);
      if (on && !document.fullscreenEnabled)
        setTimeout(refused);
      else if (on)
        document.documentElement.requestFullscreen().catch(refused);
      else if (document.fullscreenElement)
        document.exitFullscreen();
    },
  };
  Object.assign(program.imports, imports);
}
