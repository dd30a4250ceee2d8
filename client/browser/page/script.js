// window.witchspace: the script interface of docs/develop/scripts.md.

/** @typedef {{line: string, resolve: (output: string) => void, reject: (error: Error) => void}} Step */

/**
 * @param {import('./program.js').Program} program
 * @param {() => boolean} isRunning
 * @returns {(why: string) => void} Call it when the client has ended, to fail the steps that remain.
 */
export function provideScripts(program, isRunning) {
  /** @type {Step[]} The first may be under way. */
  const steps = [];
  let state = '', whyEnded = '';

  /** @type {Imports} */
  const imports = {
    script_next: (line, size) => {
      if (steps.length === 0)
        return false;
      program.module.stringToUTF8(steps[0].line, line, size);
      program.lastOutput = '';
      return true;
    },
    script_finished: pointer => {
      const step = /** @type {Step} */ (steps.shift()), failure = program.text(pointer);
      if (failure)
        step.reject(new Error(failure));
      else
        step.resolve(program.lastOutput);
    },
    script_take_state: json => {
      state = program.text(json);
    },
  };
  Object.assign(program.imports, imports);

  Object.assign(window, {
    witchspace: {
      /**
       * @param {string} line
       * @returns {Promise<string>} What the step printed.
       */
      step: line => new Promise((resolve, reject) =>
        (whyEnded ? reject(new Error(whyEnded)) : steps.push({ line, resolve, reject }))),
      state: () => {
        if (!isRunning())
          return { screen: 'page', connected: false, link: 'idle' };
        program.call('browser_describe');
        return JSON.parse(state);
      },
    },
  });
  return why => {
    whyEnded = why;
    steps.splice(0).forEach(step => step.reject(new Error(why)));
  };
}
