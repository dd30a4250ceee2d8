// Text entry. It goes through an unseen field, which is what brings paste, dead keys, input methods
// and a phone's keyboard.

// The field always holds this, because a phone's keyboard erases nothing from an empty one.
const FILLER = ' ';

export class Typing {
  /**
   * @param {import('./program.js').Program} program
   * @param {HTMLInputElement} field
   */
  constructor(program, field) {
    this.program = program;
    this.field = field;
    this.wanted = false;
    field.addEventListener('compositionupdate', ({ data }) => program.call('browser_composing', data));
    field.addEventListener('compositionend', () => this.deliver());
    field.addEventListener('input', event => {
      if (!(/** @type {InputEvent} */ (event).isComposing))
        this.deliver();
    });
    field.value = FILLER;
  }

  deliver() {
    const { field, program } = this;
    program.call('browser_composing', '');
    if (field.value === '')
      [true, false].forEach(down => program.call('browser_key', 'Backspace', down));
    else
      program.call('browser_text', field.value.replace(new RegExp(`^${FILLER}`), ''));
    field.value = FILLER;
  }

  /**
   * A phone's keyboard covers half the game, so there it waits for a tap.
   * @param {boolean} wanted Whether one of the game's text fields has the focus.
   */
  want(wanted) {
    this.wanted = wanted;
    if (!wanted && document.activeElement === this.field)
      this.field.blur();
    else if (!matchMedia('(pointer: coarse)').matches)
      this.focusIfWanted();
  }

  focusIfWanted() {
    if (this.wanted && document.activeElement !== this.field)
      this.field.focus({ preventScroll: true });
  }
}
