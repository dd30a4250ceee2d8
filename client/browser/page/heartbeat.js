// A worker that wakes the page while its tab is hidden, so that the server does not drop it.
const PERIOD_MS = 50;

setInterval(() => self.postMessage(null), PERIOD_MS);
