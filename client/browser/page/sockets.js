// The page's sockets: WebSockets to servers, and message ports between the client and its own
// server. C polls both kinds in the same way, by number.

// As in common/platform/browser/js.h.
const CONNECTING = 0, OPEN = 1, CLOSED = 2, NOTHING = -1;

// Past this, nobody is reading, and the socket is closed.
const INBOX_MESSAGES_MAX = 8192;

class Socket {
  /** @param {WebSocket | MessagePort} carrier */
  constructor(carrier) {
    this.carrier = carrier;
    this.state = carrier instanceof WebSocket ? CONNECTING : OPEN;
    /** @type {Uint8Array[]} */
    this.inbox = [];
    carrier.onmessage = (/** @type {MessageEvent} */ { data }) => {
      if (data instanceof ArrayBuffer && this.inbox.length < INBOX_MESSAGES_MAX)
        this.inbox.push(new Uint8Array(data));
      else
        this.close();
    };
    if (carrier instanceof WebSocket) {
      carrier.binaryType = 'arraybuffer';
      carrier.onopen = () => (this.state = OPEN);
      carrier.onclose = () => (this.state = CLOSED);
    }
  }

  /** @param {ArrayBuffer} message */
  send(message) {
    if (this.carrier instanceof MessagePort)
      this.carrier.postMessage(message);
    else if (this.carrier.readyState === WebSocket.OPEN)
      this.carrier.send(message);
  }

  close() {
    if (this.carrier instanceof MessagePort)
      this.carrier.postMessage(null); // a port does not tell the other end that it has closed
    this.carrier.close();
    this.state = CLOSED;
  }
}

export class Sockets {
  /**
   * @param {import('./program.js').Program} program
   * @param {(output: () => void) => void} release Decides when something that C sent may leave.
   */
  constructor(program, release = output => output()) {
    /** @type {Map<number, Socket>} */
    this.open = new Map();
    this.lastNumber = 0;
    const get = (/** @type {number} */ number) => /** @type {Socket} */ (this.open.get(number));

    /** @type {Imports} */
    const imports = {
      socket_open: (url, protocol) => {
        try {
          return this.add(new WebSocket(program.text(url), program.text(protocol) || []));
        } catch (error) {
          return 0;
        }
      },
      socket_state: number => get(number).state,
      socket_queued_bytes: number => {
        const { carrier } = get(number);
        return carrier instanceof WebSocket ? carrier.bufferedAmount : 0;
      },
      socket_receive: (number, bytes, capacity) => {
        const message = get(number).inbox.shift();
        if (message && message.length <= capacity)
          program.bytes(bytes, capacity).set(message);
        return message ? message.length : NOTHING;
      },
      socket_send: (number, bytes, size) => {
        const socket = get(number), message = program.bytes(bytes, size).slice().buffer;
        release(() => socket.send(message));
      },
      socket_close: number => {
        const socket = get(number);
        this.open.delete(number);
        release(() => socket.close());
      },
    };
    Object.assign(program.imports, imports);
  }

  /**
   * @param {WebSocket | MessagePort} carrier
   * @returns {number} What C knows it by, which is never 0.
   */
  add(carrier) {
    this.open.set(++this.lastNumber, new Socket(carrier));
    return this.lastNumber;
  }
}
