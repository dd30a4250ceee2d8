// Keys, the mouse and touch. SDL reads gamepads for itself.

/** @typedef {import('./program.js').Program} Program */
/** @typedef {import('./typing.js').Typing} Typing */

/** @type {Record<string, string>} SDL's name for each key whose code does not spell it. */
const KEY_NAMES = {
  Enter: 'Return', Backquote: '`', Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']',
  Backslash: '\\', Semicolon: ';', Quote: "'", Comma: ',', Period: '.', Slash: '/',
  ControlLeft: 'Left Ctrl', ControlRight: 'Right Ctrl', ShiftLeft: 'Left Shift',
  ShiftRight: 'Right Shift', AltLeft: 'Left Alt', AltRight: 'Right Alt', NumpadAdd: 'Keypad +',
  NumpadSubtract: 'Keypad -', NumpadMultiply: 'Keypad *', NumpadDivide: 'Keypad /',
  NumpadDecimal: 'Keypad .',
};

const SDL_BUTTON_LEFT = 1;
const WHEEL_NOTCH_PIXELS = 50, DRAG_NOTCH_PIXELS = 40;

/** @param {KeyboardEvent} event */
function keyName({ code }) {
  return KEY_NAMES[code] || code.replace(/^(Key|Digit|Arrow)/, '').replace(/^Numpad/, 'Keypad ');
}

/**
 * @param {Program} program
 * @param {Typing} typing
 */
function listenToKeys(program, typing) {
  let ctrlHeld = false;
  addEventListener('keydown', event => {
    ctrlHeld = event.ctrlKey;
    // The browser keeps its own shortcuts with the Command key, and an input method all its keys.
    if (event.metaKey || event.isComposing || event.key === 'Process')
      return;
    if (!program.call('browser_has_started')) // so that a page that has failed can be reloaded
      return;
    typing.focusIfWanted();
    const makesText = [...event.key].length === 1 || event.key === 'Dead' ||
                      event.key === 'Unidentified' || event.key === 'Insert';
    if (!(typing.wanted && makesText))
      event.preventDefault();
    if (!event.repeat)
      program.call('browser_key', keyName(event), true);
  });
  addEventListener('keyup', event => {
    ctrlHeld = event.ctrlKey;
    program.call('browser_key', keyName(event), false);
  });
  addEventListener('blur', () => {
    ctrlHeld = false;
    program.call('browser_focus_lost');
  });
  // No default binding uses Ctrl, but a player's own may, and a page cannot refuse Ctrl+W.
  addEventListener('beforeunload', event => ctrlHeld && event.preventDefault());
}

/**
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
function movePointer(program, canvas, event) {
  const box = canvas.getBoundingClientRect();
  program.call('browser_pointer', (event.clientX - box.left) / box.width,
               (event.clientY - box.top) / box.height, event.movementX, event.movementY);
}

/**
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 */
function listenToMouse(program, canvas) {
  let scrolled = 0;
  canvas.addEventListener('mousemove', event => movePointer(program, canvas, event));
  canvas.addEventListener('mousedown', event => {
    event.preventDefault(); // or the text field would lose the focus
    focus();
    movePointer(program, canvas, event);
    program.call('browser_button', SDL_BUTTON_LEFT + event.button, true);
  });
  addEventListener('mouseup', event => {
    event.preventDefault(); // the side buttons would leave the page
    program.call('browser_button', SDL_BUTTON_LEFT + event.button, false);
  });
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('wheel', event => {
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    scrolled += inPixels ? event.deltaY / WHEEL_NOTCH_PIXELS : Math.sign(event.deltaY);
    if (Math.abs(scrolled) >= 1) {
      program.call('browser_wheel', -Math.sign(scrolled));
      scrolled = 0;
    }
  }, { passive: true });
}

/**
 * The browser turns a tap into mouse events. This adds scrolling, and the keys beside the picture.
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 */
function listenToTouch(program, canvas) {
  let lastY = 0;
  canvas.addEventListener('pointerdown', event => (lastY = event.clientY));
  canvas.addEventListener('pointermove', event => {
    const notches = Math.trunc((event.clientY - lastY) / DRAG_NOTCH_PIXELS);
    if (event.pointerType === 'mouse' || !event.buttons || notches === 0)
      return;
    lastY += notches * DRAG_NOTCH_PIXELS;
    program.call('browser_wheel', notches);
  });
  for (const button of document.querySelectorAll('[data-key]')) {
    const send = (/** @type {boolean} */ down) =>
      program.call('browser_key', String(button.getAttribute('data-key')), down);
    button.addEventListener('pointerdown', () => send(true));
    button.addEventListener('pointerleave', () => send(false));
    button.addEventListener('pointerup', () => send(false));
    button.addEventListener('mousedown', event => event.preventDefault());
    button.addEventListener('contextmenu', event => event.preventDefault());
  }
}

/**
 * A page may take the mouse only just after a click or a key, and Escape always gives it back.
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 * @returns {(wanted: boolean) => void}
 */
function managePointerLock(program, canvas) {
  let wanted = false;
  const lock = () => {
    if (wanted && !document.pointerLockElement && canvas.requestPointerLock)
      Promise.resolve(canvas.requestPointerLock()).catch(() => {}); // the next click tries again
  };
  canvas.addEventListener('click', lock);
  document.addEventListener('pointerlockchange', () => {
    if (wanted && !document.pointerLockElement) // the browser kept that Escape to itself
      [true, false].forEach(down => program.call('browser_key', 'Escape', down));
  });
  return now => {
    const changed = now !== wanted;
    wanted = now;
    if (changed)
      lock();
    if (!wanted && document.pointerLockElement)
      document.exitPointerLock();
  };
}

/**
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 * @param {Typing} typing
 * @param {() => void} runFrame
 */
export function provideInput(program, canvas, typing, runFrame) {
  listenToKeys(program, typing);
  listenToMouse(program, canvas);
  listenToTouch(program, canvas);
  // A phone opens its keyboard only during a tap, so the game must answer the tap at once.
  canvas.addEventListener('click', () => {
    runFrame();
    typing.focusIfWanted();
  });
  const wantPointer = managePointerLock(program, canvas);
  program.imports.input_suit_screen = (isTyping, isSteering) => {
    typing.want(Boolean(isTyping));
    wantPointer(Boolean(isSteering));
  };
  program.imports.input_place_field = (across, down) => {
    Object.assign(typing.field.style, { left: `${100 * across}%`, top: `${100 * down}%` });
  };
}
