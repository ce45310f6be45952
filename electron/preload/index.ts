import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, WirePayload } from '../../core/protocol/wire';

/** Sets this page's requests apart from those of the page before a reload, whose answers may still come. */
const page = Math.random();
const waiting = new Map<string, (answer: string) => void>();
let count = 0;

// Answers travel as events do: a reply to `invoke` can overtake the events that its request caused.
ipcRenderer.on('kiln:answer', (_event, id: string, answer: string) => {
  waiting.get(id)?.(answer);
  waiting.delete(id);
});

// Reaching the storage takes the main process, which is free now and busy by the time the page first reads it.
void Reflect.get(globalThis, 'localStorage');

const bridge: Bridge = {
  request: (name, args) =>
    new Promise((resolve) => {
      const id = `${page}:${count++}`;
      waiting.set(id, resolve);
      ipcRenderer.send('kiln:request', id, name, args);
    }),
  listen(listener) {
    ipcRenderer.on('kiln:event', (_event, name: string, payload: WirePayload) => listener(name, payload));
  },
};

contextBridge.exposeInMainWorld('kiln', bridge);
